"""Matrices of kernel values, made in batches that fit the processor's cache and can be stopped."""

from collections.abc import Iterator

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import BATCH
from svm_playground.svm.kernels import Kernel

# A fraction of a second, even for the slowest kernel.
OPERATIONS_PER_BATCH = 50_000_000


def cost_per_value(kernel: Kernel, d: int) -> int:
    """Roughly how many operations one K(x, z) takes."""
    return d * len(list(kernel.walk()))


class KernelRows:
    """K(x, Z) for any points x. Before each batch it gives up if the budget is spent."""

    def __init__(self, kernel: Kernel, Z: Floats, budget: Budget) -> None:
        self._against_Z, self._columns, self._budget = kernel.against(Z), len(Z), budget
        values = min(BATCH, OPERATIONS_PER_BATCH // cost_per_value(kernel, Z.shape[1]))
        self._batch = max(1, values // max(len(Z), 1))

    def batches(self, X: Floats) -> Iterator[tuple[slice, Floats]]:
        for start in range(0, len(X), self._batch):
            self._budget.check()
            rows = slice(start, start + self._batch)
            yield rows, self._against_Z(X[rows])

    def __call__(self, X: Floats) -> Floats:
        if len(X) <= self._batch:
            self._budget.check()
            return self._against_Z(X)
        K = np.empty((len(X), self._columns))
        for rows, values in self.batches(X):
            K[rows] = values
        return K


@np.errstate(all="ignore")
def kernel_values(kernel: Kernel, X: Floats, Z: Floats, budget: Budget) -> Floats:
    """K(x, z) for every pair; not finite where the kernel is undefined or overflows."""
    return KernelRows(kernel, Z, budget)(X)
