"""The quadratic program, and how to tell whether a point solves it.

    minimise   ½βᵀKβ − pᵀβ
    subject to lo ≤ β ≤ hi  and  Σβ = total

Everything is phrased in the residual e = p − Kβ, the direction of steepest descent. Moving
weight from row j to row i keeps Σβ and gains eᵢ − eⱼ, so β is optimal when no row that can
rise has a larger e than a row that can fall.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from svm_playground.arrays import Floats, Mask, largest, smallest
from svm_playground.qp.matrices import ROUNDING, Matrix

# Past this much rounding in e, no answer is worth certifying.
WORST_ROUNDING = 1e-3

M_co = TypeVar("M_co", bound=Matrix, covariant=True)


@dataclass(frozen=True)
class Problem(Generic[M_co]):
    K: M_co
    p: Floats
    lo: Floats
    hi: Floats
    total: float = 0.0
    convex: bool = True

    @cached_property
    def ones(self) -> Floats:
        """A dot product with these is the quickest way to add up a short vector."""
        return np.ones(len(self.p))

    def at(self, beta: Floats) -> "Point":
        """β, measured afresh."""
        return Point.measure(self, beta, self.p - self.K.times(beta))

    def is_free(self, beta: Floats) -> Mask:
        return (self.lo < beta) & (beta < self.hi)

    def pull(self, point: "Point") -> Floats:
        """e − b, with the b that the free rows agree on. One bad row barely moves it."""
        free = point.e[self.is_free(point.beta)]
        return point.e - (free.sum() / len(free) if len(free) else point.b)

    def clip(self, beta: Floats) -> Floats:
        return np.minimum(np.maximum(beta, self.lo), self.hi)  # quicker than np.clip

    def nearest_feasible(self, guess: Floats) -> Floats:
        """A feasible β near `guess`, moving free rows first so that rows on a bound stay there."""
        beta = self.clip(guess)
        excess = float(beta.dot(self.ones)) - self.total
        if abs(excess) <= ROUNDING / 4 * np.abs(beta).dot(self.ones):
            return beta
        limit = self.lo if excess > 0 else self.hi
        room = np.minimum(np.abs(limit - beta), abs(excess))
        is_free = self.is_free(beta)
        if room[is_free].sum() >= abs(excess):
            beta[is_free] -= excess * room[is_free] / room[is_free].sum()
        else:
            order = np.argsort(np.where(is_free, 0, np.where(beta != 0, 1, 2)), kind="stable")
            still_to_move = abs(excess) - (np.cumsum(room[order]) - room[order])
            beta[order] -= np.sign(excess) * still_to_move.clip(0, room[order])
        return self.clip(beta)


@dataclass(frozen=True)
class Point:
    """A feasible β with the evidence of how good it is."""

    beta: Floats
    e: Floats
    #: max e over the rows that can rise, minus min e over those that can fall, or 0.
    violation: float
    #: The multiplier b of Σβ = total: the midpoint of those two, and so of its optimal interval.
    b: float
    #: How far rounding may have moved e. A smaller violation cannot be told from 0.
    rounding: float

    @staticmethod
    def measure(problem: Problem[Matrix], beta: Floats, e: Floats) -> "Point":
        top = largest(np.where(beta < problem.hi, e, -np.inf))
        bottom = smallest(np.where(beta > problem.lo, e, np.inf))
        ends = [end for end in (top, bottom) if abs(end) != np.inf] or [0.0]
        b = sum(ends) / len(ends)
        return Point(beta, e, max(top - bottom, 0.0), b, problem.K.rounding(beta))

    def gain_over(self, other: "Point") -> float:
        """How much lower the objective is here."""
        return float((self.beta - other.beta).dot(self.e + other.e - 2 * self.b)) / 2

    @property
    def is_lost_in_rounding(self) -> bool:
        return not self.rounding <= WORST_ROUNDING  # NaN is lost too

    def meets(self, tolerance: float) -> bool:
        return self.violation <= max(tolerance, self.rounding) and not self.is_lost_in_rounding

    def settles(self, tolerance: float) -> bool:
        """Whether more work is pointless, for better or for worse."""
        return self.is_lost_in_rounding or self.meets(tolerance)
