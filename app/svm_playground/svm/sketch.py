"""A first guess at β, from a short feature map that nearly gives the kernel (Nyström's method).

With landmark points Z and K(Z, Z) = LLᵀ, the features L⁻¹K(Z, x) give K exactly on the landmarks,
and closely wherever the kernel is smooth. Like any guess, this one changes only the time taken.
"""

import math

import numpy as np
from scipy.linalg.lapack import dpstrf, dtrtri

from svm_playground.arrays import Floats, largest
from svm_playground.qp.budget import Budget
from svm_playground.qp.low_rank import LowRank
from svm_playground.qp.newton import newton
from svm_playground.svm.dual import FEW_ROWS, dual_problem, has_short_features
from svm_playground.svm.gram import kernel_values
from svm_playground.svm.training import TrainingSet

# How far one multiplier, times what the landmarks leave unexplained, may move g.
ALLOWED_ERROR = 0.01
ROUGH_TOLERANCE = 0.1


def sketched_guess(training: TrainingSet, budget: Budget) -> Floats | None:
    """None unless the kernel is so smooth that part of a small sample explains the rest of it."""
    kernel, n, d = training.kernel, len(training.rows), training.X.shape[1]
    if n <= FEW_ROWS or has_short_features(kernel, n, d):
        return None
    count = min(max(2 * math.isqrt(n), 64), 128)
    if training.is_hard_margin or not kernel.is_valid or 32 * count * n > budget.memory:
        return None
    X = training.X[training.rows]
    sample = X[np.random.default_rng(0).choice(n, count, replace=False)]
    K = kernel_values(kernel, sample, sample, budget)
    unexplained = max(ALLOWED_ERROR / largest(training.C), 1e-10 * largest(K.diagonal()))
    L, order, rank, _ = dpstrf(K, tol=unexplained, lower=1)
    if not 0 < rank <= 0.7 * count:
        return None
    inverse = np.tril(dtrtri(L[:rank, :rank], lower=1)[0])
    features = (inverse @ kernel_values(kernel, sample[order[:rank] - 1], X, budget)).T
    sketch = dual_problem(training, LowRank(features, np.abs(features)))
    return newton(sketch, sketch.at(np.zeros(n)), ROUGH_TOLERANCE, budget)[0].beta
