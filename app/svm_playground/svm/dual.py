"""The SVM's dual as the solver's quadratic program.

    maximise   Q(α) = Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)
    subject to 0 ≤ αᵢ ≤ Cᵢ  and  Σαᵢyᵢ = 0

With βᵢ = αᵢyᵢ this is: minimise ½βᵀKβ − yᵀβ with Σβ = 0, and each βᵢ between 0 and yᵢCᵢ.
"""

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import ROUNDING, Dense, LowRank, Matrix, OnDemand
from svm_playground.qp.problem import Problem
from svm_playground.qp.solve import LOW_RANK
from svm_playground.svm.gauss_grid import GaussGrid
from svm_playground.svm.gram import KernelRows
from svm_playground.svm.kernels import Kernel, Linear, Rbf
from svm_playground.svm.scaling import centre_of
from svm_playground.svm.training import TrainingSet

# Up to this many rows the whole Gram matrix is cheap, and so is a look at its eigenvalues.
FEW_ROWS = 260


def dual_problem(training: TrainingSet, K: Matrix) -> Problem[Matrix]:
    """The QP on the rows that take part, given their Gram matrix."""
    y = training.y[training.rows]
    bound = y * training.C[training.rows]
    convex = training.kernel.is_valid or (isinstance(K, Dense) and _is_semidefinite(K.entries))
    return Problem(K, y, np.minimum(bound, 0), np.maximum(bound, 0), convex=convex)


def gram_matrix(kernel: Kernel, X: Floats, budget: Budget) -> Matrix:
    """K for these points, held in the cheapest form that is exact.

    Explicit features are centred. Since Σβ = 0, that changes g by a constant, which b absorbs.
    """
    if has_short_features(kernel, *X.shape):
        phi = kernel.features(X)
        centred = phi - centre_of(phi)
        # The points themselves are exact, but features computed from them are already rounded.
        return LowRank(centred, np.abs(centred) + (0 if phi is X else np.abs(phi)))
    if isinstance(kernel, Rbf) and GaussGrid.pays_off(kernel, X):
        return GaussGrid(kernel, X)
    against_all = KernelRows(kernel, X, budget)
    sizes = np.abs(kernel.diagonal(X))
    if not kernel.is_valid:  # its diagonal bounds nothing, so look at some rows as well
        sizes = np.maximum(sizes, np.abs(against_all(X[:: 1 + len(X) // 32])).max(axis=0))
    sizes *= kernel.roundings(X)
    if len(X) <= FEW_ROWS:
        return Dense(against_all(X), sizes)
    return OnDemand(
        block=lambda rows, columns: KernelRows(kernel, X[columns], budget)(X[rows]),
        whole_rows=lambda rows: against_all(X[rows]),
        sizes=sizes,
        budget=budget,
    )


def has_short_features(kernel: Kernel, n: int, d: int) -> bool:
    """Whether φ is worth writing out for n points with d coordinates."""
    count = kernel.feature_count(d)
    return isinstance(kernel, Linear) or (count <= LOW_RANK and n * count <= 10_000_000)


def _is_semidefinite(K: Floats) -> bool:
    if not np.isfinite(K).all():
        return False
    try:
        np.linalg.cholesky(K + ROUNDING * len(K) * np.abs(K).max() * np.eye(len(K)))
    except np.linalg.LinAlgError:
        return False
    return True
