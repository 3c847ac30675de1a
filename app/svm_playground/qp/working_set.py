"""Working sets: solve a small dense part of the problem at a time, holding the other rows still."""

import math
import os
from itertools import islice

import numpy as np

from svm_playground.arrays import Indices
from svm_playground.qp.budget import Budget
from svm_playground.qp.matrices import Dense, Matrix
from svm_playground.qp.newton import newton
from svm_playground.qp.problem import Point, Problem
from svm_playground.qp.smo import UnboundedError, smo_steps

NEWCOMERS = int(os.environ.get("Q",200))
NS = float(os.environ.get("NS",15))
FORCE = float(os.environ.get("FORCE",.1))
GROW = float(os.environ.get("GROW",.5))
TRACE = os.environ.get("TRACE")
import time

def working_sets(
    problem: Problem[Matrix], start: Point, tolerance: float, budget: Budget
) -> tuple[Point, int]:
    point, steps = start, 0
    most_rows = math.isqrt(budget.memory // 32)
    while not (point.settles(tolerance) or budget.is_spent()):
        t0=time.perf_counter()
        rows = _choose_rows(problem, point, most_rows)
        block, beta = Dense(problem.K.block(rows)), point.beta[rows]
        part = Problem(block, point.e[rows] + block.times(beta), problem.lo[rows], problem.hi[rows], float(beta.sum()), problem.convex)
        v = point.violation
        goal = tolerance/2 if len(rows) == len(point.beta) else max(tolerance/2, min(FORCE * v, v * v))
        t1=time.perf_counter()
        solved, taken = _solve_part(part, Point.measure(part, beta, point.e[rows]), goal, budget)
        t2=time.perf_counter()
        steps += taken
        new = point.beta.copy()
        new[rows] = solved.beta
        if (new==point.beta).all(): break
        point = Point.measure(problem, new, point.e - problem.K.times(new - point.beta))
        if TRACE: print(len(rows),'free',((new>problem.lo)&(new<problem.hi)).sum(),'sv',(new!=0).sum(),'steps',taken,'viol %.2g'%point.violation,'ms %.1f %.1f %.1f'%((t1-t0)*1e3,(t2-t1)*1e3,(time.perf_counter()-t2)*1e3))
    return point, steps


def _choose_rows(problem, point, most_rows) -> Indices:
    n = len(point.beta)
    can_rise, can_fall = point.beta < problem.hi, point.beta > problem.lo
    is_free = can_rise & can_fall
    free = int(is_free.sum())
    size = min(free + max(NEWCOMERS, int(free*GROW)), most_rows)
    if size*1.3 >= n:
        return np.arange(n)
    chosen = is_free.copy()
    half = (size - free)//2
    for side, e in ((can_rise, -point.e), (can_fall, point.e)):
        rows = (side & ~is_free).nonzero()[0]
        if len(rows) > half:
            rows = rows[np.argpartition(e[rows], half)[:half]]
        chosen[rows] = True
    return chosen.nonzero()[0]


def _solve_part(part, start, goal, budget):
    beta, e = start.beta.copy(), start.e.copy()
    run = smo_steps(part.K.entries.__getitem__, part.lo, part.hi, beta, e, max(goal, start.rounding))
    steps = 0; m = len(beta)
    while True:
        taken = len(list(islice(run, 100)))
        steps += taken
        point = Point.measure(part, beta, e)
        if taken < 100 or point.settles(goal) or budget.is_spent():
            return point, steps
        free = int(((beta > part.lo) & (beta < part.hi)).sum())
        if part.convex and steps * (3 + m/600) > NS * (60 + m*m/2500 + free**2/300 + free**3 / 120000):
            point, taken = newton(part, point, goal, budget)
            if TRACE: print('   smo',steps,'free',free,'newton',taken)
            return point, steps + taken
