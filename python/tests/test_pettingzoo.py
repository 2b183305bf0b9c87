import pytest
from conftest import GAMES, RIVER, SMALL, hashed_policy

import parley

api = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not installed.")
pytestmark = pytest.mark.filterwarnings("ignore::parley.Notice", "ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_tests_pass(name, closing):
    game, options = GAMES[name]
    api.api_test(closing(parley.pettingzoo_env(game, **options)), num_cycles=200)
    api.seed_test(lambda: closing(parley.pettingzoo_env(game, **options)), num_cycles=50)


@pytest.mark.parametrize("reward", ["payoff", "regret"])
def test_each_seat_is_handed_its_rewards_once(reward, closing):
    env = closing(parley.pettingzoo_env(parley.generator(**SMALL), reward=reward, seats={"P1": "myopic"}))
    assert env.possible_agents == ["P0", "P2"]
    env.reset(seed=3)
    handed, given, payoffs = dict.fromkeys(env.agents, 0), dict.fromkeys(env.agents, 0), {}
    for seat in env.agent_iter():
        observation, own, is_over, _, info = env.last()
        handed[seat] += own
        payoffs[seat] = info.get("payoff")
        env.step(None if is_over else hashed_policy(observation))
        for other in env.agents:
            given[other] += env.rewards[other]
    assert handed == pytest.approx(given) and any(handed.values())
    assert list(payoffs[seat] for seat in env.possible_agents) == env.result()["payoffs"][::2]
    assert (handed == payoffs) == (reward == "payoff")


def test_a_seat_that_waits_sees_nothing_of_an_offer_being_built(closing):
    env = closing(parley.pettingzoo_env(RIVER, moves="simultaneous"))
    env.reset(seed=0)
    before = env.observe("Delta")["observation"].tolist()
    env.step(env.action_names["Upland"].index("add Delta: pay"))
    assert env.fields(env.observe("Upland"))["offer"].tolist() == [0, 1]
    assert env.observe("Delta")["observation"].tolist() == before
