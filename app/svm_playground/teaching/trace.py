"""The solver's own SMO steps, recorded one by one from α = 0."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np
from pydantic import Field

from svm_playground.arrays import Floats
from svm_playground.messages import InputError
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import rounding_of_product
from svm_playground.qp.problem import WORST_ROUNDING
from svm_playground.qp.smo import UnboundedError, smo_steps
from svm_playground.spec import Reply, Vector
from svm_playground.svm.kernels import Kernel, Linear
from svm_playground.svm.model import Extent, Model
from svm_playground.svm.scaling import centre_of
from svm_playground.svm.training import TrainingSet

Ending = Literal["converged", "truncated", "unbounded", "ill_conditioned"]


class Step(Reply):
    pair: tuple[int, int] = Field(description="The row whose αy rose, and the one whose αy fell.")
    alpha: tuple[float, float] = Field(description="The pair's new multipliers.")
    bias: float = Field(description="The model's b, so after standardizing.")
    dual: float
    kkt_violation: float


class Trace(Reply):
    steps: list[Step]
    truncated: bool = Field(description="Whether `max_steps` or the time ran out first.")
    ending: Ending
    bounds: Vector | None = Field(description="Each row's weighted C; null under a hard margin.")
    model: Model = Field(
        description="After the last step. With an earlier step's α and b, it draws that step."
    )


@np.errstate(all="ignore")
def trace(training: TrainingSet, tolerance: float, max_steps: int, budget: Budget) -> Trace:
    rows, kernel = training.rows, training.kernel
    X, y = training.X[rows], training.y[rows]
    # Moving the origin to the centre changes no step of a linear SVM, and spares it the rounding.
    centre = centre_of(X) if isinstance(kernel, Linear) else np.zeros(X.shape[1])
    X = X - centre
    bias_shift, diagonal = X @ centre, kernel.diagonal(X)
    if not np.abs(diagonal).max() < 1e280:
        raise InputError("kernel_overflow", ("kernel",))
    bound = y * training.C[rows]
    lo, hi = np.minimum(bound, 0), np.maximum(bound, 0)
    beta, e = np.zeros(len(y)), y.copy()

    steps: list[Step] = []
    recorded = beta.copy()
    ending: Ending = "converged"
    try:
        row = _rows_of(kernel, X, budget.memory)
        for i, j in smo_steps(row, kernel.diagonal(X), lo, hi, beta, e, tolerance):
            if len(steps) == max_steps or (len(steps) % 32 == 31 and budget.is_spent()):
                ending = "truncated"
                break
            top, bottom = (
                np.where(beta < hi, e, -np.inf).max(),
                np.where(beta > lo, e, np.inf).min(),
            )
            bias = (top + bottom) / 2 - beta @ bias_shift
            dual = beta @ (y + e) / 2  # Q = yᵀβ − ½βᵀKβ, and Kβ = y − e
            rounding = rounding_of_product(diagonal, beta)
            if not (rounding <= WORST_ROUNDING and np.isfinite(bias + dual)):
                ending = "ill_conditioned"
                break
            recorded[i], recorded[j] = beta[i], beta[j]
            pair, alpha = (rows.item(i), rows.item(j)), (abs(beta.item(i)), abs(beta.item(j)))
            violation = max(top - bottom, 0.0)
            steps.append(
                Step(pair=pair, alpha=alpha, bias=bias, dual=dual, kkt_violation=violation)
            )
            if violation <= rounding:
                break
    except UnboundedError:
        ending = "unbounded"

    support = recorded.nonzero()[0]
    model = Model(
        version=1,
        kernel=kernel,
        standardize=training.scaling,
        support_vectors=training.raw[rows[support]],
        coefficients=recorded[support],
        bias=steps[-1].bias if steps else 0.0,
        extent=Extent.of(training.raw[rows]),
    )
    bounds = None if training.is_hard_margin else training.C
    truncated = ending == "truncated"
    return Trace(steps=steps, truncated=truncated, ending=ending, bounds=bounds, model=model)


def _rows_of(kernel: Kernel, X: Floats, memory: int) -> Callable[[int], Floats]:
    @lru_cache(maxsize=memory // (32 * len(X)))
    def row(i: int) -> Floats:
        return kernel(X[i : i + 1], X).ravel()

    return row
