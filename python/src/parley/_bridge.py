"""The child process that holds the engine. docs/bridge.md is its protocol."""

import contextlib
import io
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any, cast

PROTOCOL = 1
GRACE_SECONDS = 3
# The most that Linux allows a user, unless told otherwise.
PIPE_BYTES = 2**20

INSTALL = (
    'With Node installed, run "npm ci" in a clone of Parley. Then set PARLEY_BIN to its out/main/cli.js, '
    "or install the command as its docs/install.md says."
)

Json = dict[str, Any]
Path = str | os.PathLike[str]


class InputError(ValueError):
    """A faulty game, option, action or spec. The message names the cause and the cure."""


class EngineError(RuntimeError):
    """The engine is missing or has stopped, or one of the other agents has failed."""


class Notice(UserWarning):
    """What a command would have printed as a note, such as a caveat to a result."""


def _command() -> list[str]:
    given = os.environ.get("PARLEY_BIN")
    # Windows reads no first line of a script to learn what runs it.
    if given and given.endswith(".js") and os.path.isfile(given):
        node = shutil.which("node")
        if node is None:
            raise EngineError(f"Node is not on PATH. {INSTALL}")
        return [node, given]
    found = shutil.which(given or "parley")
    if found is None:
        missing = f"PARLEY_BIN is {given!r}, which is no program." if given else "parley is not on PATH."
        raise EngineError(f"{missing} {INSTALL}")
    return [found]


def _as_json(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise InputError(f"{value!r} cannot be sent to the engine. Give numbers, text, lists and dicts.")


_encode = json.JSONEncoder(default=_as_json, allow_nan=False, separators=(",", ":")).encode


def _widen(pipe: IO[bytes]) -> None:
    """So that an engine can write a whole reply while another's is being read. A refusal costs only speed."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


def _end(child: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    # A forked copy of this process must leave the original's child alone.
    if os.getpid() != owner:
        return
    assert child.stdin and child.stdout
    with contextlib.suppress(OSError):
        child.stdin.close()
    try:
        child.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
    child.stdout.close()
    log.close()


class Bridge:
    """One engine. Several threads may wait on it at once: one of them reads, for all."""

    def __init__(self, db: Path | None = None) -> None:
        command = [*_command(), "bridge"]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In a session of its own, Ctrl+C at a prompt does not end every environment.
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise EngineError(f"{command[0]} cannot be started ({error.strerror}). {INSTALL}") from error
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(io.BufferedReader, self._child.stdout)
        _widen(self._output)
        self._owner = os.getpid()
        self._finalize = weakref.finalize(self, _end, self._child, self._log, self._owner)
        self._ids = itertools.count()
        self._writing = threading.Lock()
        self._turn = threading.Condition()
        self._is_reading = False
        self._arrived: dict[int, deque[Json]] = {}
        self._notices: deque[str] = deque()
        self._fault: str | None = None
        try:
            self.request("hello", protocol=PROTOCOL, db=db and os.path.expanduser(db))
        except (EngineError, InputError) as error:
            self.close()
            raise EngineError(f"{error} Is {command[-2]} a Parley as new as this package?") from None

    def __enter__(self) -> "Bridge":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._fault = self._fault or "This environment is closed."
        self._finalize()

    def request(self, kind: str, /, **fields: object) -> Json:
        return self.receive(self.send(kind, **fields))

    def send(self, kind: str, /, **fields: object) -> int:
        """Gives the id to `receive`."""
        if os.getpid() != self._owner:
            raise EngineError("This environment belongs to another process. Make one in each process.")
        if self._fault:
            raise EngineError(self._fault)
        number = next(self._ids)
        try:
            line = _encode({"id": number, "type": kind, **fields})
        except ValueError as error:
            raise InputError(str(error)) from None
        self._arrived[number] = deque()
        # A child that has died is reported by `receive`, with its last words.
        with self._writing, contextlib.suppress(OSError):
            self._input.write(f"{line}\n".encode())
            self._input.flush()
        return number

    def receive(self, number: int, on_part: Callable[[Json], object] = lambda _: None) -> Json:
        """A message's bytes are under its key "bytes"."""
        try:
            while (message := self._next(number)).get("more"):
                on_part(message)
        except EngineError:
            raise
        except BaseException as error:
            # Part of a reply may have been read, and the caller has lost track of its episodes.
            self._fault = f"A call was ended by {type(error).__name__}. Make the environment again."
            self._child.terminate()
            self.close()
            raise
        finally:
            del self._arrived[number]
        while self._notices:
            warnings.warn(self._notices.popleft(), Notice, stacklevel=2)
        if "error" in message:
            raise (InputError if message["fault"] == "input" else EngineError)(message["error"])
        return message

    def _next(self, number: int) -> Json:
        mine = self._arrived[number]
        while True:
            with self._turn:
                while self._is_reading and not mine:
                    self._turn.wait()
                if mine:
                    return mine.popleft()
                if self._fault:
                    raise EngineError(self._fault)
                self._is_reading = True
            try:
                self._read()
            finally:
                with self._turn:
                    self._is_reading = False
                    self._turn.notify_all()

    def _read(self) -> None:
        line = b""
        try:
            line = self._output.readline()
            message = json.loads(line)
            if "bytes" in message:
                message["bytes"] = content = bytearray(message["bytes"])
                if self._output.readinto(content) < len(content):
                    line = b""
                    raise EOFError
            if "notice" in message:
                self._notices.append(message["notice"])
            else:
                self._arrived[message["id"]].append(message)
        except (EOFError, KeyError, OSError, TypeError, ValueError):
            self._fault = self._fault or self._describe_end(line)

    def _describe_end(self, line: bytes) -> str:
        if line.endswith(b"\n"):
            self._child.kill()
            return f"The engine printed {line[:200].decode(errors='replace').strip()!r}, which is no reply."
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(GRACE_SECONDS)
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 1000))
        words = self._log.read().decode(errors="replace").strip()
        ending = f"The engine has stopped, with exit code {self._child.returncode}."
        return f"{ending} Its last words: {words}" if words else ending
