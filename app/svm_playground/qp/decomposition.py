"""Solve a large problem one working set at a time, holding the other rows still."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from svm_playground.messages import LimitError
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import Dense, Matrix
from svm_playground.qp.newton import newton
from svm_playground.qp.problem import Point, Problem
from svm_playground.qp.selection import WorkingSet
from svm_playground.qp.smo import smo_steps

SMO_BURST = 50
MOST_SETBACKS = 4


def decompose(
    problem: Problem[Matrix], start: Point, tolerance: float, budget: Budget
) -> tuple[Point, int]:
    """The best point found from `start`, and the number of steps taken."""
    point, steps = start, 0
    with suppress(LimitError):  # time can also run out while entries of K are being computed
        for reached, taken in _rounds(problem, start, tolerance, budget):
            point, steps = reached, steps + taken
    return point, steps


def _rounds(
    problem: Problem[Matrix], point: Point, tolerance: float, budget: Budget
) -> Iterator[tuple[Point, int]]:
    working = WorkingSet(problem, budget.memory)
    setbacks, drift, patience = 0, 0.0, 1.0
    while not (point.settles(tolerance) or setbacks > MOST_SETBACKS or budget.is_spent()):
        block = working.choose(point)
        rows = working.rows
        beta, e = point.beta[rows], point.e[rows]
        part = Problem(
            K=block,
            p=e + block.times(beta),
            lo=problem.lo[rows],
            hi=problem.hi[rows],
            total=float(beta.sum()),
            convex=problem.convex,
        )
        # There is no use in polishing a part while the rest of the problem is far off.
        rough = point.violation / 8 if working.leaves_violators_out else 0
        goal = max(rough, 0.9 * tolerance, 0.9 * point.rounding)
        solved, steps, needed_newton = _solve_part(
            part, Point.measure(part, beta, e), goal, patience, budget
        )
        gain = (solved.beta - beta) @ (e + solved.e - 2 * solved.b) / 2
        setbacks += not gain > 0 or (problem.convex and not solved.meets(goal))
        patience *= 0.5 if needed_newton and problem.convex else 1  # SMO will struggle again

        beta = point.beta.copy()
        beta[rows] = solved.beta
        beta = problem.nearest_feasible(beta)  # many small steps let Σβ drift
        change = beta - point.beta
        point = Point.measure(problem, beta, point.e - problem.K.times(change))
        drift += problem.K.rounding(change)
        if point.meets(tolerance) and drift > max(tolerance / 10, point.rounding):
            point, drift = problem.at(beta), 0.0  # the certificate must not rest on old rounding
        yield point, steps


def _solve_part(
    part: Problem[Dense], start: Point, goal: float, patience: float, budget: Budget
) -> tuple[Point, int, bool]:
    """SMO, until it has cost as much as Newton is expected to; then Newton."""
    beta, e, K = start.beta.copy(), start.e.copy(), part.K.entries
    run = smo_steps(K.__getitem__, K.diagonal().copy(), part.lo, part.hi, beta, e, goal)
    steps = 0
    while True:
        taken = len(list(islice(run, SMO_BURST)))
        steps += taken
        if taken < SMO_BURST or budget.is_spent():
            return Point.measure(part, beta, e), steps, False
        free = int(np.count_nonzero((part.lo < beta) & (beta < part.hi)))
        if steps > patience * _newton_in_smo_steps(len(beta), free):
            method = newton if part.convex else _newton_on_a_convex_bound
            point, taken = method(part, Point.measure(part, beta, e), goal, budget)
            return point, steps + taken, True


def _newton_in_smo_steps(rows: int, free: int) -> float:
    """What a few Newton steps cost, from measured microseconds for each method's step."""
    newton_step = 100 + rows**2 / 1200 + free**2 / 300 + free**3 / 120_000
    return 5 * newton_step / (5 + rows / 350)


def _newton_on_a_convex_bound(
    part: Problem[Dense], start: Point, goal: float, budget: Budget
) -> tuple[Point, int]:
    """Newton needs convexity, so give it the free rows with K's negative curvature filled in.

    That objective lies above the true one and touches it at `start`, so the true one falls too.
    """
    free = ((part.lo < start.beta) & (start.beta < part.hi)).nonzero()[0]
    if len(free) < 2 or start.is_lost_in_rounding:
        return start, 0
    K = part.K.block(free, free)
    K -= K.mean(axis=0)  # Σβ is fixed, so only the centred K has any effect
    K -= K.mean(axis=1, keepdims=True)
    K.flat[:: len(K) + 1] -= 1.001 * min(np.linalg.eigvalsh(K)[0], 0)
    beta, e = start.beta[free], start.e[free]
    bound = Problem(Dense(K), e + K @ beta, part.lo[free], part.hi[free], float(beta.sum()))
    solved, steps = newton(bound, Point.measure(bound, beta, e), goal, budget)
    beta = start.beta.copy()
    beta[free] = solved.beta
    return part.at(beta), steps
