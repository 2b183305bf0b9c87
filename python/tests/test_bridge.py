import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import CLI, HEEDS_CTRL_C

import parley
from parley._bridge import Bridge

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def has_ended(pid):
    deadline = time.monotonic() + 30
    while is_alive(pid) and time.monotonic() < deadline:
        time.sleep(0.1)
    if survived := is_alive(pid):
        os.kill(pid, signal.SIGKILL)
    return not survived


def test_a_missing_command_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PARLEY_BIN", str(tmp_path / "nothing"))
    with pytest.raises(parley.EngineError, match=r"PARLEY_BIN is .*npm ci"):
        parley.text_env("company_car")
    monkeypatch.delenv("PARLEY_BIN")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(parley.EngineError, match=r"not on PATH.*PARLEY_BIN"):
        parley.text_env("company_car")


@posix_only
def test_the_command_is_found_on_the_path(monkeypatch, tmp_path):
    (tmp_path / "parley").symlink_to(CLI)
    monkeypatch.delenv("PARLEY_BIN")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with parley.text_env("company_car") as env:
        assert env.seat == "buyer"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("console.error('unknown command'); process.exit(2)", "exit code 2. Its last words: unknown command"),
        ("console.log('Welcome'); process.stdin.resume()", "printed 'Welcome'"),
        ('process.stdout.write(\'{"id": 0, "bytes": 9}\\nabc\')', "has stopped"),
    ],
)
def test_a_program_that_is_no_engine_is_an_error(script, words, monkeypatch, tmp_path):
    (tmp_path / "other.js").write_text(script)
    monkeypatch.setenv("PARLEY_BIN", "other.js")
    with pytest.raises(parley.EngineError, match=words):
        Bridge()


def test_a_dead_engine_is_an_error_in_every_thread_and_every_later_call():
    with Bridge() as bridge, ThreadPoolExecutor(4) as threads:
        bridge._child.kill()
        calls = [threads.submit(bridge.request, "hello", protocol=1) for _ in range(8)]
        assert all("has stopped" in str(call.exception()) for call in calls)


def test_threads_get_their_own_replies():
    with Bridge() as bridge, ThreadPoolExecutor(8) as threads:
        bridge.request("open-text", game="company_car")

        def seed_played(seed):
            bridge.request("reset-text", slot=seed, seed=seed)
            return bridge.request("result", slot=seed)["episode"]["seed"]

        assert list(threads.map(seed_played, range(200))) == list(range(200))
        with pytest.raises(parley.InputError, match="speaks protocol 1"):
            bridge.request("hello", protocol=2)
        with pytest.raises(parley.InputError, match='Send "open" first'):
            bridge.request("step", slots=[0], actions=[0])


ENDINGS = {
    "exit": "",
    "kill": "os.kill(os.getpid(), 9)",
    # The engine reads no input while it searches, which here takes hours.
    "kill while it is busy": """
bridge.request("open", generate={"players": 60, "goals": 900}, others={"use": "lower", "simulations": 100000})
bridge.send("reset", slots=[0], seeds=[0])
os.kill(os.getpid(), 9)""",
}


@posix_only
@pytest.mark.parametrize("ending", ENDINGS)
def test_no_engine_outlives_python(ending):
    script = "import os, parley._bridge as b\nbridge = b.Bridge()\nprint(bridge._child.pid, flush=True)\n"
    done = subprocess.run([sys.executable, "-c", script + ENDINGS[ending]], capture_output=True, text=True)
    assert done.stderr == ""
    assert has_ended(int(done.stdout))


@posix_only
def test_ctrl_c_ends_a_busy_program_among_the_others(tmp_path):
    stuck = (
        "lambda _: (open('pid', 'w').write(str(os.getpid())), os.kill(int(sys.argv[1]), 2), time.sleep(120))"
    )
    (tmp_path / "stuck.py").write_text(
        f"import os, sys, time, parley; parley.serve_policy({stuck}, version='1')"
    )
    script = """import os, parley
parley.add_agent("stuck", "stuck.py", str(os.getpid()))
parley.text_env("company_car", others="stuck", opener="B").reset()"""
    done = subprocess.run([sys.executable, "-c", HEEDS_CTRL_C + script], capture_output=True, text=True)
    assert done.stderr.rstrip().endswith("KeyboardInterrupt")
    assert has_ended(int((tmp_path / "pid").read_text()))


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_neither_uses_nor_ends_its_parents_engine():
    with parley.text_env("company_car") as env:
        if (child := os.fork()) == 0:
            try:
                env.reset()
            except parley.EngineError:
                env.close()
                os._exit(7)
            os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
        assert len(env.reset()) == 2


def test_a_missing_framework_names_its_extra():
    script = (
        "import sys; sys.modules['gymnasium'] = None; from parley import *; import parley; parley.vector_env"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert 'pip install "./python[gymnasium]"' in done.stderr
