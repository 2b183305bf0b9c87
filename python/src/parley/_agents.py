"""Python's side of the agents' protocol, by which a policy takes a seat anywhere. See docs/agents.md."""

import contextlib
import hashlib
import inspect
import json
import os
import pathlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np

from ._arrays import Observation, whole_numbers
from ._bridge import Bridge, InputError, Json, Path

AGENTS_PROTOCOL = 1
ENCODING = 1
EVERY_PROTOCOL = {"information": ["beliefs", "private"], "moves": ["simultaneous"], "dealSize": [3]}


class Predictor(Protocol):
    """A model of stable-baselines3."""

    def predict(self, observation: Any, *, deterministic: bool) -> tuple[Any, Any]: ...


class Host:
    """The Parley that has started this program."""

    def __init__(self, output: Any) -> None:
        self._output = output
        self._id: object = None

    def receive(self) -> Json:
        """Raises EOFError once Parley has no more to ask."""
        line = sys.stdin.buffer.readline()
        if not line:
            raise EOFError
        message: Json = json.loads(line)
        self._id = message["id"]
        return message

    def reply(self, **fields: object) -> None:
        print(json.dumps({"id": self._id, **fields}), file=self._output, flush=True)


@contextlib.contextmanager
def hosted(**declaration: object) -> Iterator[Host]:
    """Answers the hello. Whatever the agent prints meanwhile goes to standard error."""
    if sys.stdin.isatty():
        sys.exit(f"Parley starts this program itself. Add it: parley agents add NAME -- python {sys.argv[0]}")
    host = Host(sys.stdout)
    with contextlib.redirect_stdout(sys.stderr), contextlib.suppress(EOFError):
        host.receive()
        host.reply(protocol=AGENTS_PROTOCOL, **declaration)
        yield host


def digest(*parts: bytes) -> str:
    """Of these, and of this program's script and arguments, since all of them decide how it plays."""
    script = pathlib.Path(sys.argv[0])
    parts += (script.read_bytes() if script.is_file() else b"", repr(sys.argv[1:]).encode())
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:10]


def serve_policy(
    policy: Callable[[Observation], Any] | Predictor,
    *,
    version: str | None = None,
    weights: Path | None = None,
    deterministic: bool = False,
    strict: bool = True,
) -> None:
    """Plays the seats that Parley gives this program, from the observations and masks of training.

    Stored episodes are reused for as long as the version stays. So name the file of `weights`, whose digest
    joins that of the script and its arguments, or give a `version` and change it with the policy, or both.
    With `deterministic`, each seed is played once. Without `strict`, a masked action is a pass, and does not
    fail the episode.
    """
    if version is None and weights is None:
        raise InputError("Give weights or version, so that results tell this policy from the next.")
    if weights is not None:
        version = digest(pathlib.Path(weights).read_bytes(), repr(version).encode())
    # The same weights play otherwise when they are sampled, or when a masked action is a pass.
    version = f"{version}{'' if deterministic else '-sampled'}{'' if strict else '-lenient'}"
    declared = {"encoding": ENCODING, "masked": "error" if strict else "pass"}

    # As sb3-contrib's MaskablePPO does, which would otherwise play without the masks that it learned with.
    takes_masks = (
        hasattr(policy, "predict") and "action_masks" in inspect.signature(policy.predict).parameters
    )

    def choose(observation: Observation) -> Any:
        if not hasattr(policy, "predict"):
            return policy(observation)
        masks = {"action_masks": observation["action_mask"].astype(bool)} if takes_masks else {}
        return policy.predict(observation, deterministic=deterministic, **masks)[0]

    with hosted(version=version, deterministic=deterministic, plays=EVERY_PROTOCOL, policy=declared) as host:
        while True:
            message = host.receive()
            if message["type"] != "act":
                host.reply()
                continue
            vector, mask = np.array(message["observation"], np.float32), np.array(message["mask"], np.int8)
            host.reply(action=whole_numbers(choose({"observation": vector, "action_mask": mask}), ()))


def add_agent(name: str, script: Path, *arguments: Path, timeout: float | None = None) -> None:
    """Adds a script to your settings as an agent that this Python runs, or replaces the one of that name.

    The script is given `arguments`, and `timeout` is the seconds that it may take over one reply.
    """
    if not os.path.isfile(script):
        raise InputError(f"There is no script {os.fspath(script)!r}. Check the path.")
    command: Sequence[Path] = [sys.executable, os.path.abspath(script), *arguments]
    with Bridge() as bridge:
        bridge.request("add-agent", name=name, command=command, timeout=timeout)
