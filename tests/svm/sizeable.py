"""Random problems that are large enough to meet every form of K, with the usual awkwardness.

`python -m tests.svm.sizeable 2000` checks that many and counts the statuses.
"""

import sys
from collections import Counter

import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.problems import make
from svm_playground import fit

SHAPES = [
    "moons",
    "rings",
    "spirals",
    "checkers",
    "wave",
    "shell",
    "blobs-1",
    "blobs-3",
    "blobs-12",
]


def sizeable_problem(seed, most_rows):
    random = np.random.default_rng(seed)
    n = int(np.exp(random.uniform(np.log(30), np.log(most_rows))))
    X, y = make(random.choice(SHAPES), n, seed)
    if random.random() < 0.2:
        X = X.round(1)  # many ties, and some duplicates with opposite labels
    if random.random() < 0.2:
        y[: n // 2] = 1
    weights = random.choice([0, 0.1, 1, 5], n) if random.random() < 0.2 else np.ones(n)
    gamma = 10 ** random.uniform(-2, 3) / X.shape[1]
    kind = random.choice(["rbf", "rbf", "rbf", "laplacian", "polynomial", "linear"])
    kernel = {"type": kind} if kind == "linear" else {"type": kind, "gamma": gamma}
    if kind == "polynomial":
        kernel |= {"gamma": 1 / X.shape[1], "degree": int(random.integers(2, 6))}
    elif kind != "linear" and random.random() < 0.2:
        X = X + 1e6
    return X, y, kernel, 10 ** random.uniform(-3, 5), weights


def gram(X, kernel):
    if kernel["type"] in ("rbf", "laplacian"):
        metric = "sqeuclidean" if kernel["type"] == "rbf" else "cityblock"
        return np.exp(-kernel["gamma"] * cdist(X, X, metric))
    dot = X @ X.T
    return dot if kernel["type"] == "linear" else (kernel["gamma"] * dot + 1) ** kernel["degree"]


def check(seed, most_rows=3000):
    """Fit one problem, recompute its KKT conditions on all of K, and return its status."""
    X, y, kernel, C, weights = sizeable_problem(seed, most_rows)
    result = fit(X, y, kernel=kernel, C=C, sample_weight=weights)
    if result.status != "optimal":
        return result.status
    alpha, K = result.alpha, gram(X, kernel)
    assert (alpha >= 0).all() and (alpha <= C * weights).all()
    assert abs(alpha @ y) <= 1e-13 * alpha.sum()
    e = y - K @ (alpha * y)
    below_c, above_zero = alpha < C * weights, alpha > 0
    can_rise, can_fall = np.where(y > 0, below_c, above_zero), np.where(y > 0, above_zero, below_c)
    own_rounding = 1e-15 * (np.abs(K) @ alpha).max()
    allowed = max(1e-8, result.certificate.rounding) + result.certificate.rounding + own_rounding
    assert e[can_rise].max(initial=-np.inf) - e[can_fall].min(initial=np.inf) <= allowed
    return result.status


if __name__ == "__main__":
    print(Counter(map(check, range(int(sys.argv[1])))))
