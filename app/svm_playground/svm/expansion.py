"""A kernel expansion f(z) = Σ βᵢ K(xᵢ, z): the decision function without its bias."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.cores import in_batches
from svm_playground.qp.budget import UNLIMITED, Budget
from svm_playground.svm.dual import has_short_features
from svm_playground.svm.gram import KernelRows, cost_per_value
from svm_playground.svm.kernels import Kernel
from svm_playground.svm.scaling import centre_of


@dataclass(frozen=True)
class Expansion:
    kernel: Kernel
    X: Floats
    beta: Floats

    def __call__(self, Z: Floats, budget: Budget = UNLIMITED) -> Floats:
        """f at each row of Z; not finite where the kernel is undefined or overflows."""
        values = np.zeros(len(Z))
        if not (len(self.beta) and len(Z)):
            return values
        if (w := self.w) is None:

            def use(rows: slice, K: Floats) -> None:
                values[rows] = K @ self.beta

            KernelRows(self.kernel, self.X, budget).stream(Z, use)
        else:

            def work(rows: slice) -> None:
                budget.check()
                values[rows] = self.kernel.features(Z[rows]) @ w

            in_batches(work, len(Z), len(Z) * len(w))
        return values

    @cached_property
    def w(self) -> Floats | None:
        """Σ βᵢ φ(xᵢ), if φ is short enough to write down."""
        if not has_short_features(self.kernel, *self.X.shape):
            return None
        phi = self.kernel.features(self.X)
        if not len(phi) or abs(self.beta.sum()) > 1e-9 * np.abs(self.beta).sum():
            return np.asarray(self.beta @ phi)
        # With Σβ = 0 the features' common part cancels, so it is left out rather than rounded.
        return np.asarray(self.beta @ (phi - centre_of(phi)))

    @property
    def cost(self) -> int:
        """Roughly how many operations one value of f takes."""
        if self.w is not None:
            return 4 * len(self.w)
        return len(self.beta) * cost_per_value(self.kernel, len(self.X.T) + 10)
