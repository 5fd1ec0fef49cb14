"""An agent for Gymnasium's environments."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._command import FieldlabError, File, as_link, lane
from ._model import Model


class Agent:
    """Learns to act in an environment whose state is a few numbers, and whose actions are `Discrete`.

    Parameters
    ----------
    learner: a learner's name in a link, such as "split", "lwpr" or "tiles".
    settings: its keys, such as {"method": "plan"}; also a new agent's "domain", "inputs", "wraps" and "reward".
    random_state: the seed of the agent and of the environment. None is 1.
    """

    def __init__(self, learner: str = "split", settings: Mapping[str, object] | None = None, random_state: int | None = None) -> None:
        self.learner, self.settings, self.random_state = learner, settings, random_state
        self.model_: Model | None = None
        self.returns_: list[float] = []
        """The return of each episode that has ended while it learned."""

    def learn(self, env: Any, steps: int) -> "Agent":
        """Acts for so many steps, exploring, and learns from each, on top of what it knows."""
        seed = (1 if self.random_state is None else self.random_state) + len(self.returns_)
        if not hasattr(env.action_space, "n"):
            raise FieldlabError(f"the actions must be Discrete, and are {env.action_space}; wrap the environment to offer a few of them")
        if self.model_ is None:
            link = lane(self.learner, self.settings, self.random_state, shared=("domain", "inputs", "wraps", "reward"))
            link.setdefault("domain", [f"{low}:{high}" for low, high in _ranges(env, seed)])
            self.model_ = Model(settings=as_link(link | {"actions": int(env.action_space.n)}))
        state, total = _numbers(env.reset(seed=seed)[0]), 0.0
        for _ in range(steps):
            action = self.model_.ask({"x": state, "explore": True})["action"]
            observed, reward, ended, cut_short, _ = env.step(action + int(env.action_space.start))
            step = {"x": state, "action": action, "reward": float(reward), "next": _numbers(observed), "end": bool(ended)}
            self.model_.ask(step, learns=True)
            state, total = _numbers(observed), total + float(reward)
            if ended or cut_short:
                self.returns_.append(total)
                state, total = _numbers(env.reset()[0]), 0.0
        return self

    def act(self, state: ArrayLike) -> int:
        """Gives the action that it values most, counted from 0."""
        return int(self._model().ask({"x": _numbers(state)})["action"])

    def values(self, state: ArrayLike) -> NDArray[np.float64]:
        """Gives the value of each action."""
        return np.array(self._model().ask({"x": _numbers(state)})["values"], dtype=np.float64)

    def score(self, env: Any, episodes: int = 10, seed: int = 1000) -> float:
        """Gives the mean return of some episodes in which it neither explores nor learns."""
        total = 0.0
        for episode in range(episodes):
            state, over = env.reset(seed=seed + episode)[0], False
            while not over:
                state, reward, ended, cut_short, _ = env.step(self.act(state) + int(env.action_space.start))
                total, over = total + float(reward), ended or cut_short
        return total / episodes

    def save(self, path: File) -> None:
        """Writes the model file that the page, the command line and the other languages read."""
        Path(path).write_bytes(self._model().file())

    @classmethod
    def load(cls, path: File) -> "Agent":
        """Reads an agent's file."""
        model = Model(Path(path).read_bytes())
        agent = cls(model.ask({"describe": True})["learner"])
        agent.model_ = model
        return agent

    def _model(self) -> Model:
        if self.model_ is None:
            raise FieldlabError("the agent has learned nothing yet: call learn first")
        return self.model_


def _numbers(state: ArrayLike) -> list[float]:
    numbers: list[float] = np.asarray(state, dtype=np.float64).ravel().tolist()
    return numbers


def _ranges(env: Any, seed: int) -> list[tuple[float, float]]:
    """The bounds of the observations. Where there are none, half as much again as random actions reach."""
    if not hasattr(env.observation_space, "low"):
        raise FieldlabError(f"the observations must be a Box of a few numbers, and are {env.observation_space}")
    low, high = np.array(_numbers(env.observation_space.low)), np.array(_numbers(env.observation_space.high))
    unbounded = high - low > 1e30
    if unbounded.any():
        env.action_space.seed(seed)
        states = [_numbers(env.reset(seed=seed)[0])]
        for _ in range(500):
            state, _, ended, cut_short, _ = env.step(env.action_space.sample())
            states.append(_numbers(state))
            if ended or cut_short:
                env.reset()
        least, most = np.min(states, axis=0), np.max(states, axis=0)
        margin = np.where(most > least, (most - least) / 4, 1)
        low, high = np.where(unbounded, least - margin, low), np.where(unbounded, most + margin, high)
    return list(zip(low.tolist(), high.tolist(), strict=True))
