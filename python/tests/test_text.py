import pytest
from conftest import GAMES, command_json

import parley


@pytest.mark.filterwarnings("ignore::parley.Notice")
@pytest.mark.parametrize("name", ["simultaneous", "issues", "vote"])
def test_unusable_replies_are_asked_for_again_and_then_forfeit(name):
    game, options = GAMES[name]
    with parley.text_env(game, **options) as env:
        assert [message["role"] for message in env.reset(seed=0)] == ["system", "user"]
        assert env.schema["type"] == "object"
        step = env.step("Let me think.")
        assert step.messages[2] == {"role": "assistant", "content": "Let me think."}
        assert "could not be used" in step.messages[3]["content"]
        while not step.done:
            step = env.step("")
        assert step.metrics["model_calls"] == 3 * step.metrics["forfeits"] > 0
        with pytest.raises(parley.InputError, match="is over"):
            env.step("")


def test_redline_warns_of_its_midpoint_and_pays_as_parley_play():
    played = command_json("play", "redline-negotiate", "--agent", "linear", "--seed", 2)
    with pytest.warns(parley.Notice, match="absurd last demand"), parley.text_env("redline-negotiate") as env:
        env.reset(seed=2)
        assert "cut off" in env.step("I demand\n$40", cut_off=True).messages[-1]["content"]
        for turn in played["turns"][::2]:
            step = env.step(f"<think>Or 5?</think>I demand\n${turn['action']['amount']:,}")
    assert (step.messages, step.done, [step.reward]) == ([], True, played["payoffs"])
    assert step.metrics["cut_off_replies"] == 1


def test_a_game_that_is_over_before_the_first_move_pays_at_the_first_step():
    parties = [
        {"name": name, "reservation": own, "scores": {"x": [0, 1]}} for name, own in (("A", 2), ("B", 0.25))
    ]
    with parley.text_env(
        {"issues": [{"name": "x", "options": ["a", "b"]}], "parties": parties}, seat="B"
    ) as env:
        assert env.reset() == []
        assert env.step("")[:3] == ([], 0.25, True)
