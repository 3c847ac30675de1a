"""Fits that between them use every kernel and every option."""

import numpy as np

from svm_playground.data.datasets import DATASETS


def sample(name, n=None, noise=None, shift=0.0, scale=1.0):
    drawn = DATASETS[name].sample(n, noise)
    return {"points": (drawn.points * scale + shift).tolist(), "labels": drawn.labels.tolist()}


MOONS = sample("moons", 60, 0.6)
RBF = {"type": "rbf", "gamma": 0.7}
LINEAR = {"type": "linear"}
QUADRATIC = {"type": "polynomial", "degree": 2, "gamma": 1, "coef0": 1}
WEIGHTS = (np.arange(60) % 4 / 2).tolist()
STRETCHED = sample("moons", 60, 0.6, shift=[50, -3], scale=[20, 0.1])
EVERY_RULE = {
    "type": "sum",
    "terms": [
        {
            "type": "normalize",
            "kernel": {"type": "exp", "kernel": {"type": "scale", "factor": 0.3, "kernel": LINEAR}},
        },
        {
            "type": "product",
            "terms": [
                RBF,
                {
                    "type": "power",
                    "degree": 2,
                    "kernel": {"type": "scale", "factor": 0.5, "kernel": LINEAR},
                },
            ],
        },
        {"type": "scale", "factor": 0.1, "kernel": QUADRATIC},
        {"type": "constant", "value": 2},
    ],
}

#: What LIBSVM's model file can hold.
PLAIN = {
    "linear": MOONS,
    "xor": sample("xor") | {"kernel": QUADRATIC, "C": "inf"},
    "cubic": MOONS | {"kernel": {"type": "polynomial", "degree": 3, "gamma": 0.3, "coef0": 2}},
    "default gamma": MOONS | {"kernel": {"type": "rbf"}, "C": 10},
    "sigma": MOONS | {"kernel": {"type": "rbf", "sigma": 0.8}},
    "hard linear": sample("separable") | {"C": "inf"},
    "standardized linear": STRETCHED | {"standardize": True, "holdout": {"fraction": 0.3}},
    "given scaling": STRETCHED | {"standardize": {"mean": [40, -2], "scale": [30, 0.2]}},
    "far linear": sample("moons", 60, 0.6, shift=1e6),
    "far rbf": sample("moons", 60, 0.6, shift=1e6) | {"kernel": RBF},
    "balanced": sample("imbalanced", 80) | {"class_weight": "balanced", "kernel": RBF},
    "weights": MOONS | {"sample_weight": WEIGHTS, "class_weight": {"1": 3}, "kernel": RBF},
    "no free multiplier": MOONS | {"C": 0.001},
    "loose bias": sample("imbalanced", 37) | {"C": 0.001, "class_weight": "balanced"},
    "w is zero": {"points": [[0], [1], [2], [1]], "labels": [1, -1, 1, 1]},
    "one feature": sample("line") | {"kernel": QUADRATIC, "C": 10},
    "iris": sample("iris") | {"C": 1e6, "standardize": True, "holdout": {"fraction": 0.5}},
    "constant feature": {
        "points": [[*point, 0.1] for point in MOONS["points"]],
        "labels": MOONS["labels"],
        "standardize": True,
    },
}

#: What only a script can.
SCRIPTED = {
    "standardized rbf": STRETCHED
    | {"kernel": {"type": "rbf"}, "standardize": True, "holdout": {"rows": [0, 5, 6]}},
    "hard rbf": sample("disk-ring", 60)
    | {"kernel": RBF, "C": "inf", "standardize": True, "holdout": {"fraction": 0.2}},
    "laplacian": MOONS | {"kernel": {"type": "laplacian"}, "C": 5},
    "chi2": {
        "points": np.maximum(MOONS["points"], 0).tolist(),
        "labels": MOONS["labels"],
        "kernel": {"type": "chi2"},
    },
    "composed": MOONS | {"kernel": EVERY_RULE},
}
