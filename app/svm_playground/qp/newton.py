"""Proximal Newton: guess which rows are free, solve for all of them at once, and guess again.

Each round adds ‖β − centre‖²/2σ to the objective. That rounds off the corner of the hinge loss:
for a decision function g = Ku + b, the best multipliers are simply

    β(g) = clip(centre + σ(p − g), lo, hi),

and the round is solved when u = β(g) and Σu = total. Newton's method finds that u. The next
round is centred on it, with a larger σ, so the added term fades away.
"""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import ROUNDING, Dense, LowRank
from svm_playground.qp.problem import Point, Problem

import os
GROWTH = float(os.environ.get("GROWTH",6))
WARM = float(os.environ.get("WARM",1))
COLD = float(os.environ.get("COLD",100))
ENOUGH = int(os.environ.get("ENOUGH",40))
MOST_ROUNDS = 60


def newton(
    problem: Problem[Dense | LowRank], start: Point, tolerance: float, budget: Budget
) -> tuple[Point, int]:
    """The best point found from `start`, and the number of Newton steps taken."""
    scale = max(problem.K.largest, 1e-200)
    largest_sigma = 1 / (ROUNDING * scale * math.sqrt(len(start.beta)))
    sigma = min(_first_sigma(problem, start, scale), largest_sigma)
    best, steps = start, 0
    iterate = _Iterate(start.beta, start.b, start.e - start.b)
    for _ in range(MOST_ROUNDS):
        if best.settles(tolerance) or budget.is_spent():
            break
        try:
            iterate, taken = _solve_round(problem, iterate, sigma, budget)
        except np.linalg.LinAlgError:
            sigma = largest_sigma = sigma / GROWTH
            continue
        steps += taken
        best = problem.at(problem.nearest_feasible(iterate.u))
        iterate = _Iterate(best.beta, iterate.b, best.e - iterate.b)
        sigma = min(sigma * GROWTH, largest_sigma)
    return best, steps


@dataclass(frozen=True)
class _Iterate:
    u: Floats
    b: float
    #: p − g
    shortfall: Floats


def _first_sigma(problem: Problem[Dense | LowRank], start: Point, scale: float) -> float:
    """Small enough that the first round sees every row that may have to move as free."""
    width = float((problem.hi - problem.lo).max())
    reach = min(width, max(COLD / scale, float(np.abs(start.beta).max())))
    return reach / min(2.0, WARM*start.violation) if start.violation else reach


def _solve_round(
    problem: Problem[Dense | LowRank], start: _Iterate, sigma: float, budget: Budget
) -> tuple[_Iterate, int]:
    K, lo, hi = problem.K, problem.lo, problem.hi
    u, b = start.u, start.b
    unclipped = start.u + sigma * start.shortfall
    beta = np.minimum(np.maximum(unclipped, lo), hi)
    for step in range(1, ENOUGH):
        is_free = beta == unclipped
        du, db = _direction(problem, u, beta, is_free.nonzero()[0], sigma)
        K_du = K.times(du)
        shift = sigma * (K_du + db)
        at_full_step = unclipped - shift
        beta_at_full_step = np.minimum(np.maximum(at_full_step, lo), hi)
        predicted = np.where(is_free, at_full_step, beta)
        if (beta_at_full_step == predicted).all() and (is_free.any() or db == 0):
            return _Iterate(np.where(is_free, u + du, beta), b + db, u), step
        offset = float(K_du @ u) + problem.total * db
        t, unclipped, beta = _line_search(
            problem, unclipped, beta, shift, sigma * offset, sigma * float(K_du @ du)
        )
        u, b = u + t * du, b + t * db
        if t == 0 or budget.is_spent():
            break
    return _Iterate(beta, b, u), step


def _direction(problem, u, beta, free, sigma):
    """The Newton step (du, db): rows on a bound go to it, and the free rows F answer by

    (K_FF + I/σ) δ + db = −(K(β − u))_F  and  Σδ = total − Σβ.
    """
    du = beta - u
    missing = problem.total - float(beta.sum())
    if not len(free):
        if abs(missing) <= ROUNDING * np.abs(beta).sum():
            return du, 0.0
        return np.zeros_like(du), -missing / sigma
    rhs = np.ones((2, len(free)))
    rhs[0] = problem.K.times(du)[free]
    pull, ones = problem.K.ridge_solve(free, sigma, rhs.T).T
    db = -(missing + pull.sum()) / ones.sum()
    du[free] -= pull + db * ones
    return du, db


def _line_search(problem, unclipped, beta, shift, offset, curvature):
    """The t at which slope(t) = offset + t·curvature − shift·β(t), which only rises, is about 0."""
    first_slope = offset - float(shift @ beta)
    if not first_slope < 0:
        return 0.0, unclipped, beta
    below, above, t = 0.0, math.inf, 1.0
    squared = shift * shift
    for _ in range(60):
        moved = unclipped - t * shift
        beta = np.minimum(np.maximum(moved, problem.lo), problem.hi)
        slope = offset + t * curvature - float(shift @ beta)
        if abs(slope) <= -0.1 * first_slope:
            break
        below, above = (t, above) if slope < 0 else (below, t)
        rise = curvature + float(squared @ (beta == moved))
        guess = t - slope / rise if rise > 0 else math.inf
        t = guess if below < guess < above else min((below + above) / 2, 4 * t)
    return t, moved, beta
