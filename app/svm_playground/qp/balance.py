"""The linear system of a Newton step: (K + diag(ridge))δ + b = residual and Σδ = missing."""

import math

import numpy as np
from scipy.linalg.blas import daxpy

from svm_playground.arrays import Floats, Indices
from svm_playground.qp.matrices import Factorable

# Up to this many rows, a factorization is always quick.
QUICKLY_FACTORED = 400


class Balancer:
    """Solves the systems of successive steps on one K.

    The first steps have many rows but a large ridge, which suits conjugate gradients. Once those
    cost about as much as a Cholesky factorization, that takes over.
    """

    def __init__(self, K: Factorable) -> None:
        self._K = K
        self._iteration_pays = True
        self._roughness = 0.1

    def take_more_care(self) -> None:
        """For when a step went badly, as a rough answer may be to blame."""
        self._roughness /= 10

    def solve(
        self, rows: Indices, ridge: Floats, residual: Floats, missing: float
    ) -> tuple[Floats, float]:
        """δ and b, on these rows."""
        K = self._K
        if (
            len(rows) > QUICKLY_FACTORED
            and self._iteration_pays
            and (most := K.products_per_solve(len(rows)))
        ):
            delta, b, steps = _by_conjugate_gradients(
                K, rows, ridge, residual, missing, most, self._roughness
            )
            self._iteration_pays = steps < 0.7 * most
            if steps < most:
                return delta, b
        return _by_cholesky(K, rows, ridge, residual, missing)


def _by_cholesky(
    K: Factorable, rows: Indices, ridge: Floats, residual: Floats, missing: float
) -> tuple[Floats, float]:
    """δ is the answer to the residual, less b times the answer to a column of ones."""
    sides = np.empty((2, len(rows)))
    sides[0], sides[1] = residual, 1
    solved = K.ridge_solve(rows, ridge, sides)
    pull, unit = solved.dot(sides[1]).tolist()
    if not (unit > 0 and math.isfinite(pull)):
        raise np.linalg.LinAlgError("rounding swamped the equality constraint")
    b = (pull - missing) / unit
    return solved[0] - b * solved[1], b


def _by_conjugate_gradients(
    K: Factorable,
    rows: Indices,
    ridge: Floats,
    residual: Floats,
    missing: float,
    most_steps: int,
    roughness: float,
) -> tuple[Floats, float, int]:
    """δ, b and the steps taken. A rough δ will do, as the next Newton step corrects it."""
    times, n = K.among(rows), len(rows)
    scaling = 1 / (K.largest_entry + ridge)
    share = scaling / scaling.sum()
    delta, b = missing * share, 0.0
    error = residual - times(delta) - ridge * delta
    direction, size, first = np.zeros(n), 1.0, 0.0
    for step in range(most_steps):
        # b takes up the error's common part, so no direction changes Σδ.
        common = float(share.dot(error))
        error -= common
        b += common
        # The step aims to leave the residual ridge·δ, so the error must be small beside that.
        squared, aim = float(error.dot(error)), ridge * delta
        first = first or squared
        if squared <= max(roughness**2 * min(first, 4 * aim.dot(aim)), 1e-12 * first):
            return delta, b, step
        scaled = scaling * error
        size, old_size = scaled.dot(error), size
        direction = daxpy(direction, scaled, n, size / old_size)
        bend = times(direction) + ridge * direction
        length = size / direction.dot(bend)
        daxpy(direction, delta, n, length)
        daxpy(bend, error, n, -length)
    return delta, b, most_steps
