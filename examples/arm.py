"""Fieldlab from Python, with the standard library alone: an estimator over
`fieldlab stream`, and a simulated arm that learns to reach with it.

Run it as `python3 arm.py`, with `fieldlab` on the PATH.
"""

import json
import math
import os
import random
import subprocess


class Fieldlab:
    """An online regressor. X has a row for each sample, and so has y: a number, or one for each output.

    `learner` is a lane's settings, such as "a=xcsf&a.pop=500". `domain` and `ranges` list
    (low, high) for each input and each output; those left out are taken from the first rows.
    `load` names a model file to go on from, in place of those three; `save` names one that close() writes.
    """

    def __init__(self, learner="a=lwpr", domain=None, ranges=None, save=None, load=None):
        self.learner, self.domain, self.ranges, self.save, self.load = learner, domain, ranges, save, load
        self._process, self._closed = None, False

    def fit(self, X, y, passes=20):
        """Starts afresh, or from `load`, and passes over the rows again and again, in a new order each time."""
        self.close()
        self._closed = False
        if self.save and self.save != self.load and os.path.exists(self.save):
            os.remove(self.save)  # a new model never replaces a trained one by itself
        samples, shuffler = list(zip(X, y, strict=True)), random.Random(1)
        for _ in range(passes):
            shuffler.shuffle(samples)
            self.partial_fit([x for x, _ in samples], [target for _, target in samples])
        return self

    def partial_fit(self, X, y):
        """Learns each row once, on top of what has been learned."""
        rows = [list(target) if hasattr(target, "__len__") else [target] for target in y]
        samples = list(zip(X, rows, strict=True))
        if self._process is None and samples:
            self._start(X, rows)
        for x, row in samples:
            self.ask(x, y=row)
        return self

    def predict(self, X):
        """Gives a number for each row, or a list if there are several outputs."""
        rows = [[float(value) for value in self.ask(x)["prediction"]] for x in X]
        return [row[0] if len(row) == 1 else row for row in rows]

    def ask(self, x, y=None, gradient=False):
        """Sends one line of the stream, and waits for its reply."""
        if self._process is None:
            if not self.load and (self.domain is None or self.ranges is None):
                raise RuntimeError("there is no model: call fit or partial_fit first, or give load, or domain and ranges")
            self._start([], [])
        request = {"x": [value if isinstance(value, str) else float(value) for value in x], "gradient": gradient}
        if y is not None:
            request["y"] = [float(value) for value in y]
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline()
        except BrokenPipeError:
            line = b""
        if not line:
            self.close()
            raise RuntimeError("fieldlab has stopped")
        reply = json.loads(line)
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply

    def close(self):
        """Ends the stream, which saves the model if that was asked for."""
        process, self._process = self._process, None
        if process is not None:
            self._closed = True
            _, complaint = process.communicate()
            if process.returncode != 0:
                raise RuntimeError(complaint.decode().strip())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _start(self, X, y):
        if self._closed:  # a new model would silently take the place of the trained one, and of its file
            raise RuntimeError("the model has been closed; go on with Fieldlab(load=...)")

        def spell(given, rows):
            spans = [(min(column), max(column)) for column in zip(*rows)] if given is None else given
            # A constant column still needs some width.
            return ",".join(f"{low}:{high}" if low != high else f"{low - 1}:{high + 1}" for low, high in spans)

        command = ["fieldlab", "stream", *(["--save", self.save] if self.save else [])]
        if self.load:
            command += ["--load", self.load]
        else:
            command.append(f"{self.learner}&domain={spell(self.domain, X)}&range={spell(self.ranges, y)}")
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)


LIMIT = math.pi / 2
LINKS = 2


def hand(pose):
    """Where the arm's hand really is. The controller never sees this formula."""
    angles = [sum(pose[: i + 1]) for i in range(LINKS)]
    return [sum(map(math.cos, angles)) / LINKS, sum(map(math.sin, angles)) / LINKS]


def moved(pose, steps):
    return [max(-LIMIT, min(LIMIT, angle + step)) for angle, step in zip(pose, steps)]


def reach(model, pose, goal):
    """Steers by the learned Jacobian, and learns from every pose on the way. Gives the distance that is left."""
    for _ in range(200):
        place = hand(pose)
        distance = math.dist(place, goal)
        if distance < 0.002:
            break
        by_x, by_y = model.ask(pose, y=place, gradient=True)["gradient"]
        ex, ey = ((g - p) * min(1, 0.03 / distance) for g, p in zip(goal, place))
        # Damped least squares: the step is J'(JJ' + 0.004 I)^-1 e.
        xx, xy, yy = (sum(a * b for a, b in zip(u, v)) for u, v in [(by_x, by_x), (by_x, by_y), (by_y, by_y)])
        xx, yy = xx + 0.004, yy + 0.004
        wx, wy = (yy * ex - xy * ey) / (xx * yy - xy * xy), (xx * ey - xy * ex) / (xx * yy - xy * xy)
        pose = moved(pose, [wx * a + wy * b for a, b in zip(by_x, by_y)])
    return math.dist(hand(pose), goal)


def main():
    rng = random.Random(1)

    def some_pose():  # with the elbow bent one way, so that every goal can be reached from every start
        return [rng.uniform(-1, 1), rng.uniform(0.3, 1.3)]

    with Fieldlab("a=lwpr", domain=[(-LIMIT, LIMIT)] * LINKS, ranges=[(-1, 1)] * 2) as model:
        pose = [0.0] * LINKS
        for _ in range(5000):  # babbling
            pose = moved(pose, [rng.gauss(0, 0.25) for _ in pose])
            model.partial_fit([pose], [hand(pose)])
        left = [reach(model, some_pose(), hand(some_pose())) for _ in range(20)]
    print(f"The hand came within 0.01 of {sum(distance < 0.01 for distance in left)} of {len(left)} goals.")


if __name__ == "__main__":
    main()
