"""A fitted SVM, g(x) = Σ αᵢyᵢ K(xᵢ, x) + b, as a value that can be saved and sent."""

from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, model_validator

from svm_playground.arrays import Floats, Indices, largest
from svm_playground.blas import one_blas_thread
from svm_playground.messages import InputError
from svm_playground.qp.budget import UNLIMITED, Budget
from svm_playground.spec import Number, Spec, Table, Vector, invalid
from svm_playground.svm.expansion import Expansion
from svm_playground.svm.kernels import KernelSpec, Linear
from svm_playground.svm.scaling import Scaling, centre_of
from svm_playground.svm.surface import Surface, SurfaceOptions, draw, plan_grid
from svm_playground.svm.validation import LARGEST_COORDINATE, as_points, check_domain


class Extent(Spec):
    """Where the training points lay, feature by feature: the default view and slice."""

    low: Vector
    mean: Vector
    high: Vector

    @classmethod
    def of(cls, X: Floats) -> Self:
        columns = np.ascontiguousarray(X.T) if X.shape[1] < 16 else X.T  # quicker along rows
        return cls(low=columns.min(axis=1), mean=centre_of(X), high=columns.max(axis=1))

    def padded(self, feature: int) -> tuple[float, float]:
        low, high = sorted((float(self.low[feature]), float(self.high[feature])))
        pad = max(0.1 * (high - low) or 1.0, 1e-11 * abs(high), 1e-149)
        return low - pad, high + pad


class Model(Spec):
    version: Literal[1]
    task: Literal["c-svc"] = "c-svc"
    kernel: KernelSpec
    standardize: Scaling | None = None
    support_vectors: Table = Field(description="In raw coordinates. Empty when w = 0.")
    coefficients: Vector = Field(description="αᵢyᵢ for each support vector.")
    bias: Number
    extent: Extent

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        d, m, extent = len(self.extent.mean), len(self.coefficients), self.extent
        lists = [extent.low, extent.high]
        if self.standardize:
            lists += [np.array(self.standardize.mean), np.array(self.standardize.scale)]
        if not (
            d > 0
            and all(len(values) == d for values in lists)
            and (self.support_vectors.shape == (m, d) or len(self.support_vectors) == m == 0)
            and largest(np.abs(np.concatenate([extent.low, extent.high]))) <= LARGEST_COORDINATE
            and not self.kernel.lacks_gamma
        ):
            raise invalid("bad_model")
        return self

    @cached_property
    def expansion(self) -> Expansion:
        """g − b, as a function of standardized coordinates."""
        X = self.support_vectors.reshape(-1, len(self.extent.mean))
        with np.errstate(all="ignore"):
            return Expansion(self.kernel, self.standardized(X), self.coefficients)

    @property
    def weights(self) -> Floats | None:
        """w of g(x) = w·x + b in raw coordinates, for the linear kernel."""
        w = self.expansion.w if isinstance(self.kernel, Linear) else None
        return w / self.standardize.scale if self.standardize and w is not None else w

    def standardized(self, X: Floats) -> Floats:
        """Raw points as the kernel sees them."""
        return self.standardize.apply(X) if self.standardize else X

    def decision(self, points: ArrayLike, budget: Budget = UNLIMITED) -> Floats:
        """g(x) for each point, given in raw coordinates."""
        with np.errstate(all="ignore"), one_blas_thread:
            Z = self.standardized(as_points(points, d=len(self.extent.mean)))
            check_domain(self.kernel, Z, standardized=self.standardize is not None)
            g = self.expansion(Z, budget) + self.bias
        if not np.isfinite(g).all():
            row = int(np.isfinite(g).argmin())
            raise InputError("no_decision", ("points", row), row=row)
        return g

    def predict(self, points: ArrayLike) -> Indices:
        return labels_from(self.decision(points))

    def surface(self, budget: Budget = UNLIMITED, **options: Any) -> Surface:
        """g on a grid, with its boundary and margins. `options` are those of SurfaceOptions."""
        chosen = SurfaceOptions(**options)
        with one_blas_thread:
            return draw(self, chosen, plan_grid(self, chosen), budget)


def labels_from(decision: Floats) -> Indices:
    """The predicted class: the sign of g, where g = 0 predicts +1."""
    return np.where(decision >= 0, 1, -1)
