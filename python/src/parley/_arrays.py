"""Episodes as arrays. Every framework's environment is a thin face of this."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._bridge import Bridge, InputError, Json, Path

Observation = dict[str, NDArray[Any]]


def split_fields(fields: Mapping[str, Sequence[int]], vector: NDArray[Any]) -> Observation:
    parts, start = {}, 0
    for name, shape in fields.items():
        end = start + math.prod(shape)
        parts[name] = vector[..., start:end].reshape(*vector.shape[:-1], *shape)
        start = end
    return parts


def whole_numbers(actions: object, shape: tuple[int, ...]) -> Any:
    """As Python's own numbers. 2.7 is refused, and not played as 2."""
    given = np.asarray(actions)
    if given.dtype.kind not in "iu" or given.shape != shape:
        wanted = f"{shape[0]} whole numbers, one for each game" if shape else "one whole number"
        raise InputError(f"Give {wanted}, and not {given.dtype} of shape {given.shape}.")
    return given.tolist()


@dataclass
class Rows:
    """One row for each slot of a request. Rewards and payoffs go by learner."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    to_move: list[int | None]
    rewards: list[list[float]]
    payoffs: list[list[float] | None]
    masked: list[bool]

    def observation(self) -> Observation:
        return {"observation": self.observations[0], "action_mask": self.masks[0]}


class Arrays:
    """An engine with `count` slots, each of which holds one episode at a time."""

    def __init__(self, request: Json, count: int, db: Path | None) -> None:
        self.bridge, opened = open_environment(db, "open", {**request, "count": count})
        self.learners: list[str] = opened["learners"]
        self.fields: dict[str, tuple[int, ...]] = {name: tuple(s) for name, s in opened["fields"].items()}
        self.size: int = opened["size"]
        self.action_names: list[list[str]] = opened["actions"]
        self.action_count = len(self.action_names[0])

    def rows(self, reply: Json) -> Rows:
        content = reply["bytes"]
        count = len(content) // (4 * self.size + self.action_count)
        return Rows(
            np.ndarray((count, self.size), "<f4", content),
            np.ndarray((count, self.action_count), np.int8, content, 4 * self.size * count),
            *(reply.get(key, []) for key in ("toMove", "rewards", "payoffs", "masked")),
        )

    def reset(self, seed: int) -> Rows:
        return self.rows(self.bridge.request("reset", slots=[0], seeds=[seed]))

    def step(self, action: object) -> Rows:
        return self.rows(self.bridge.request("step", slots=[0], actions=[whole_numbers(action, ())]))

    def observe(self, learner: int) -> Observation:
        return self.rows(self.bridge.request("observe", slot=0, learner=learner)).observation()


def open_environment(db: Path | None, kind: str, request: Json) -> tuple[Bridge, Json]:
    """A new engine, and its reply. One that refuses is closed."""
    bridge = Bridge(db)
    try:
        return bridge, bridge.request(kind, **request)
    except BaseException:
        bridge.close()
        raise


def result_of(bridge: Bridge, slot: int) -> Json:
    result = bridge.request("result", slot=slot)
    del result["id"]
    return result
