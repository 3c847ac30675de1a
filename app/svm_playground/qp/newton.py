"""Proximal Newton: guess which rows are free, solve for all of them at once, and guess again.

Each round adds ‖β − centre‖²/2σ to the objective. That rounds off the corner of the hinge loss:
for a decision function g = Ku + b, the best multipliers are simply

    β(g) = clip(centre + σ(p − g), lo, hi),

and the round is solved when u = β(g) and Σu = total. Newton's method finds that u, with a line
search on the smoothed primal. The next round is centred on it and has a larger σ, so the added
term fades away.
"""

import math
from contextlib import suppress

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import ROUNDING, Dense, LowRank
from svm_playground.qp.problem import Point, Problem

GROWTH = 6  # of σ, from round to round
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
    return max(reach, 1e-250) / min(2.0, max(2 * start.violation, 1e-30))


def _solve_round(
    problem: Factorable, centre: Point, sigma: float, budget: Budget
) -> tuple[Floats | None, int]:
    """The round's solution, or None if rounding or the budget stopped it; and the steps taken."""
    K, u, step = problem.K, centre.beta, 1
    unclipped = u + sigma * (centre.e - centre.b)
    with suppress(np.linalg.LinAlgError):
        # The first guess is that the rows which were free stay free.
        is_free = (problem.lo < u) & (u < problem.hi)
        if len(free := is_free.nonzero()[0]):
            du = np.zeros(len(u))
            du[free], db = _balance(problem, free, sigma, centre.e[free] - centre.b, 0.0)
            u, unclipped = u + du, unclipped - sigma * (K.times(du) + db)
        beta = problem.clip(unclipped)
        if len(free) and (beta == np.where(is_free, unclipped, u)).all():
            return u, step

        for step in range(2, MOST_STEPS_IN_A_ROUND):
            is_free = beta == unclipped
            missing = problem.total - float(beta.sum())
            du, db = _direction(problem, u, beta, is_free.nonzero()[0], sigma, missing)
            K_du = K.times(du)
            shift = sigma * (K_du + db)
            moved = unclipped - shift
            reached = problem.clip(moved)
            if (reached == np.where(is_free, moved, beta)).all() and (not db or is_free.any()):
                return np.where(is_free, u + du, beta), step  # the guess was right
            slope = sigma * (float(K_du @ (u - beta)) + db * missing)
            if not slope < 0 or budget.is_spent():
                break
            curvature = sigma * float(K_du @ du)
            t, unclipped, beta = _line_search(
                problem, unclipped, beta, reached, shift, slope, curvature
            )
            u = u + t * du
    return None, step


def _direction(
    problem: Factorable, u: Floats, beta: Floats, free: Indices, sigma: float, missing: float
) -> tuple[Floats, float]:
    """The Newton step in u and b: u goes to β(g), and the free rows make up for what that does."""
    du = beta - u
    if len(free):
        delta, db = _balance(problem, free, sigma, -problem.K.times(du)[free], missing)
        du[free] += delta
        return du, db
    if abs(missing) > ROUNDING * np.abs(beta).sum():
        return np.zeros(len(u)), -missing / sigma  # only moving b can free a row
    return du, 0.0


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
        beta = problem.clip(moved)
    return t, moved, beta
