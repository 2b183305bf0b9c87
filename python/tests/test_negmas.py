import pytest
from conftest import command_json

import parley

negmas = pytest.importorskip("negmas", reason="NegMAS is not installed.")

from negmas.preferences import LinearAdditiveUtilityFunction  # noqa: E402
from negmas.preferences.value_fun import TableFun  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore::parley.Notice")

OPTIONS = ["a", "b", "c", "d"]
# No two deals are worth the same to a party, so no negotiator has a tie to break by chance.
SCORES = [
    {"x": [0, 0.211, 0.433, 0.61], "y": [0.39, 0.257, 0.101, 0]},
    {"x": [0.3, 0.193, 0.071, 0], "y": [0, 0.229, 0.517, 0.7]},
    {"x": [0.137, 0.52, 0.349, 0], "y": [0.163, 0, 0.48, 0.311]},
]


def game_of(count):
    parties = [{"name": f"P{i}", "reservation": 0.1, "scores": own} for i, own in enumerate(SCORES[:count])]
    return {"issues": [{"name": name, "options": OPTIONS} for name in "xy"], "parties": parties}


def add(tmp_path, kind, source="from negmas import {0}"):
    (tmp_path / f"{kind}.py").write_text(
        f"import parley\n{source.format(kind)}\nparley.serve_negotiator({kind})"
    )
    parley.add_agent(kind, tmp_path / f"{kind}.py")


@pytest.mark.parametrize(
    "kinds",
    [
        ["BoulwareTBNegotiator", "LinearTBNegotiator"],
        ["MiCRONegotiator", "ConcederTBNegotiator"],
        ["LinearTBNegotiator", "MiCRONegotiator", "ConcederTBNegotiator"],
    ],
)
def test_negotiators_make_the_offers_that_they_make_in_negmas(kinds, tmp_path):
    issues = [negmas.make_issue(OPTIONS, name) for name in "xy"]
    mechanism = negmas.SAOMechanism(issues=issues, n_steps=12)
    for kind, scores in zip(kinds, SCORES, strict=False):
        values = [TableFun(dict(zip(OPTIONS, own, strict=True))) for own in scores.values()]
        ufun = LinearAdditiveUtilityFunction(values, [1.0, 1.0], issues=issues, reserved_value=0.1)
        mechanism.add(getattr(negmas, kind)(), ufun=ufun)
        add(tmp_path, kind)
    mechanism.run()
    assert len(mechanism.offers) > 3

    seating = {f"P{seat}": kind for seat, kind in enumerate(kinds)}
    spec = {"games": [{"game": game_of(len(kinds))}], "rounds": 12, "agents": "boulware", "seating": seating}
    sweep = parley.run(spec, db="test.db", progress=False)
    (episode,) = parley.read(sweep).itertuples()
    turns = command_json("replay", episode.episode)["turns"]
    assert [tuple(turn["deal"].values()) for turn in turns if turn["type"] == "offer"] == mechanism.offers
    assert episode.agreement == (mechanism.agreement is not None)


def test_a_negotiator_shares_a_leaderboard_in_an_issues_game(tmp_path):
    add(tmp_path, "LinearTBNegotiator")
    games = [{"game": "integrative_negotiations", "params": {"preferences": "opposed", "rounds": 8}}]
    spec = {
        "games": games,
        "agents": ["LinearTBNegotiator", "linear"],
        "seating": "counterbalanced",
        "seeds": 5,
    }
    sweep = parley.run(spec, db="test.db", progress=False)
    episodes = parley.read(sweep)
    assert (sweep.done, sweep.failed) == (20, 0)
    assert episodes["agreement_rate"].mean() > 50
    assert episodes[["risk_minimization_a", "risk_minimization_b"]].isin([0, 100]).all(axis=None)
    assert parley.report(sweep, view="leaderboard")["agent"].str.contains("LinearTBNegotiator").any()


BROKEN = """
from negmas import BoulwareTBNegotiator
class {0}(BoulwareTBNegotiator):
    def propose(self, *_, **__):
        raise ZeroDivisionError("No idea.")
"""


def test_a_fault_or_a_vote_fails_the_episode_and_is_no_walking_away(tmp_path):
    add(tmp_path, "Broken", BROKEN)
    spec = {"games": [{"game": game_of(2)}], "protocol": ["offers", "vote"], "agents": "Broken"}
    errors = parley.read(parley.run(spec, db="test.db", progress=False))["error"]
    assert "No idea." in errors[0] and "no vote" in errors[1]


SPY = """
import negmas
class {0}(negmas.LinearTBNegotiator):
    def __call__(self, state, dest=None):
        assert state.current_offer is None or state.current_proposer != self.id, "It is shown its own offer."
        return super().__call__(state, dest)
"""


def test_it_bargains_with_itself_under_either_timing_and_with_a_side_that_only_passes(tmp_path):
    add(tmp_path, "Spy", SPY)
    (tmp_path / "mute.py").write_text("import parley; parley.serve_policy(lambda _: 0, version='1')")
    parley.add_agent("mute", "mute.py")
    params = {"preferences": "opposed", "rounds": 12, "moves": ["sequential", "simultaneous"]}
    games = [{"game": "integrative_negotiations", "params": params}]
    spec = {
        "games": games,
        "opener": ["A", "B"],
        "seating": {"IT": "Spy", "others": ["Spy", "linear", "mute"]},
    }
    episodes = parley.read(parley.run(spec, db="test.db", progress=False))
    assert episodes["error"].isna().all()
    assert episodes.groupby("opponent")["agreement_rate"].mean().to_dict() == {
        "itself": 100,
        "linear": 100,
        "mute@1-sampled": 0,
    }
    assert (episodes["concession_slope_a"] > 0).all()


def test_an_object_among_the_arguments_keeps_the_version_steady(tmp_path):
    script = (
        "import negmas, parley\n"
        + "parley.serve_negotiator(negmas.LinearTBNegotiator, private_info={1: object()})"
    )
    (tmp_path / "mine.py").write_text(script)
    parley.add_agent("mine", "mine.py")
    assert (
        parley.run({"games": [{"game": game_of(2)}], "agents": "mine"}, db="test.db", progress=False).done
        == 1
    )
