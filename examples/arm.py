"""Learns the body of a simulated two-link arm by babbling, and then steers it by the model's gradients. It needs the package fieldlab."""

import numpy as np
from numpy.typing import NDArray

from fieldlab import Regressor

Vector = NDArray[np.float64]
LIMIT = np.pi / 2


def hand(pose: Vector) -> Vector:
    """Where the arm's hand really is. The controller never sees this formula."""
    angles = np.cumsum(pose)
    return np.array([np.cos(angles).mean(), np.sin(angles).mean()])


def reach(model: Regressor, pose: Vector, goal: Vector) -> float:
    """Steers by the learned Jacobian, and learns from every pose on the way. Gives the distance that is left."""
    for _ in range(200):
        miss = goal - hand(pose)
        if np.linalg.norm(miss) < 0.002:
            break
        jacobian = model.partial_fit([pose], [hand(pose)]).gradient([pose])[0]
        step = miss * min(1.0, 0.03 / float(np.linalg.norm(miss)))
        # Damped least squares.
        pose = np.clip(pose + jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + 0.004 * np.eye(2), step), -LIMIT, LIMIT)
    return float(np.linalg.norm(goal - hand(pose)))


def main() -> None:
    random = np.random.default_rng(1)
    poses = [np.zeros(2)]
    for _ in range(5000):
        poses.append(np.clip(poses[-1] + random.normal(0, 0.25, 2), -LIMIT, LIMIT))
    model = Regressor("lwpr").partial_fit(poses, [hand(pose) for pose in poses])

    # With the elbow bent one way, every goal can be reached from every start.
    trials = random.uniform([-1, 0.3], [1, 1.3], size=(20, 2, 2))
    left = [reach(model, start, hand(end)) for start, end in trials]
    print(f"The hand came within 0.01 of {sum(distance < 0.01 for distance in left)} of {len(left)} goals.")


if __name__ == "__main__":
    main()
