import json
import warnings

import numpy as np
import pytest
from conftest import GAMES, RIVER, SMALL, command, command_json, hashed_policy, play_out
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import parley

pytestmark = pytest.mark.filterwarnings("ignore::parley.Notice")


@pytest.mark.parametrize("name", GAMES)
def test_gymnasiums_checker_has_no_complaint(name, closing):
    game, options = GAMES[name]
    env = closing(parley.gymnasium_env(game, **options))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", parley.Notice)
        is_first = name == "commitment"
        check_env(env, skip_render_check=not is_first, skip_close_check=not is_first)


def commitment_actions(turn, seat):
    added = [f"add {owner}: {action}" for owner, actions in turn["offer"].items() for action in actions]
    if turn["proposer"] != seat:
        return [["reject", "accept"][turn["accepted"]]] if added and turn["partner"] == seat else []
    return (
        [*added, "commit alone" if turn["partner"] == seat else f"offer to {turn['partner']}"]
        if added
        else ["pass"]
    )


def test_the_moves_of_parley_play_give_its_payoffs_in_a_commitment_game(closing):
    played = command_json("play", "sea-treaty", "--agent", "lower", "--seed", 4, "--rounds", 2)
    seat = played["turns"][0]["proposer"]
    env = closing(parley.gymnasium_env("sea-treaty", seat=seat, others="lower", rounds=2, strict=True))
    names = [name for turn in played["turns"] for name in commitment_actions(turn, seat)]
    assert any(name.startswith("offer to") for name in names)
    script = iter(names)
    reward = play_out(env, 4, lambda _: env.action_names.index(next(script)))
    assert env.result()["payoffs"] == played["payoffs"]
    assert reward == played["payoffs"][list(played["committed"]).index(seat)]


def test_and_in_a_price_game_where_the_reward_is_the_surplus(closing):
    played = command_json("play", "company_car", "--agent", "boulware", "--seed", 3)
    names = []
    for turn in (turn for turn in played["turns"] if turn["role"] == "buyer"):
        action = turn["action"]
        names.append({"noop": "pass"}.get(action["type"], action["type"]))
        if action["type"] == "offer":
            gap = action["price"] - round(41_000 * 0.985 ** (turn["round"] - 1))
            names += [
                f"step {int(np.sign(gap)) * int(digit):+}".replace("+0", "0") for digit in f"{abs(gap):05}"
            ]
    env = closing(parley.gymnasium_env("company_car", others="boulware", strict=True))
    script = iter(names)
    reward = play_out(env, 3, lambda _: env.action_names.index(next(script)))
    result = env.result()
    assert result["payoffs"] == played["payoffs"]
    assert reward == result["metrics"]["utility_surplus_a"] > 0


def test_an_episode_is_a_file_that_parley_replays(closing, tmp_path):
    env = closing(parley.gymnasium_env(parley.generator(**SMALL), render_mode="ansi"))
    play_out(env, 1)
    (tmp_path / "episode.json").write_text(json.dumps(env.result()["episode"]))
    assert command_json("replay", "episode.json")["payoffs"] == env.result()["payoffs"]
    assert env.render().splitlines()[:2] == command("replay", "episode.json").splitlines()[:2]


def test_a_masked_action_is_a_flagged_pass_or_an_error(closing):
    lenient, strict = (closing(parley.gymnasium_env(RIVER, rounds=1, strict=own)) for own in (False, True))
    accept = lenient.action_names.index("accept")
    for env in (lenient, strict):
        observation, _ = env.reset()
        assert env.fields(observation)["utilities"].tolist() == [[pytest.approx(0.4), 1]]
    assert lenient.step(accept)[4] == {"masked": True}
    assert "forfeit" in lenient.result()["episode"]["turns"][0]
    with pytest.raises(parley.InputError, match='"accept", is masked'):
        strict.step(accept)
    for faulty in (2.7, [0], -1, 99, None):
        with pytest.raises(parley.InputError):
            strict.step(faulty)
    assert strict.step(0)[4] == {"masked": False}
    assert strict.step(accept)[1:] == (4, True, False, {"masked": False, "payoff": 4})


def test_each_reset_draws_a_game_and_a_pool_keeps_them_from_the_test_set(closing):
    env = closing(parley.gymnasium_env(parley.generator(**SMALL), seeds=range(1000, 1010)))
    drawn = [env.reset(seed=0), *(env.reset() for _ in range(20))]
    seeds = {info["seed"] for _, info in drawn}
    assert len(seeds) > 3 and seeds <= set(range(1000, 1010))
    assert len({env.fields(observation)["utilities"].tobytes() for observation, _ in drawn}) == len(seeds)


@pytest.mark.parametrize(("mode", "workers"), [(AutoresetMode.NEXT_STEP, 2), (AutoresetMode.SAME_STEP, 1)])
def test_the_vector_form_plays_the_episodes_of_the_single_one(mode, workers, closing):
    game, options = parley.generator(**SMALL), {"rounds": 2, "reward": "regret"}
    single = closing(parley.gymnasium_env(game, **options))
    games = closing(parley.vector_env(game, 5, workers=workers, autoreset_mode=mode, **options))
    observation, info = games.reset(seed=10)
    seeds, totals, finished = info["seed"].copy(), np.zeros(5), []
    assert seeds.tolist() == [10, 11, 12, 13, 14]
    while len(finished) < 15:
        assert observation in games.observation_space
        actions = [hashed_policy({name: part[i] for name, part in observation.items()}) for i in range(5)]
        observation, rewards, ended, _, info = games.step(actions)
        totals += rewards
        for i in np.flatnonzero(ended):
            finished.append((seeds[i], totals[i], info.get("final_info", info)["payoff"][i]))
        totals[ended] = 0
        if "seed" in info:
            seeds[info["_seed"]] = info["seed"][info["_seed"]]
    assert len({seed for seed, _, _ in finished}) == len(finished)
    for seed, total, payoff in finished:
        assert play_out(single, int(seed)) == pytest.approx(total)
        assert single.result()["payoffs"][0] == payoff


def test_a_faulty_action_in_one_engine_moves_no_game_in_another(closing):
    games = closing(parley.vector_env(RIVER, 2, workers=2, strict=True))
    games.reset(seed=0)
    with pytest.raises(parley.InputError, match="Game 1: action 1"):
        games.step([0, 1])
    assert games.result(0)["episode"]["turns"] == []
    games.step([0, 0])
    assert len(games.result(1)["episode"]["turns"]) == 1


@pytest.mark.parametrize("seeds", [[1, 2**32], [0, 2.7], range(-1, 5), range(2**32 + 1), "12"])
def test_a_pool_with_a_bad_seed_is_refused_before_any_is_drawn(seeds):
    with pytest.raises(parley.InputError, match=r"seeds: .* is no whole number from 0 to 4,294,967,295"):
        parley.vector_env("company_car", 2, seeds=seeds)
