"""The training set: checked points, with everything learnt from them before the QP is solved."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.messages import InputError
from svm_playground.svm.kernels import KernelSpec
from svm_playground.svm.scaling import Scaling, default_gamma
from svm_playground.svm.settings import ClassWeight, Holdout, RandomHoldout, Settings
from svm_playground.svm.splits import random_holdout
from svm_playground.svm.validation import as_labels, as_points, as_weights, check_domain


@dataclass(frozen=True)
class TrainingSet:
    """Every array has an entry for each input row; `rows` lists those that are fitted."""

    raw: Floats
    #: The points as the kernel sees them, so after standardizing.
    X: Floats
    y: Floats
    #: Each row's own bound on α: C times its weights, so 0 for a row that is left out.
    C: Floats
    #: With its default γ filled in.
    kernel: KernelSpec
    scaling: Scaling | None
    is_held_out: Mask

    @classmethod
    def prepare(
        cls,
        points: ArrayLike,
        labels: ArrayLike,
        settings: Settings,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        raw = as_points(points)
        y = as_labels(labels, len(raw))
        is_held_out = _held_out(y, settings.holdout)
        weight = np.ones(len(y)) if sample_weight is None else as_weights(sample_weight, len(y))
        weight = np.where(is_held_out, 0.0, weight)
        _check_both_classes(y, weight)
        with np.errstate(over="ignore", invalid="ignore"):
            if settings.class_weight:
                weight = weight * _class_weights(y, weight > 0, settings.class_weight)
            C = np.where(weight > 0, float(settings.C) * weight, 0.0)
            _check_both_classes(y, C)
            takes_part = slice(None) if C.all() else C > 0
            scaling = _scaling(raw[takes_part], settings.standardize)
            X = as_points(scaling.apply(raw)) if scaling else raw
        kernel = settings.kernel.with_default_gamma(default_gamma(X[takes_part]))
        check_domain(kernel, X, standardized=scaling is not None)
        return cls(raw, X, y, C, kernel, scaling, is_held_out)

    @cached_property
    def rows(self) -> Indices:
        return self.C.nonzero()[0]

    @property
    def is_hard_margin(self) -> bool:
        return bool(self.C.max() == math.inf)


def _held_out(y: Floats, holdout: Holdout | None) -> Mask:
    if isinstance(holdout, RandomHoldout):
        return random_holdout(y, holdout.fraction, holdout.seed)
    is_held_out = np.zeros(len(y), dtype=bool)
    if holdout and holdout.rows:
        if max(holdout.rows) >= len(y):
            raise InputError("no_such_row", ("holdout", "rows"), row=max(holdout.rows))
        is_held_out[holdout.rows] = True
    return is_held_out


def _check_both_classes(y: Floats, weight: Floats) -> None:
    for label, name in ((-1, "−1"), (1, "+1")):
        if not (is_member := y == label).any():
            raise InputError("one_class", ("labels",), missing=name)
        if not (is_member & (weight > 0)).any():
            raise InputError("class_left_out", ("labels",), missing=name)


def _class_weights(y: Floats, takes_part: Mask, class_weight: ClassWeight) -> Floats:
    if class_weight == "balanced":
        n, positives = int(takes_part.sum()), int(takes_part[y > 0].sum())
        return np.where(y > 0, n / (2 * positives), n / (2 * (n - positives)))
    return np.where(y > 0, class_weight.get("1", 1.0), class_weight.get("-1", 1.0))


def _scaling(X: Floats, standardize: bool | Scaling) -> Scaling | None:
    if isinstance(standardize, Scaling):
        standardize.check_length(X.shape[1], ("standardize",))
        return standardize
    return Scaling.learn(X) if standardize else None
