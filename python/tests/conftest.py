import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

PACKAGE = Path(__file__).parents[1]
CLI = PACKAGE.parent / "out" / "main" / "cli.js"

# A shell starts a job in the background with Ctrl+C ignored, and its children inherit that.
HEEDS_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"

SMALL = {"players": 3, "actions": 2, "goals": 6}

RIVER = {
    "players": [{"name": "Upland", "actions": ["limit dams"]}, {"name": "Delta", "actions": ["pay"]}],
    "goals": [
        {
            "name": "Flow",
            "kind": "all-or-nothing",
            "requires": {"Upland": ["limit dams"], "Delta": ["pay"]},
            "utilities": {"Upland": 4, "Delta": 10},
        }
    ],
    "order": ["Upland", "Delta"],
}

# Every family, kind of terms and protocol.
GAMES = {
    "commitment": ({"generate": SMALL}, {"rounds": 2}),
    "beliefs": ({"generate": SMALL}, {"rounds": 2, "information": "beliefs", "beliefNoise": 0.5}),
    "simultaneous": (
        "poison-pill",
        {"rounds": 2, "information": "private", "moves": "simultaneous", "dealSize": 3},
    ),
    "price": ("company_car", {}),
    "resources": ("resource_allocation", {"params": {"moves": "simultaneous"}}),
    "issues": ("integrative_negotiations", {}),
    "redline": ("redline-negotiate", {}),
    "offers": ({"generate": {"kind": "items"}}, {"rounds": 4}),
    "vote": ("night-flights", {"rounds": 1}),
}


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    """No test reads the user's settings or store, or reaches the endpoint that their environment names."""
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PARLEY_BIN", str(CLI))
    monkeypatch.setenv("PARLEY_SETTINGS", str(tmp_path / "settings.json"))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setenv("OPENAI_API_KEY", "")
    monkeypatch.setenv("OPENAI_BASE_URL", "")


@pytest.fixture
def closing():
    opened = []
    yield lambda env: opened.append(env) or env
    for env in opened:
        env.close()


def command(*words):
    done = subprocess.run(["node", CLI, "--db", "test.db", *map(str, words)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def command_json(*words):
    return json.loads(command(*words, "--json"))


def hashed_policy(observation):
    """Any allowed action, as a function of every number that it is shown."""
    vector, allowed = observation["observation"], np.flatnonzero(observation["action_mask"])
    return allowed[
        int(vector.view(np.uint32).astype(np.uint64) @ np.arange(1, len(vector) + 1, dtype=np.uint64))
        % 1009
        % len(allowed)
    ]


def play_out(env, seed, policy=hashed_policy):
    observation, _ = env.reset(seed=seed)
    total, is_over = 0, False
    while not is_over:
        observation, reward, is_over, _, _ = env.step(policy(observation))
        total += reward
    return total
