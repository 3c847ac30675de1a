"""Which rows to work on next, and the dense part of K that goes with them."""

import math

import numpy as np

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.qp.matrices import Dense, Matrix
from svm_playground.qp.problem import Point, Problem


class WorkingSet:
    """A set of rows with their block of K. A row that stays keeps its place and its entries."""

    def __init__(self, problem: Problem[Matrix], memory: int) -> None:
        self._problem = problem
        # The block, its factor, and SMO's curvatures together take about half of the memory.
        self._most_rows = max(math.isqrt(memory // 64), 16)
        self._random = np.random.default_rng(0)
        self._entries = np.empty((0, 0))
        self.rows: Indices = np.arange(0)
        self.leaves_violators_out = False

    def choose(self, point: Point) -> Dense:
        """Bring in the rows that matter at this point, and return the block of K."""
        K = self._problem.K
        if isinstance(K, Dense):
            self.rows = np.arange(len(point.beta))
            return K
        wanted = self._wanted(point)
        vacant = (~wanted[self.rows]).nonzero()[0]
        wanted[self.rows] = False
        newcomers = wanted.nonzero()[0]
        old_size = len(self.rows)
        size = old_size + max(len(newcomers) - len(vacant), 0)
        if size > len(self._entries):
            side = min(2 * size, self._most_rows, len(wanted))
            old, self._entries = self._entries, np.empty((side, side))
            self._entries[:old_size, :old_size] = old[:old_size, :old_size]
        places = np.concatenate([vacant, np.arange(old_size, size)])[: len(newcomers)]
        self.rows = np.resize(self.rows, size)
        self.rows[places] = newcomers
        entries = self._entries[:size, :size]
        entries[places] = fresh = K.block(newcomers, self.rows)
        entries[:, places] = fresh.T
        return Dense(entries)

    def _wanted(self, point: Point) -> Mask:
        """The free rows; and from each bound, rows that want to leave it or nearly do."""
        can_rise, can_fall = point.beta < self._problem.hi, point.beta > self._problem.lo
        wanted = can_rise & can_fall
        free = wanted.nonzero()[0]
        pull = point.e - (point.e[free].mean() if len(free) else point.b)
        quota = int(min(max(5 * math.sqrt(len(pull)), len(free) / 3), self._most_rows / 4)) // 2
        most_eager = 3 * quota // 4
        surplus = len(free) + 2 * quota + 2 - self._most_rows
        self.leaves_violators_out = surplus > 0
        if surplus > 0:
            wanted[_highest(free, -np.abs(pull[free]), surplus)] = False
        for may_move, urge in ((can_rise, pull), (can_fall, -pull)):
            on_bound = may_move & (can_rise != can_fall)
            eager, content = (
                (on_bound & (urge > 0)).nonzero()[0],
                (on_bound & (urge <= 0)).nonzero()[0],
            )
            self.leaves_violators_out |= len(eager) > most_eager
            # The worst offenders stand together and would all say the same, so draw lots.
            lots = self._random.random(len(eager)) ** 4
            eager = _highest(eager, urge[eager] * lots, most_eager)
            wanted[eager] = wanted[_highest(content, urge[content], quota - len(eager))] = True
            wanted[np.where(may_move, urge, -np.inf).argmax()] = True  # this ensures progress
        return wanted


def _highest(rows: Indices, score: Floats, count: int) -> Indices:
    return rows if len(rows) <= count else rows[np.argpartition(-score, count)[:count]]
