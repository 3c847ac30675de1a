"""Points as a kernel sees them, for questions that need no labels and no fit."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svm_playground.arrays import Floats, Indices
from svm_playground.messages import InputError
from svm_playground.qp.budget import Budget
from svm_playground.svm.expansion import BATCH
from svm_playground.svm.kernels import Kernel, KernelSpec
from svm_playground.svm.model import Extent, Model
from svm_playground.svm.scaling import Scaling, default_gamma
from svm_playground.svm.validation import as_points, check_domain

# Sums of many values up to this size, such as eigenvalues, still fit in a double.
LARGEST_VALUE = 1e280


@dataclass(frozen=True)
class KernelSpace:
    raw: Floats
    #: After standardizing.
    X: Floats
    #: With its default γ filled in.
    kernel: KernelSpec
    scaling: Scaling | None

    @classmethod
    @np.errstate(all="ignore")
    def prepare(cls, points: ArrayLike, kernel: KernelSpec, standardize: bool | Scaling) -> Self:
        """Learns the scaling and the default γ from the points, as a fit would."""
        raw = as_points(points)
        scaling = Scaling.learn(raw) if standardize is True else standardize or None
        X = raw
        if scaling:
            scaling.check_length(raw.shape[1], ("standardize",))
            X = as_points(scaling.apply(raw))
        kernel = kernel.with_default_gamma(default_gamma(X))
        check_domain(kernel, X, standardized=scaling is not None)
        return cls(raw, X, kernel, scaling)

    def unit(self, point: Floats) -> Model:
        """The function K(point, ·), as a model with one support vector."""
        return Model(
            version=1,
            kernel=self.kernel,
            standardize=self.scaling,
            support_vectors=as_points(point[None], "centre", d=self.raw.shape[1]),
            coefficients=np.ones(1),
            bias=0.0,
            extent=Extent.of(self.raw),
        )


@np.errstate(all="ignore")
def kernel_matrix(kernel: Kernel, X: Floats, Z: Floats, budget: Budget) -> Floats:
    """K(x, z) for every pair, or an error where a double cannot hold one."""
    K = np.empty((len(X), len(Z)))
    batch = max(1, BATCH // max(1, len(Z)))
    for start in range(0, len(X) if len(Z) else 0, batch):
        budget.check()
        K[start : start + batch] = kernel(X[start : start + batch], Z)
    return in_range(K)


def in_range(values: Floats) -> Floats:
    """`values`, unless the kernel overflowed or was undefined in making them."""
    if not np.abs(values).max(initial=0) < LARGEST_VALUE:
        raise InputError("kernel_overflow", ("kernel",))
    return values


def evenly_spaced(count: int, most: int) -> Indices:
    """At most `most` of `count` rows, from the first to the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
