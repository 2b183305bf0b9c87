import subprocess
import sys

import pytest
from conftest import GAMES, PACKAGE, RIVER, play_out

import parley

pytestmark = pytest.mark.filterwarnings("ignore::parley.Notice")

SERVED = """
import numpy as np, parley, zlib
def policy(observation):
    print("Thinking aloud does no harm.")
    allowed = np.flatnonzero(observation["action_mask"])
    return allowed[zlib.crc32(observation["observation"]) % len(allowed)]
if __name__ == "__main__":
    parley.serve_policy(policy, version="1", deterministic=True)
"""


def add(tmp_path, name, script):
    (tmp_path / f"{name}.py").write_text(script)
    parley.add_agent(name, tmp_path / f"{name}.py")


@pytest.mark.parametrize(
    "names",
    [
        ["commitment", "beliefs", "simultaneous"],
        ["price", "resources", "issues", "redline"],
        ["offers", "vote"],
    ],
)
def test_a_policy_plays_in_a_sweep_as_it_did_in_training(names, closing, tmp_path):
    add(tmp_path, "mine", SERVED)
    exec(SERVED, module := {"__name__": "imported"})
    entries, expected = [], {}
    for name in names:
        game, options = GAMES[name]
        others = "myopic" if names[0] == "commitment" else "conceder"
        env = closing(parley.gymnasium_env(game, others=others, **options))
        for seed in range(4):
            play_out(env, seed, module["policy"])
            expected[name, seed] = env.result()["payoffs"]
        source = {"game": game} if isinstance(game, str) else game
        entries.append({**source, **options, "label": name, "seating": {env.seat: "mine", "others": others}})
    episodes = parley.read(parley.run({"games": entries, "seeds": 4}, db="test.db", progress=False))
    assert {(row.game, row.seed): list(row.payoffs) for row in episodes.itertuples()} == expected


def test_a_masked_action_fails_a_sweeps_episode_unless_it_is_to_be_a_pass(tmp_path):
    for name, strict in (("strict", True), ("lenient", False)):
        add(tmp_path, name, f"import parley; parley.serve_policy(lambda _: 1, version='1', strict={strict})")
    spec = {"games": [{"game": RIVER}], "seating": {"Upland": ["strict", "lenient"], "others": "myopic"}}
    with pytest.warns(parley.Notice, match='chose the masked action "accept" as Upland'):
        sweep = parley.run(spec, db="test.db", progress=False)
    episodes = parley.read(sweep)
    assert (sweep.done, sweep.failed) == (1, 1)
    assert [list(payoffs) for payoffs in episodes["payoffs"].dropna()] == [[4, 10]]


MASKABLE = """
import sys, parley
class Model:
    def predict(self, observation, deterministic, action_masks=None):
        return action_masks.nonzero()[0][int(sys.argv[1])], None
parley.serve_policy(Model(), weights="weights.bin")
"""


def test_new_weights_or_arguments_are_a_new_agent_and_a_model_that_takes_masks_gets_them(tmp_path):
    (tmp_path / "mine.py").write_text(MASKABLE)
    for weights, place in ((b"first", "0"), (b"second", "0"), (b"second", "-1")):
        (tmp_path / "weights.bin").write_bytes(weights)
        parley.add_agent("mine", "mine.py", place)
        sweep = parley.run(
            {"games": [{"game": "company_car"}], "agents": "mine"}, db="test.db", progress=False
        )
    assert (parley.read(sweep)["edition"].nunique(), sweep.failed) == (3, 0)


def test_the_example_trains_and_seats_its_policy():
    pytest.importorskip("stable_baselines3")
    example = [sys.executable, PACKAGE / "examples" / "train_ppo.py", "car", "--seconds=1", "--seeds=2"]
    rows = [
        line.split()
        for line in subprocess.run(example, capture_output=True, text=True, check=True).stdout.splitlines()
    ]
    table = {row[rows[1].index("agent")]: row for row in rows[2:4]}
    assert table["ppo"][-4:] == ["2", "2", "0", "0"]
    assert table["induction"][rows[1].index("mean")].startswith("1769.79")
