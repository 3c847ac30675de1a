"""Kernels of the form exp(−γ · distance), where the distance is a sum over the coordinates."""

from abc import abstractmethod
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator
from scipy.spatial.distance import cdist

from svm_playground.arrays import Floats
from svm_playground.spec import Number, Positive, invalid
from svm_playground.svm.kernels.base import GammaKernel, squared_lengths

# exp is four times slower where it underflows, and e⁻³⁴⁰ is as good as 0.
LOWEST_EXPONENT = -340.0


class DistanceKernel(GammaKernel):
    @abstractmethod
    def distances(self, X: Floats, Z: Floats) -> Floats: ...

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        exponent = self.distances(X, Z)
        exponent *= -self.known_gamma
        return np.exp(np.maximum(exponent, LOWEST_EXPONENT, out=exponent), out=exponent)

    def diagonal(self, X: Floats) -> Floats:
        return np.ones(len(X))

    @property
    def factors_by_axis(self) -> bool:
        return True


class Rbf(DistanceKernel):
    """K(x, z) = exp(−γ‖x − z‖²). Give γ, or the width σ with γ = 1/(2σ²)."""

    type: Literal["rbf"] = "rbf"
    sigma: Annotated[Number, Field(ge=1e-150, le=1e150)] | None = Field(
        default=None, exclude_if=lambda sigma: sigma is None
    )

    @model_validator(mode="after")
    def _has_one_width(self) -> Self:
        if self.gamma and self.sigma:
            raise invalid("gamma_and_sigma")
        return self

    def with_default_gamma(self, gamma: float) -> Self:
        if self.sigma:
            return self.model_copy(update={"gamma": 0.5 / self.sigma**2, "sigma": None})
        return super().with_default_gamma(gamma)

    def distances(self, X: Floats, Z: Floats) -> Floats:
        if X.shape[1] > 4 and min(len(X), len(Z)) > 4:
            # ‖x‖² + ‖z‖² − 2x·z is one matrix product, but cancels unless the lengths are modest.
            centre = X.mean(axis=0)
            U, V = X - centre, Z - centre
            u, v = squared_lengths(U), squared_lengths(V)
            if self.known_gamma * (u.max() + v.max()) < 500:
                distances = (-2 * U) @ V.T
                distances += u[:, None]
                distances += v
                return distances
        return np.asarray(cdist(X, Z, "sqeuclidean"), dtype=np.float64)


class Laplacian(DistanceKernel):
    """K(x, z) = exp(−γ‖x − z‖₁)"""

    type: Literal["laplacian"] = "laplacian"

    def distances(self, X: Floats, Z: Floats) -> Floats:
        return np.asarray(cdist(X, Z, "cityblock"), dtype=np.float64)


class Chi2(DistanceKernel):
    """K(x, z) = exp(−γ Σ (xₖ − zₖ)²/(xₖ + zₖ)), where 0/0 = 0. Undefined (NaN) below zero."""

    type: Literal["chi2"] = "chi2"
    gamma: Positive = 1

    def distances(self, X: Floats, Z: Floats) -> Floats:
        total = np.zeros((len(X), len(Z)))
        tiny = np.finfo(np.float64).tiny  # turns 0/0 into 0 and changes nothing else
        for x, z in zip(np.where(X < 0, np.nan, X).T, np.where(Z < 0, np.nan, Z).T, strict=True):
            term = np.subtract.outer(x, z)
            term *= term
            term /= np.add.outer(x + tiny, z)
            total += term
        return total
