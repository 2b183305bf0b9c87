"""All the seats of a game, in PettingZoo's agent-environment cycle."""

from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv

from ._arrays import Arrays, Observation, Rows
from ._bridge import InputError, Json, Path
from ._games import Game, Seeds, table
from ._gymnasium import OneGame, check_render_mode
from ._spaces import observation_space


class TableEnv(OneGame, AECEnv):
    """A seat stays selected until its move is whole. Moves made at once are taken in turn, and hidden."""

    metadata = {"name": "parley_v1", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, arrays: Arrays, seeds: Seeds, render_mode: str | None) -> None:
        super().__init__()
        self._arrays, self._seeds = arrays, seeds
        self._random, _ = np_random()
        self._latest: Rows | None = None
        self.render_mode = render_mode
        self.possible_agents = list(arrays.learners)
        self.action_names = dict(zip(arrays.learners, arrays.action_names, strict=True))
        self.observation_spaces = {seat: observation_space(arrays) for seat in arrays.learners}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            seat: spaces.Discrete(arrays.action_count) for seat in arrays.learners
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        if seed is not None:
            self._random, _ = np_random(seed)
        game_seed = self._seeds.first(self._random, seed)
        self._latest = self._arrays.reset(game_seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {seat: {"seed": game_seed} for seat in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.possible_agents[self._latest.to_move[0] or 0]

    def observe(self, agent: str) -> Observation:
        learner = self.possible_agents.index(agent)
        if self._latest and self._latest.to_move[0] == learner:
            return {name: part.copy() for name, part in self._latest.observation().items()}
        return self._arrays.observe(learner)

    def step(self, action: Any) -> None:
        if self._latest is None or not self.agents:
            raise InputError("No episode is under way. Reset first.")
        mover = self.agent_selection
        if self.terminations[mover]:
            self._was_dead_step(action)
            return
        self._latest = rows = self._arrays.step(action)
        self._cumulative_rewards[mover] = 0.0
        self.rewards = dict(zip(self.agents, map(float, rows.rewards[0]), strict=True))
        self._accumulate_rewards()
        self.infos[mover] = {"masked": rows.masked[0]}
        for seat, payoff in zip(self.agents, rows.payoffs[0] or [], strict=False):
            self.terminations[seat] = True
            self.infos[seat] = {**self.infos[seat], "payoff": float(payoff)}
        self.agent_selection = self.possible_agents[rows.to_move[0] or 0]


def pettingzoo_env(
    game: Game,
    *,
    reward: str = "payoff",
    strict: bool = False,
    seeds: Sequence[int] | None = None,
    db: Path | None = None,
    render_mode: str | None = None,
    **options: Any,
) -> TableEnv:
    """Every seat that neither `seats` nor the game itself fills. The options are those of `gymnasium_env`."""
    check_render_mode(render_mode)
    if "others" in options:
        raise InputError("others: Every seat learns here. To give one to an agent, name it in seats.")
    pool = Seeds(seeds)
    request = {**table(game, None, options), "learners": "all", "reward": reward, "strict": strict}
    return TableEnv(Arrays(request, 1, db), pool, render_mode)
