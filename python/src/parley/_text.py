"""Every game as text, with the prompts and the reader that sweeps use for language models."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np

from ._arrays import open_environment, result_of
from ._bridge import Json, Path
from ._games import Game, Seeds, table

MODEL_OPTIONS = ("persona", "prompts", "replyRule")


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


class TextStep(NamedTuple):
    messages: list[Message]
    """The whole of the next request, and no addition to the last. Empty once the episode is over."""
    reward: float
    done: bool
    metrics: dict[str, float | None]
    """Empty until the end. None where a metric does not apply."""


class Texts:
    """An engine with any number of slots, each of which holds one episode at a time."""

    def __init__(self, game: Game, seat: str | None, db: Path | None, options: Mapping[str, Any]) -> None:
        model = {name: value for name, value in options.items() if name in MODEL_OPTIONS}
        request = table(game, seat, {name: value for name, value in options.items() if name not in model})
        self.bridge, self.opened = open_environment(db, "open-text", {**request, "model": model})

    def reset(self, slot: int, seed: int) -> Json:
        return self.bridge.request("reset-text", slot=slot, seed=seed)

    def step(self, slot: int, reply: str, cut_off: bool) -> Json:
        return self.bridge.request("step-text", slot=slot, text=reply, cutOff=cut_off)


def as_step(reply: Json) -> TextStep:
    if reply["toMove"] is None:
        return TextStep([], float(reply["rewards"][0]), True, reply["metrics"])
    return TextStep(reply["messages"], 0.0, False, {})


class TextEnv:
    def __init__(self, texts: Texts, seeds: Seeds) -> None:
        self._texts, self._seeds = texts, seeds
        self._random = np.random.default_rng()
        self._early_end: TextStep | None = None
        self.seat: str = texts.opened["learners"][0]
        self.schema: Json | None = None
        """The JSON schema of the reply that is due, for a server that can enforce one."""

    def __enter__(self) -> "TextEnv":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _note(self, reply: Json) -> TextStep:
        self.schema = reply.get("schema")
        return as_step(reply)

    def reset(self, *, seed: int | None = None) -> list[Message]:
        """Empty if the game is over before the seat's first move. A step with any reply then tells how."""
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._early_end = None
        step = self._note(self._texts.reset(0, self._seeds.first(self._random, seed)))
        self._early_end = step if step.done else None
        return step.messages

    def step(self, reply: str, *, cut_off: bool = False) -> TextStep:
        """`cut_off` says that the reply reached the limit on tokens, so that no half figure is played."""
        early_end, self._early_end = self._early_end, None
        return early_end or self._note(self._texts.step(0, reply, cut_off))

    def result(self) -> Json:
        """The episode so far, with its payoffs and metrics once it is over."""
        return result_of(self._texts.bridge, 0)

    def close(self) -> None:
        self._texts.bridge.close()


def text_env(
    game: Game,
    *,
    seat: str | None = None,
    seeds: Sequence[int] | None = None,
    db: Path | None = None,
    **options: Any,
) -> TextEnv:
    """One seat for a language model.

    It takes `others`, `seats`, `params` and a spec's settings, and a model's options `persona`, `prompts`
    and `replyRule`.
    """
    pool = Seeds(seeds)
    return TextEnv(Texts(game, seat, db, options), pool)
