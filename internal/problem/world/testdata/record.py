"""Records episodes of Gymnasium's environments, for TestWorldsFollowGymnasium.

Run it as `python record.py > gymnasium.json`.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

Policy = Callable[[list[float]], int]

# Each policy pumps energy in or balances, so the episodes reach walls, top speeds and ends.
POLICIES: dict[str, Policy] = {
    "MountainCar-v0": lambda s: 2 if s[1] > 0 else 0,
    "CartPole-v1": lambda s: int(s[2] + 0.3 * s[3] > 0.02),
    "Pendulum-v1": lambda s: 2 if s[1] > 0 else 0,
    "Acrobot-v1": lambda s: 2 if s[3] > 0 else 0,
}


def record(name: str, seed: int, chance: float) -> dict[str, Any]:
    """Plays one episode, with a chance of a random action at each step."""
    env: Any = gymnasium.make(name)
    env.reset(seed=seed)
    random = np.random.default_rng(seed)

    def state() -> list[float]:
        return [round(float(v), 11) for v in env.unwrapped.state]

    states, actions, rewards = [state()], [], []
    ended = cut_short = False
    while not (ended or cut_short):
        action = POLICIES[name](states[-1])
        if random.random() < chance:
            action = int(random.integers(2 if name == "CartPole-v1" else 3))
        given = np.array([2.0 * (action - 1)]) if name == "Pendulum-v1" else action
        _, reward, ended, cut_short, _ = env.step(given)
        states.append(state())
        actions.append(action)
        rewards.append(round(float(reward), 9))
    return {"states": states, "actions": actions, "rewards": rewards, "ended": ended}


episodes = {name: [record(name, 1, 0.05), record(name, 2, 1)] for name in POLICIES}
json.dump({"version": gymnasium.__version__, "episodes": episodes}, sys.stdout, separators=(",", ":"))
