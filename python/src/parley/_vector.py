"""Many games at once, as a Gymnasium vector environment."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arrays import Arrays, Observation, Rows, result_of, split_fields, whole_numbers
from ._bridge import EngineError, InputError, Json, Path
from ._games import Game, Seeds, table
from ._spaces import observation_space

# With fewer, an engine's answer costs more than its steps do.
GAMES_PER_WORKER = 64

Flags = NDArray[np.bool_]


class VectorSeatEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Game i is played by engine i % workers. Seeds are drawn here, so that number changes no result."""

    def __init__(
        self, engines: list[Arrays], count: int, seeds: Seeds, mode: AutoresetMode, strict: bool
    ) -> None:
        first = engines[0]
        self._engines, self._seeds, self._mode, self._strict = engines, seeds, mode, strict
        self.num_envs = count
        self.metadata = {"autoreset_mode": mode}
        self.seat = first.learners[0]
        self.action_names = first.action_names[0]
        self.single_observation_space = observation_space(first)
        self.single_action_space = spaces.Discrete(first.action_count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._masks = np.zeros((count, first.action_count), np.int8)
        self._ended: Flags | None = None
        # Drawn an episode ahead, so that an engine can make the game while it would be idle.
        self._next_seeds = np.zeros(count, np.int64)

    def _blank(self) -> Observation:
        vectors = np.empty((self.num_envs, self._engines[0].size), np.float32)
        return {"observation": vectors, "action_mask": np.empty_like(self._masks)}

    def _ask(
        self, kind: str, games: Flags, into: Observation, **by_game: NDArray[Any]
    ) -> list[tuple[NDArray[Any], Rows]]:
        """Sends each engine its share of `games` before it waits for any."""
        workers = len(self._engines)
        sent = []
        for worker, engine in enumerate(self._engines):
            slots = np.flatnonzero(games[worker::workers])
            places = slots * workers + worker
            if len(slots) > 0:
                fields = {name: values[places].tolist() for name, values in by_game.items()}
                sent.append((engine, places, engine.bridge.send(kind, slots=slots.tolist(), **fields)))
        answers, faults = [], []
        for engine, places, number in sent:
            try:
                rows = engine.rows(engine.bridge.receive(number))
            except (EngineError, InputError) as fault:
                faults.append(fault)
                continue
            into["observation"][places], into["action_mask"][places] = rows.observations, rows.masks
            answers.append((places, rows))
        if faults:
            raise faults[0]
        return answers

    def _begin(self, games: Flags, into: Observation) -> Json:
        seeds = self._next_seeds * games
        self._next_seeds[games] = self._seeds.draw(self.np_random, int(games.sum()))
        self._ask("reset", games, into, seeds=seeds, next=self._next_seeds)
        return {"seed": seeds, "_seed": games.copy()}

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """One seed s gives the games s, s + 1 and so on. A list gives each game its own."""
        if options:
            raise InputError("A reset takes no options, and begins every game again.")
        if isinstance(seed, int | np.integer):
            seed = range(seed, seed + self.num_envs)
        given = [None] * self.num_envs if seed is None else whole_numbers(seed, (self.num_envs,))
        super().reset(seed=given[0])
        observation, self._ended = self._blank(), None
        self._next_seeds[:] = [self._seeds.first(self.np_random, own) for own in given]
        info = self._begin(np.ones(self.num_envs, bool), observation)
        self._masks, self._ended = observation["action_mask"].copy(), np.zeros(self.num_envs, bool)
        return observation, info

    def _check(self, actions: NDArray[Any], playing: Flags) -> None:
        """Here, because an engine that refused an action could not keep the others from taking theirs."""
        faulty = playing & ((actions < 0) | (actions >= len(self.action_names)))
        if self._strict and not faulty.any():
            faulty = playing & (self._masks[np.arange(self.num_envs), actions * playing] == 0)
        if faulty.any():
            game = faulty.argmax()
            raise InputError(
                f"Game {game}: action {actions[game]} is masked, or there is none of that number."
            )

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], Flags, Flags, Json]:
        if self._ended is None:
            raise InputError("No games are under way. Reset first.")
        count, waiting = self.num_envs, self._ended
        chosen = np.array(whole_numbers(actions, (count,)))
        self._check(chosen, ~waiting)
        # A step that fails midway leaves some games a move ahead of what the caller has seen.
        self._ended = None
        observation = self._blank()
        rewards, payoffs = np.zeros(count), np.zeros(count)
        ended, masked = np.zeros(count, bool), np.zeros(count, bool)
        for places, rows in self._ask("step", ~waiting, observation, actions=chosen):
            rewards[places] = [own for (own,) in rows.rewards]
            payoffs[places] = [own[0] if own else 0 for own in rows.payoffs]
            ended[places] = [own is not None for own in rows.payoffs]
            masked[places] = rows.masked
        info: Json = {"masked": masked, "_masked": ~waiting}
        final: Json = {"payoff": payoffs, "_payoff": ended.copy()} if ended.any() else {}
        is_same_step = self._mode is AutoresetMode.SAME_STEP
        if is_same_step and final:
            last = np.full(count, None)
            parts = zip(observation["observation"][ended], observation["action_mask"][ended], strict=True)
            last[ended] = [{"observation": vector, "action_mask": mask} for vector, mask in parts]
            final = {
                "final_obs": last,
                "_final_obs": ended.copy(),
                "final_info": final,
                "_final_info": ended.copy(),
            }
        due = ended if is_same_step else waiting
        if due.any():
            info |= self._begin(due, observation)
        self._masks, self._ended = observation["action_mask"].copy(), ended & ~due
        return observation, rewards, ended, np.zeros(count, bool), info | final

    def action_masks(self) -> Flags:
        return self._masks.astype(bool)

    def fields(self, observation: Observation) -> Observation:
        """The parts of the observations by name, each in its own shape."""
        return split_fields(self._engines[0].fields, observation["observation"])

    def result(self, game: int) -> Json:
        """The episode that this game is at, until it is reset."""
        slot, worker = divmod(game, len(self._engines))
        return result_of(self._engines[worker].bridge, slot)

    def close_extras(self, **_: Any) -> None:
        for engine in self._engines:
            engine.bridge.close()


def vector_env(
    game: Game,
    num_envs: int,
    *,
    seat: str | None = None,
    reward: str = "payoff",
    strict: bool = False,
    seeds: Sequence[int] | None = None,
    db: Path | None = None,
    workers: int | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    **options: Any,
) -> VectorSeatEnv:
    """`num_envs` games of `gymnasium_env`, stepped in one call by `workers` engines."""
    modes = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)
    mode, pool = (
        next((own for own in modes if autoreset_mode in (own, own.name, own.value)), None),
        Seeds(seeds),
    )
    if mode is None:
        raise InputError("autoreset_mode: Choose NEXT_STEP or SAME_STEP.")
    if workers is None:
        workers = max(1, min(os.cpu_count() or 1, num_envs // GAMES_PER_WORKER))
    if not 1 <= workers <= num_envs:
        raise InputError("Give at least one game, and from one worker to one for each game.")
    request = {**table(game, seat, options), "reward": reward, "strict": strict}
    # Each is told of all the games, so that the limits hold for their sum.
    engines = [Arrays(request, num_envs, db) for _ in range(workers)]
    return VectorSeatEnv(engines, num_envs, pool, mode, strict)
