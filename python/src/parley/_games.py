"""What every form of environment is told of its game and its table."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._bridge import InputError, Json, Path

Agent = str | Mapping[str, Any]

ALL_SEEDS = range(2**32)
FILE_NAME = re.compile(r"\.(json|ya?ml|[ct]sv)(#.+)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Generator:
    parameters: Mapping[str, Any]


Game = Path | Mapping[str, Any] | Generator


def generator(**parameters: Any) -> Generator:
    """A game that is drawn anew from each episode's seed, with the parameters of a spec's ``generate``."""
    return Generator(parameters)


def table(game: Game, seat: str | None, options: Mapping[str, Any]) -> Json:
    """The fields of a request that opens an environment. An option that is not named here is a setting."""
    settings = dict(options)
    given = {name: settings.pop(name, None) for name in ("others", "seats", "params")}
    if isinstance(game, Generator):
        source: Json = {"generate": game.parameters}
    elif isinstance(game, Mapping):
        # A spec's way to ask for a generator is no game's content.
        source = dict(game) if "generate" in game else {"game": game}
    else:
        game = os.path.expanduser(game)
        is_file = os.path.isfile(game) or FILE_NAME.search(game)
        source = {"file" if is_file else "game": game}
    return {**given, **source, "learners": None if seat is None else [seat], "settings": settings}


class Seeds:
    """The games' seeds. Without a pool, the seed of a reset is its game's, as in ``parley play --seed``."""

    def __init__(self, pool: Sequence[int] | None) -> None:
        if pool is not None and not (hasattr(pool, "__getitem__") and len(pool) > 0):
            raise InputError("seeds: Give a list or a range of seeds, such as range(1000).")
        # Now, and not when one happens to be drawn. A range can be too long to walk.
        for seed in () if pool is None else (pool[0], pool[-1]) if isinstance(pool, range) else pool:
            if not (isinstance(seed, int | np.integer) and int(seed) in ALL_SEEDS):
                raise InputError(f"seeds: {seed!r} is no whole number from 0 to {ALL_SEEDS[-1]:,}.")
        self._pool = pool

    def draw(self, random: np.random.Generator, count: int) -> list[int]:
        pool = ALL_SEEDS if self._pool is None else self._pool
        return [int(pool[place]) for place in random.integers(len(pool), size=count).tolist()]

    def first(self, random: np.random.Generator, given: int | None) -> int:
        return given if given is not None and self._pool is None else self.draw(random, 1)[0]
