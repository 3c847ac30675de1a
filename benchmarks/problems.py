"""The data and the cases that the benchmarks share."""

from dataclasses import dataclass

import numpy as np


def make(shape, n, seed):
    """n labelled points in the plane, or in a `saddle` (5 features), a `shell` (6), `votes` (40
    that are 0 or 1) or `blobs-<d>`."""
    random = np.random.default_rng(seed)
    y = np.resize([-1.0, 1.0], n)
    random.shuffle(y)
    angle = random.uniform(0, 2 * np.pi, n)
    circle, noise = np.c_[np.cos(angle), np.sin(angle)], random.normal(size=(n, 2))
    if shape == "moons":
        arc = np.c_[circle[:, 0], np.abs(circle[:, 1])]
        return np.where(y[:, None] > 0, arc, (1, 0.5) - arc) + 0.25 * noise, y
    if shape == "rings":
        return circle * np.where(y > 0, 0.8, 1.6)[:, None] + 0.25 * noise, y
    if shape == "spirals":
        return circle * (y * (0.3 + angle / 3))[:, None] + 0.2 * noise, y
    if shape == "checkers":
        X = random.uniform(-2, 2, (n, 2))
        return X, np.where(np.floor(X).sum(axis=1) % 2, 1.0, -1.0)
    if shape == "wave":
        X = random.uniform(-2, 2, (n, 2))
        return X, np.where(X[:, 1] - np.sin(2 * X[:, 0]) > 0.3 * noise[:, 0], 1.0, -1.0)
    if shape == "islands":
        centres = np.random.default_rng(1).normal(size=(12, 2)) * (1.8, 1)
        return centres[2 * random.integers(6, size=n) + (y > 0)] + 0.3 * noise, y
    if shape == "saddle":
        X = random.normal(size=(n, 5))
        return X, np.where(X[:, 0] * X[:, 1] + X[:, 2] / 2 > 0.3 * noise[:, 0], 1.0, -1.0)
    if shape == "votes":
        return 1.0 * (random.random((n, 40)) < 0.4 + np.outer(y, np.linspace(-0.2, 0.2, 40))), y
    if shape == "shell":
        return random.normal(size=(n, 6)) * np.where(y > 0, 0.6, 1.3)[:, None], y
    d = int(shape.removeprefix("blobs-"))
    return random.normal(size=(n, d)) + 1.2 / np.sqrt(d) * y[:, None], y


@dataclass(frozen=True)
class Case:
    shape: str
    kernel: str
    C: float
    gamma: float = 1
    degree: int = 3

    def __str__(self):
        name = {
            "linear": "linear",
            "polynomial": f"degree {self.degree}",
            "rbf": f"RBF γ={self.gamma:g}",
        }[self.kernel]
        return f"{self.shape}, {name}, C={self.C:g}"

    @property
    def ours(self):
        fields = {"linear": [], "polynomial": ["gamma", "degree"], "rbf": ["gamma"]}[self.kernel]
        kernel = {"type": self.kernel} | {name: getattr(self, name) for name in fields}
        return {"kernel": kernel, "C": self.C}

    @property
    def theirs(self):
        kernel = self.kernel.replace("polynomial", "poly")
        return {
            "kernel": kernel,
            "C": self.C,
            "gamma": self.gamma,
            "degree": self.degree,
            "coef0": 1,
        }


EVERYDAY = [Case("moons", "linear", 1), Case("moons", "rbf", 1)]

# The solver's constants were chosen on these shapes, `wave` and `shell`, with seeds 0 to 2.
CASES = [
    *EVERYDAY,
    Case("blobs-2", "linear", 100),
    Case("blobs-30", "linear", 0.1),
    Case("rings", "polynomial", 1, degree=2),
    Case("spirals", "polynomial", 1, gamma=0.5),
    Case("blobs-10", "polynomial", 1, gamma=0.1, degree=2),
    Case("rings", "rbf", 0.1, gamma=0.5),
    Case("spirals", "rbf", 1000, gamma=1),
    Case("checkers", "rbf", 100, gamma=2),
    Case("spirals", "rbf", 10, gamma=10),
    Case("rings", "rbf", 1, gamma=50),
    Case("blobs-10", "rbf", 10, gamma=0.1),
    Case("blobs-100", "rbf", 1, gamma=0.01),
]

# Nothing was tuned on these.
UNSEEN = [
    Case("islands", "linear", 3),
    Case("islands", "polynomial", 3, gamma=0.3, degree=4),
    Case("islands", "rbf", 5, gamma=0.7),
    Case("islands", "rbf", 50, gamma=25),
    Case("saddle", "polynomial", 10, gamma=0.2),
    Case("saddle", "rbf", 2, gamma=0.2),
    Case("votes", "linear", 1),
    Case("votes", "rbf", 4, gamma=0.03),
]
