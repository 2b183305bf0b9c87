"""Trains PPO in one seat, and then seats the policy in a sweep beside Parley's own agents.

    python train_ppo.py car           # company_car's buyer, against boulware
    python train_ppo.py commitment    # one party of small generated games, among myopic ones

It needs the extras sb3 and analysis. The weights, the store and the settings go into one folder.
"""

import argparse
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.policies import MultiInputActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnvWrapper

import parley

# The sweep plays seeds below 1,000, and training never does.
TRAINING_SEEDS = range(1000, 2**32)
ENTROPY_BONUS = 0.03


@dataclass
class Task:
    game: Any
    seat: str
    others: Any
    steps: int
    # PPO learns best from rewards of about 1. A random price can lose 60,000, which would drown all else.
    reward_unit: float
    least_reward: float
    # The sweep's entries of games, and what to report of it.
    entries: list[dict[str, Any]]
    report: dict[str, Any]


SMALL = {"players": 10, "actions": 1, "goals": 15}
MYOPIC, UPPER, LOWER = ({"use": lens, "partner": "greedy"} for lens in ("myopic", "upper", "lower"))

TASKS = {
    "car": Task(
        game="company_car",
        seat="buyer",
        others="boulware",
        steps=1_000_000,
        reward_unit=1000,
        least_reward=-0.2,
        entries=[{"game": "company_car", "seating": {"buyer": ["ppo", "induction"], "others": "boulware"}}],
        report={"view": "means", "metric": "utility_surplus_a"},
    ),
    # It learns as P0. Then it takes each seat in turn, to see what it gains over the myopic agent there.
    "commitment": Task(
        game=parley.generator(**SMALL),
        seat="P0",
        others=MYOPIC,
        steps=2_000_000,
        reward_unit=10,
        least_reward=-np.inf,
        entries=[
            {"generate": SMALL, "exact": False, "seating": "challenge", "agents": [agent, MYOPIC]}
            for agent in ("ppo", UPPER, LOWER)
        ],
        report={"view": "deviation"},
    ),
}


class MaskedPolicy(MultiInputActorCriticPolicy):
    """Gives masked actions no chance, as sb3-contrib's MaskablePPO would."""

    def extract_features(self, observation: Any, *arguments: Any) -> Any:
        self.mask = observation["action_mask"]
        return super().extract_features(observation, *arguments)

    def get_distribution(self, observation: Any) -> Any:
        self.mask = observation["action_mask"]
        return super().get_distribution(observation)

    def _get_action_dist_from_latent(self, latent: Any) -> Any:
        return self.action_dist.proba_distribution(self.action_net(latent).masked_fill(self.mask == 0, -1e9))


class ScaledRewards(VecEnvWrapper):
    def __init__(self, games: Any, task: Task) -> None:
        super().__init__(games)
        self.task = task

    def reset(self) -> Any:
        return self.venv.reset()

    def step_wait(self) -> Any:
        observation, rewards, ended, infos = self.venv.step_wait()
        return observation, np.maximum(rewards / self.task.reward_unit, self.task.least_reward), ended, infos


class Schedule(BaseCallback):
    """Explores less as the steps or the time run out, and stops when either has."""

    def __init__(self, steps: int, seconds: float) -> None:
        super().__init__()
        self.steps, self.seconds, self.began = steps, seconds, time.monotonic()

    def _on_step(self) -> bool:
        spent = max(self.num_timesteps / self.steps, (time.monotonic() - self.began) / self.seconds)
        self.model.ent_coef = ENTROPY_BONUS * max(0, 1 - spent / 0.9)
        return bool(spent < 1)


def train(task: Task, weights: Path, seconds: float, seed: int, reward: str) -> None:
    games = parley.sb3_env(
        task.game, 256, seat=task.seat, others=task.others, seeds=TRAINING_SEEDS, reward=reward
    )
    settings = {"n_steps": 32, "batch_size": 1024, "n_epochs": 4, "gamma": 1, "learning_rate": 1e-3}
    model = PPO(MaskedPolicy, ScaledRewards(games, task), seed=seed, device="cpu", **settings)
    schedule = Schedule(task.steps, seconds)
    model.learn(task.steps, callback=schedule).save(weights)
    games.close()
    print(f"Trained for {model.num_timesteps:,} steps, in {time.monotonic() - schedule.began:.0f} s.")


def compare(name: str, task: Task, weights: Path, seeds: int) -> None:
    # The agent is added to settings of this example's own. Without this line it would join yours.
    os.environ["PARLEY_SETTINGS"] = str(weights.with_name("settings.json"))
    parley.add_agent("ppo", __file__, name, "--serve", weights)
    # The weights are in the name, so that a second training does not join the first one's sweep.
    spec = {"name": f"{name}-{weights.stem}", "games": task.entries, "seeds": seeds}
    sweep = parley.run(spec, db=weights.with_name("results.db"))
    results = parley.report(sweep, **task.report)
    print(results.to_string(index=False), *results.attrs["notes"], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("--seconds", type=float, default=280, help="the longest that it trains")
    parser.add_argument("--reward", choices=["payoff", "regret"], default="payoff")
    parser.add_argument("--seed", type=int, default=0, help="of the training")
    parser.add_argument("--seeds", type=int, default=300, choices=range(1, 1001), metavar="N", help="to play")
    parser.add_argument("--folder", type=Path, default=Path("ppo-results"))
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    # The other core is the engine's.
    torch.set_num_threads(1)
    if given.serve:
        parley.serve_policy(PPO.load(given.serve, device="cpu"), weights=given.serve, deterministic=True)
        return
    given.folder.mkdir(parents=True, exist_ok=True)
    weights = given.folder.resolve() / f"{time.strftime('%Y%m%d-%H%M%S')}.zip"
    train(TASKS[given.task], weights, given.seconds, given.seed, given.reward)
    compare(given.task, TASKS[given.task], weights, given.seeds)


if __name__ == "__main__":
    main()
