"""Prints steps a second as JSON, for ``npm run bench python``.

A step is one action of the learner, drawn evenly from those that its mask allows. The time includes that
draw, the others' moves and every reset. Each figure is the median of three spells, after one to warm up.
"""

import json
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import parley

GAMES_AT_ONCE = 512
SPELL_SECONDS = 3

SMALL_GAMES_OF_THE_PAPER = parley.generator(
    players=10,
    actions=1,
    goals=15,
    alignment=["adversarial", "cooperative"],
    payoffs=["balanced", "negative", "positive"],
    allOrNothing=[0, 0.15, 0.3, 0.5],
    factors=[5, 15],
    zipf=[1.6, 3],
)
TABLES: dict[str, tuple[Any, Any]] = {
    "the paper's small games": (SMALL_GAMES_OF_THE_PAPER, {"use": "myopic", "partner": "greedy"}),
    "company_car": ("company_car", "boulware"),
}

random = np.random.default_rng(0)


def choose(masks: Any) -> Any:
    return (random.random(masks.shape) * masks).argmax(-1)


def rate(step: Callable[[], object], games: int) -> float:
    rates = []
    for _ in range(4):
        began, calls = time.perf_counter(), 0
        while (seconds := time.perf_counter() - began) < SPELL_SECONDS:
            step()
            calls += 1
        rates.append(calls * games / seconds)
    return statistics.median(rates[1:])


def vector_rate(game: Any, others: Any) -> float:
    # In the other mode, a reset would count as a step.
    games = parley.vector_env(game, GAMES_AT_ONCE, others=others, workers=2, autoreset_mode="SameStep")
    games.reset(seed=0)
    measured = rate(lambda: games.step(choose(games.action_masks())), GAMES_AT_ONCE)
    games.close()
    return measured


def single_rate(game: Any, others: Any) -> float:
    with parley.gymnasium_env(game, others=others) as env:
        env.reset(seed=0)
        return rate(lambda: env.step(choose(env.action_masks()))[2] and env.reset(), 1)


forms = {"vector": vector_rate, "single": single_rate}
print(json.dumps([(form, name, forms[form](*table)) for form in forms for name, table in TABLES.items()]))
