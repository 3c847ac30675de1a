"""Kernels that see two points only through x·z."""

import math
from abc import abstractmethod
from typing import Literal

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.spec import NotNegative, Number, Positive
from svm_playground.svm.kernels.base import (
    Degree,
    GammaKernel,
    Kernel,
    squared_lengths,
    whole_power,
)
from svm_playground.svm.kernels.monomials import monomial_count, power_features


class DotProductKernel(Kernel):
    @abstractmethod
    def of_dot(self, dot: Floats) -> Floats:
        """K from x·z. May overwrite `dot`."""

    def __call__(self, X: Floats, Z: Floats) -> Floats:
        return self.of_dot(X @ Z.T)

    def diagonal(self, X: Floats) -> Floats:
        return self.of_dot(squared_lengths(X))


class Linear(DotProductKernel):
    """K(x, z) = x·z"""

    type: Literal["linear"] = "linear"

    def of_dot(self, dot: Floats) -> Floats:
        return dot

    @property
    def polynomial_degree(self) -> float:
        return 1

    def feature_count(self, d: int) -> float:
        return d

    def features(self, X: Floats) -> Floats:
        return X


class Polynomial(DotProductKernel):
    """K(x, z) = (γ x·z + c)ᵖ"""

    type: Literal["polynomial"] = "polynomial"
    degree: Degree = 2
    gamma: Positive = 1
    coef0: Number = 1

    def of_dot(self, dot: Floats) -> Floats:
        dot *= self.gamma
        dot += self.coef0
        return whole_power(dot, self.degree)

    @property
    def is_valid(self) -> bool:
        return self.coef0 >= 0

    @property
    def polynomial_degree(self) -> float:
        return self.degree

    def feature_count(self, d: int) -> float:
        return monomial_count(d + (self.coef0 > 0), self.degree) if self.is_valid else math.inf

    def features(self, X: Floats) -> Floats:
        # γ x·z + c is the dot product of (√c, √γ x) with (√c, √γ z).
        U = np.empty((1 + X.shape[1], len(X)))
        U[0], U[1:] = math.sqrt(self.coef0), math.sqrt(self.gamma) * X.T
        return power_features(U[0 if self.coef0 else 1 :].T, self.degree)


class Sigmoid(DotProductKernel, GammaKernel):
    """K(x, z) = tanh(γ x·z + c), which in general breaks Mercer's condition."""

    type: Literal["sigmoid"] = "sigmoid"
    coef0: Number = 0

    def of_dot(self, dot: Floats) -> Floats:
        dot *= self.known_gamma
        dot += self.coef0
        return np.tanh(dot, out=dot)

    @property
    def is_valid(self) -> bool:
        return False


class Constant(DotProductKernel):
    """K(x, z) = c"""

    type: Literal["constant"] = "constant"
    value: NotNegative

    def of_dot(self, dot: Floats) -> Floats:
        return np.full_like(dot, self.value)

    @property
    def polynomial_degree(self) -> float:
        return 0

    def feature_count(self, d: int) -> float:
        return 1

    def features(self, X: Floats) -> Floats:
        return np.full((len(X), 1), math.sqrt(self.value))
