"""One seat among Parley's agents, as a Gymnasium environment."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from ._arrays import Arrays, Observation, result_of, split_fields
from ._bridge import InputError, Json, Path
from ._games import Game, Seeds, table
from ._spaces import observation_space


class OneGame:
    """What the environments that hold a single episode share."""

    _arrays: Arrays
    render_mode: str | None

    def fields(self, observation: Observation) -> Observation:
        """The parts of an observation by name, each in its own shape."""
        return split_fields(self._arrays.fields, observation["observation"])

    def result(self) -> Json:
        """The episode so far, with its payoffs and metrics once it is over."""
        return result_of(self._arrays.bridge, 0)

    def render(self) -> Any:
        return self.result()["transcript"] if self.render_mode else None

    def close(self) -> None:
        self._arrays.bridge.close()


class SeatEnv(OneGame, gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, arrays: Arrays, seeds: Seeds, render_mode: str | None) -> None:
        self._arrays, self._seeds = arrays, seeds
        self._mask = np.zeros(arrays.action_count, np.int8)
        self.render_mode = render_mode
        self.seat = arrays.learners[0]
        self.action_names = arrays.action_names[0]
        self.observation_space = observation_space(arrays)
        self.action_space = gymnasium.spaces.Discrete(arrays.action_count)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        super().reset(seed=seed)
        game_seed = self._seeds.first(self.np_random, seed)
        rows = self._arrays.reset(game_seed)
        self._mask = rows.masks[0]
        return rows.observation(), {"seed": game_seed}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        rows = self._arrays.step(action)
        self._mask, payoffs = rows.masks[0], rows.payoffs[0]
        info: Json = {"masked": rows.masked[0]}
        if payoffs is not None:
            info["payoff"] = float(payoffs[0])
        return rows.observation(), float(rows.rewards[0][0]), payoffs is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that sb3-contrib's MaskablePPO asks for."""
        return self._mask.astype(bool)


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, "ansi"):
        raise InputError(f'render_mode: Give "ansi" or None, and not {render_mode!r}.')


def gymnasium_env(
    game: Game,
    *,
    seat: str | None = None,
    reward: str = "payoff",
    strict: bool = False,
    seeds: Sequence[int] | None = None,
    db: Path | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> SeatEnv:
    """One seat of a game, the first unless `seat` names another.

    `others` is the agent in the other seats, and `seats` gives agents by seat. `params` changes a bargaining
    game, and any other option is a setting of a spec, such as ``rounds=3``.
    """
    check_render_mode(render_mode)
    pool = Seeds(seeds)
    request = {**table(game, seat, options), "reward": reward, "strict": strict}
    env = SeatEnv(Arrays(request, 1, db), pool, render_mode)
    given = dict(options, game=game, seat=seat, reward=reward, strict=strict, seeds=seeds, db=db)
    env.spec = EnvSpec("Parley-v1", "parley:gymnasium_env", kwargs={**given, "render_mode": render_mode})
    return env
