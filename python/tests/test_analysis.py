import io
import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest
from conftest import HEEDS_CTRL_C, PACKAGE, SMALL, command, command_json

import parley

SPEC = {
    "games": [{"generate": {**SMALL, "goals": [4, 6]}}],
    "agents": ["myopic", {"use": "lower", "partner": "greedy"}],
}


def test_tables_and_reports_hold_the_figures_of_the_commands(capsys):
    sweep = parley.run(SPEC, db="test.db", seeds=3)
    assert (sweep.planned, sweep.done, sweep.failed) == (12, 12, 0)
    assert "12/12" in capsys.readouterr().err

    episodes = parley.read(sweep)
    exported = pd.read_csv(io.StringIO(command("export", sweep.name)), float_precision="round_trip")
    assert list(episodes.columns) == list(exported.columns)
    assert episodes["l1_error"].tolist() == exported["l1_error"].tolist()
    types = {
        "agent": "string",
        "seed": "Int64",
        "simulations": "Int64",
        "exact": "boolean",
        "welfare": "float64",
    }
    assert {name: str(episodes[name].dtype) for name in types} == types
    assert episodes["simulations"].isna().sum() == 6
    players = parley.read(sweep.name, "players", "test.db")
    assert players["payoff"].sum() == pytest.approx(episodes["payoffs"].explode().sum())

    means = parley.report(sweep, "welfare", by="goals", where={"agent": ["myopic"]})
    printed = command(
        "report", sweep.name, "--metric=welfare", "--by=goals", "--where=agent=myopic", "--format=json"
    )
    assert means.to_dict("records") == json.loads(printed)["rows"]
    assert means.attrs["notes"] == json.loads(printed)["notes"]
    assert means["goals"].dtype == "Int64"
    rejections = parley.report(sweep, "rejections")
    assert [str(rejections[name].dtype) for name in ("mean", "low", "n")] == ["float64", "float64", "Int64"]


def test_specs_without_a_name_keep_apart_and_notices_are_warnings():
    with pytest.warns(parley.Notice, match="absurd last demand"):
        first, second = (
            parley.run(
                {"games": [{"game": "redline-negotiate"}], "agents": agent}, db="test.db", progress=False
            )
            for agent in ("linear", "boulware")
        )
    assert first.name != second.name and first.planned == second.planned == 1


def test_faults_name_their_cause(tmp_path):
    with pytest.raises(parley.InputError, match=r'agents: Unknown value "myopc"\. Did you mean "myopic"'):
        parley.run({**SPEC, "agents": "myopc"}, db="test.db")
    with pytest.raises(parley.InputError, match='Did you mean "seeds"'):
        parley.run(SPEC, db="test.db", seed=3)
    with pytest.raises(parley.InputError, match="nothing"):
        parley.read("nothing", db="test.db")
    assert not (tmp_path / "test.db").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="One process cannot send another Ctrl+C.")
def test_ctrl_c_pauses_a_sweep():
    script = "import parley; parley.run('paper', db='test.db', seeds=500, workers=1, progress=False)"
    child = subprocess.Popen([sys.executable, "-c", HEEDS_CTRL_C + script], stderr=subprocess.PIPE, text=True)
    while child.poll() is None and not (
        os.path.exists("test.db") and any(s["done"] for s in command_json("list"))
    ):
        time.sleep(0.2)
    child.send_signal(signal.SIGINT)
    assert child.communicate()[1].rstrip().endswith("KeyboardInterrupt")
    assert command_json("list")[0]["state"] == "paused"


def test_the_example_draws_its_figure(tmp_path):
    pytest.importorskip("matplotlib")
    subprocess.run([sys.executable, PACKAGE / "examples" / "figure.py"], check=True, capture_output=True)
    assert (tmp_path / "lenses.png").read_bytes().startswith(b"\x89PNG")
