"""A whole matrix of kernel values, made in batches so that the work can be stopped."""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.qp.budget import Budget
from svm_playground.svm.expansion import BATCH
from svm_playground.svm.kernels import Kernel

# A fraction of a second, even for the slowest kernel.
OPERATIONS_PER_BATCH = 50_000_000


def cost_per_value(kernel: Kernel, d: int) -> int:
    """Roughly how many operations one K(x, z) takes."""
    return d * len(list(kernel.walk()))


@np.errstate(all="ignore")
def kernel_values(kernel: Kernel, X: Floats, Z: Floats, budget: Budget) -> Floats:
    """K(x, z) for every pair; not finite where the kernel is undefined or overflows."""
    K = np.empty((len(X), len(Z)))
    if not K.size:
        return K
    values = min(BATCH, OPERATIONS_PER_BATCH // cost_per_value(kernel, X.shape[1]))
    batch, against_Z = max(1, values // len(Z)), kernel.against(Z)
    for start in range(0, len(X), batch):
        budget.check()
        K[start : start + batch] = against_Z(X[start : start + batch])
    return K
