"""The vector form as stable-baselines3 wants it, which is not Gymnasium's."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ._arrays import Observation
from ._bridge import Json
from ._games import Game
from ._vector import VectorSeatEnv, vector_env


class Sb3Env(VecEnv):
    def __init__(self, games: VectorSeatEnv) -> None:
        self.games = games
        self._actions: object = None
        super().__init__(games.num_envs, games.single_observation_space, games.single_action_space)

    def reset(self) -> Observation:
        observation, _ = self.games.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_], list[Json]]:
        observation, rewards, ended, _, info = self.games.step(self._actions)
        infos: list[Json] = [{"masked": masked} for masked in info["masked"].tolist()]
        for game in np.flatnonzero(ended):
            infos[game]["terminal_observation"] = info["final_obs"][game]
            infos[game]["payoff"] = info["final_info"]["payoff"][game]
        return observation, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.games.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.games, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError("These games have no attributes of their own to set.")

    def env_method(self, method_name: str, *_: Any, indices: Any = None, **__: Any) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"These games have action_masks, but no method {method_name!r}.")
        return list(self.games.action_masks()[list(self._get_indices(indices))])

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def sb3_env(game: Game, num_envs: int, **options: Any) -> Sb3Env:
    """`vector_env`, with its options, as a ``VecEnv``."""
    return Sb3Env(vector_env(game, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options))
