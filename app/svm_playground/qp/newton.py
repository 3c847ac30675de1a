"""Proximal Newton: guess which rows are free, solve for all of them at once, and guess again.

Each round adds ‖β − centre‖²/2σ to the objective. That rounds off the corner of the hinge loss:
for a decision function g = Ku + b, the best multipliers are simply

    β(g) = clip(centre + σ(p − g), lo, hi),

and the round is solved when u = β(g) and Σu = total. Newton's method finds that u, with a line
search on the smoothed primal. The next round is centred on it and has a larger σ, so the added
term fades away.
"""

import math

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import ROUNDING, Dense, LowRank
from svm_playground.qp.problem import Point, Problem

GROWTH = 5
MOST_ROUNDS = 80
MOST_STEPS_IN_A_ROUND = 80
MOST_FAILED_ROUNDS = 8

Factorable = Problem[Dense | LowRank]


def newton(
    problem: Factorable, start: Point, tolerance: float, budget: Budget
) -> tuple[Point, int]:
    """The best point found from `start`, and the number of Newton steps taken."""
    scale = max(problem.K.largest, 1e-200)
    # Beyond this, adding I/σ no longer keeps a rounded K positive definite.
    largest_sigma = 1 / (ROUNDING * scale * math.sqrt(len(start.beta)))
    sigma = min(_first_sigma(problem, start, scale), largest_sigma)
    point, steps, failures = start, 0, 0
    for _ in range(MOST_ROUNDS):
        if point.settles(tolerance) or failures > MOST_FAILED_ROUNDS or budget.is_spent():
            break
        beta, taken = _solve_round(problem, point, sigma, budget)
        steps += taken
        if beta is None:
            sigma, failures = sigma / GROWTH**2, failures + 1
        else:
            point = problem.at(problem.nearest_feasible(beta))
            sigma = min(sigma * GROWTH, largest_sigma)
    return point, steps


def _first_sigma(problem: Factorable, start: Point, scale: float) -> float:
    """Such that σ·(p − g) is about as far as a multiplier may have to move."""
    width = float((problem.hi - problem.lo).max())
    reach = min(width, max(100 / scale, float(np.abs(start.beta).max())))
    return reach / min(2.0, max(2 * start.violation, 1e-30))


def _solve_round(
    problem: Factorable, centre: Point, sigma: float, budget: Budget
) -> tuple[Floats | None, int]:
    """The round's solution, or None if rounding or the budget stopped it; and the steps taken."""
    K, lo, hi = problem.K, problem.lo, problem.hi
    u, step = centre.beta, 0
    unclipped = u + sigma * (centre.e - centre.b)
    try:
        # The rows that were free are the best guess at those that will be.
        if len(free := ((lo < u) & (u < hi)).nonzero()[0]):
            du = np.zeros(len(u))
            du[free], db = _balance(problem, free, sigma, centre.e[free] - centre.b, 0.0)
            u, unclipped = u + du, unclipped - sigma * (K.times(du) + db)
        beta = np.minimum(np.maximum(unclipped, lo), hi)
        for step in range(1, MOST_STEPS_IN_A_ROUND):
            is_free = beta == unclipped
            free, du = is_free.nonzero()[0], beta - u
            missing = problem.total - float(beta.sum())
            if len(free):
                delta, db = _balance(problem, free, sigma, -K.times(du)[free], missing)
                du[free] += delta
            elif abs(missing) > ROUNDING * np.abs(beta).sum():
                du, db = np.zeros(len(u)), -missing / sigma  # only b can bring a row in
            else:
                db = 0.0
            K_du = K.times(du)
            shift = sigma * (K_du + db)
            moved = unclipped - shift
            reached = np.minimum(np.maximum(moved, lo), hi)
            if (len(free) or not db) and (reached == np.where(is_free, moved, beta)).all():
                return np.where(is_free, u + du, beta), step
            slope = sigma * (float(K_du @ (u - beta)) + db * missing)
            if not slope < 0 or budget.is_spent():
                break
            curvature = sigma * float(K_du @ du)
            t, unclipped, beta = _line_search(
                problem, unclipped, beta, reached, shift, slope, curvature
            )
            u = u + t * du
    except np.linalg.LinAlgError:
        pass
    return None, step


def _balance(
    problem: Factorable, free: Indices, sigma: float, residual: Floats, missing: float
) -> tuple[Floats, float]:
    """The δ and db with (K_FF + I/σ)δ + db = residual and Σδ = missing, on the free rows F."""
    sides = np.ones((2, len(free)))
    sides[0] = residual
    solved = problem.K.ridge_solve(free, sigma, sides.T)
    pull, unit = solved.sum(axis=0).tolist()
    if not unit > 0:
        raise np.linalg.LinAlgError("rounding swamped the equality constraint")
    db = (pull - missing) / unit
    return solved @ (1.0, -db), db


def _line_search(
    problem: Factorable,
    unclipped: Floats,
    start: Floats,
    beta: Floats,
    shift: Floats,
    first_slope: float,
    curvature: float,
) -> tuple[float, Floats, Floats]:
    """A step length t at which the slope has nearly vanished, with the unclipped β and β there.

    slope(t) = slope(0) + t·curvature − shift·(β(t) − β(0)) is piecewise linear and only rises.
    `start` and `beta` are β(0) and β(1).
    """
    below, above, t = 0.0, math.inf, 1.0
    squared = shift * shift
    moved = unclipped - shift
    for _ in range(60):
        slope = first_slope + t * curvature - float(shift @ (beta - start))
        if abs(slope) <= -0.1 * first_slope:
            break
        below, above = (t, above) if slope < 0 else (below, t)
        rise = curvature + float(squared @ (beta == moved))
        guess = t - slope / rise if rise > 0 else math.inf
        t = guess if below < guess < above else min((below + above) / 2, 4 * t)
        moved = unclipped - t * shift
        beta = np.minimum(np.maximum(moved, problem.lo), problem.hi)
    return t, moved, beta
