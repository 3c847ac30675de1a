"""Sequential minimal optimisation: improve the worst pair of rows, again and again."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from scipy.linalg.blas import daxpy

from svm_playground.arrays import Floats


class UnboundedError(ArithmeticError):
    """The objective falls for ever along a feasible ray."""


def smo_steps(
    row: Callable[[int], Floats], lo: Floats, hi: Floats, beta: Floats, e: Floats, tolerance: float
) -> Iterator[tuple[int, int]]:
    """Update `beta` and its residual `e` in place, yielding each pair (i, j) once it has moved.

    Row i can rise and has the largest e; row j can fall and has the smallest. Along βᵢ + t,
    βⱼ − t the objective is a parabola, lowest at t = (eᵢ − eⱼ) / (Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ); the step
    goes there, or as far as the box allows. `row(i)` is row i of K.
    """
    n = len(beta)
    # Adding ±∞ hides the rows that cannot move, with no branching inside numpy's loops.
    hide_at_top = np.where(beta < hi, 0.0, -np.inf)
    hide_at_bottom = np.where(beta > lo, 0.0, np.inf)
    can_rise, can_fall = np.empty(n), np.empty(n)
    # Python floats are several times quicker than numpy's scalars.
    floor, ceiling, value = lo.tolist(), hi.tolist(), beta.tolist()
    while True:
        i = int(np.add(e, hide_at_top, can_rise).argmax())
        j = int(np.add(e, hide_at_bottom, can_fall).argmin())
        violation = can_rise.item(i) - can_fall.item(j)
        if not violation > tolerance:
            return
        K_i, K_j = row(i), row(j)
        curvature = K_i.item(i) + K_j.item(j) - 2 * K_i.item(j)
        room_i, room_j = ceiling[i] - value[i], value[j] - floor[j]
        t = min(violation / curvature if curvature > 0 else math.inf, room_i, room_j)
        if t == math.inf:
            raise UnboundedError
        beta[i] = value[i] = ceiling[i] if t == room_i else value[i] + t
        beta[j] = value[j] = floor[j] if t == room_j else value[j] - t
        hide_at_bottom[i] = hide_at_top[j] = 0.0
        if t == room_i:
            hide_at_top[i] = -math.inf
        if t == room_j:
            hide_at_bottom[j] = math.inf
        daxpy(K_i, e, n, -t)
        daxpy(K_j, e, n, t)
        yield i, j
