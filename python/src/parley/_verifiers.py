"""Every game as an environment of the verifiers library."""

import asyncio
import itertools
import os
from collections.abc import Callable, Sequence
from typing import Any

import verifiers as vf
from datasets import Dataset

from ._bridge import Bridge, InputError, Json, Path
from ._games import Game
from ._text import Texts, TextStep, as_step

REDLINE = "redline-negotiate"
REDLINE_METRICS = ["agreed_cap_metric", "rounds_completed_metric"]
# The reward of a rollout that stops before the game does is that of no deal. Elsewhere none is known.
REDLINE_NO_DEAL = -1.0


def _text_of(message: Any) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content)


class ParleyEnv(vf.MultiTurnEnv):
    """Each request stands alone, as in a sweep, and does not continue the one before it."""

    def __init__(self, training: Texts, evaluation: Texts, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._engines = {"train": training, "eval": evaluation}
        self._new_slots = itertools.count()
        self._free_slots: list[int] = []

    async def setup_state(self, state: Any) -> Any:
        slot = state["parley_slot"] = self._free_slots.pop() if self._free_slots else next(self._new_slots)
        info = state["info"]
        step = self._note(
            state, await asyncio.to_thread(self._engines[info["split"]].reset, slot, info["seed"])
        )
        if not step.done:
            state["prompt"] = _as_messages(step)
        return state

    @staticmethod
    def _note(state: Any, reply: Json) -> TextStep:
        step = as_step(reply)
        state["parley_step"] = step._asdict()
        return step

    async def get_prompt_messages(self, state: Any) -> Any:
        return await self.env_response([], state)

    async def env_response(self, messages: Any, state: Any, **_: Any) -> Any:
        return _as_messages(TextStep(**state["parley_step"]))

    async def add_trajectory_step(self, state: Any, trajectory_step: Any) -> None:
        """The reply is played here, so that the last one counts even where a limit then stops the rollout."""
        await super().add_trajectory_step(state, trajectory_step)
        reply = "".join(map(_text_of, trajectory_step["completion"]))
        engine, cut_off = self._engines[state["info"]["split"]], bool(trajectory_step["is_truncated"])
        self._note(state, await asyncio.to_thread(engine.step, state["parley_slot"], reply, cut_off))

    async def render_completion(self, state: Any) -> None:
        """For people to read: each reply, after the last message that it answers."""
        turns = [[step["prompt"][-1], *step["completion"]] for step in state["trajectory"]]
        state["completion"] = [message for turn in turns for message in turn][1:]

    @vf.stop(priority=50)
    async def game_is_over(self, state: Any) -> bool:
        return bool(state.get("parley_step", {}).get("done"))

    @vf.cleanup
    async def free_slot(self, state: Any) -> None:
        if "parley_slot" in state:
            self._free_slots.append(state.pop("parley_slot"))

    @vf.teardown
    async def close_engines(self) -> None:
        for engine in self._engines.values():
            engine.bridge.close()


def _as_messages(step: TextStep) -> Any:
    # Later versions of verifiers have classes for messages, and earlier ones plain dicts.
    names = {"system": "SystemMessage", "user": "UserMessage", "assistant": "AssistantMessage"}
    return [getattr(vf, names[message["role"]], dict)(**message) for message in step.messages]


def _scorer(name: str, score: Callable[[TextStep], float | None], unfinished: float = 0.0) -> Any:
    def scorer(state: Any, **_: Any) -> float:
        step = state.get("parley_step")
        return float(score(TextStep(**step)) or 0) if step and step["done"] else unfinished

    scorer.__name__ = name
    return scorer


def _metric(name: str) -> Any:
    return _scorer(name, lambda step: step.metrics[name])


def _dataset(split: str, seeds: Sequence[int]) -> Any:
    """A row's prompt only names its episode. The real one can depend on what the others do first."""
    prompts = [[{"role": "user", "content": f"The episode with seed {seed}"}] for seed in seeds]
    return Dataset.from_dict({"prompt": prompts, "info": [{"split": split, "seed": int(s)} for s in seeds]})


def load_environment(
    game: Game = REDLINE,
    *,
    total_rounds: int | None = None,
    opponent_model: str | None = None,
    scenarios: Sequence[int] | None = None,
    seeds: Sequence[int] | None = None,
    eval_seeds: Sequence[int] | None = None,
    unfinished_reward: float | None = None,
    seat: str | None = None,
    db: Path | None = None,
    **options: Any,
) -> Any:
    """One seat of a game, with the options of `text_env`. Each seed is a row of a dataset.

    Without a game it is redline-negotiate, with that environment's own arguments, datasets and metrics.
    """
    given = {"total_rounds": total_rounds, "opponent_model": opponent_model, "scenarios": scenarios}
    arguments = {name: value for name, value in given.items() if value is not None}
    is_redline = isinstance(game, str | os.PathLike) and os.fspath(game).strip().lower() == REDLINE
    if is_redline:
        with Bridge() as bridge:
            openings = bridge.request("redline-scenarios")
        # As a file of its arguments, where the vendor by default is redline's own and not the scripted one.
        params = options["params"] = dict(options.get("params") or {})
        own = {"scenarios": params.pop("scenarios", openings["training"]), **arguments}
        training = Texts(own, seat, db, options)
        evaluation = Texts({**own, "scenarios": openings["evaluation"]}, seat, db, options)
        usual = range(len(own["scenarios"])), range(len(openings["evaluation"]))
    elif arguments:
        raise InputError(f"{', '.join(arguments)}: Only {REDLINE} takes this. Leave it out.")
    else:
        training = evaluation = Texts(game, seat, db, options)
        usual = range(100, 1100), range(100)
    if unfinished_reward is None:
        unfinished_reward = REDLINE_NO_DEAL if is_redline else 0.0
    reward = _scorer(
        "negotiation_reward" if is_redline else "payoff", lambda step: step.reward, unfinished_reward
    )
    metrics = [
        *map(_metric, REDLINE_METRICS if is_redline else ["forfeits"]),
        _scorer("finished", lambda _: 1),
    ]
    return ParleyEnv(
        training,
        evaluation,
        dataset=_dataset("train", usual[0] if seeds is None else seeds),
        eval_dataset=_dataset("eval", usual[1] if eval_seeds is None else eval_seeds),
        rubric=vf.Rubric(funcs=[reward, *metrics], weights=[1.0] + [0.0] * len(metrics)),
    )
