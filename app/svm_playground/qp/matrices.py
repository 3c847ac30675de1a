"""Three ways to hold the symmetric matrix K, and the little that the solver asks of them.

Where a matrix takes `sizes`, they bound its entries: |Kᵢⱼ| ≤ √(sizeᵢ · sizeⱼ). For a positive
semidefinite K the diagonal does.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.linalg import cho_solve
from scipy.linalg.blas import daxpy
from scipy.linalg.lapack import dposv

from svm_playground.arrays import Floats, Indices, Mask
from svm_playground.qp.budget import Budget

# A few roundings of a double: what one product and its share of a sum can be off by.
ROUNDING = 4 * float(np.finfo(np.float64).eps)
# Entries are computed this many at a time, so that they stay in the processor's cache.
BATCH = 400_000


class Matrix(Protocol):
    def times(self, v: Floats) -> Floats:
        """Kv."""

    def block(self, rows: Indices, columns: Indices) -> Floats:
        """K[rows, columns]."""

    def rounding(self, v: Floats) -> float:
        """How far rounding may move an entry of Kv."""


class Dense:
    """Every entry, for a few thousand rows at most."""

    def __init__(self, entries: Floats, sizes: Floats | None = None) -> None:
        self.entries = entries
        self._sizes = entries.diagonal() if sizes is None else sizes

    @cached_property
    def largest(self) -> float:
        """The largest entry, if K is positive semidefinite."""
        return float(self.entries.diagonal().max())

    def times(self, v: Floats) -> Floats:
        if len(v) > 200 and 3 * len(rows := v.nonzero()[0]) < len(v):
            return np.asarray(v[rows] @ self.entries[rows])
        return np.asarray(self.entries @ v)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self.entries[rows].take(columns, 1)

    def rounding(self, v: Floats) -> float:
        return rounding_of_product(self._sizes, v)

    def ridge_solve(self, rows: Indices, sigma: float, rhs: Floats) -> Floats:
        """X with (K[rows, rows] + I/σ) X = rhs."""
        return _solve_shifted(self.block(rows, rows), 1 / sigma, rhs)


class LowRank:
    """K = GGᵀ for a tall G. `magnitude` bounds |G| as it was before any cancellation in it."""

    def __init__(self, factor: Floats, magnitude: Floats) -> None:
        self.G = np.asfortranarray(factor)
        self.rank = factor.shape[1]
        self._magnitude = magnitude
        self._column_reach = np.abs(self.G).max(axis=0)
        self._column_magnitude = magnitude.max(axis=0)
        self.largest = float(np.einsum("ij,ij->i", self.G, self.G).max())

    def times(self, v: Floats) -> Floats:
        return np.asarray(self.G @ (v @ self.G))

    def block(self, rows: Indices, columns: Indices) -> Floats:
        G = self.G[rows]
        return np.asarray(G @ (G if columns is rows else self.G[columns]).T)

    def rounding(self, v: Floats) -> float:
        in_the_sum = self._column_reach @ (np.abs(v) @ self._magnitude)
        in_the_factor = self._column_magnitude @ np.abs(v @ self.G)
        return ROUNDING * float(in_the_sum + in_the_factor)

    def ridge_solve(self, rows: Indices, sigma: float, rhs: Floats) -> Floats:
        """X with (K[rows, rows] + I/σ) X = rhs, by the smaller of two systems (Woodbury)."""
        if len(rows) <= self.rank:
            return _solve_shifted(self.block(rows, rows), 1 / sigma, rhs)
        G = self.G.T.take(rows, 1).T
        inner = G.T @ G
        solution, residual = np.zeros_like(rhs), rhs
        # The subtraction loses digits as σ‖K‖ grows; solving again for the residual wins them back.
        lost_digits = math.log10(1 + sigma * float(inner.trace()))
        for refinements_left in reversed(range(1 + min(max(int(lost_digits - 6) // 2, 0), 4))):
            solution += sigma * (
                residual - G @ _solve_shifted(inner.copy(), 1 / sigma, G.T @ residual)
            )
            if refinements_left:
                residual = rhs - G @ (G.T @ solution) - solution / sigma
        return solution


class OnDemand:
    """Rows are computed when they are first needed, and kept while they fit in half the memory."""

    def __init__(
        self,
        block: Callable[[Indices, Indices], Floats],
        whole_rows: Callable[[Indices], Floats],
        sizes: Floats,
        budget: Budget,
    ) -> None:
        self._block, self._whole_rows = block, whole_rows
        self._sizes = sizes
        self._budget = budget
        self._kept: dict[int, Floats] = {}
        self._capacity = budget.memory // 2 // (8 * len(sizes))
        self._batch = max(1, min(BATCH // len(sizes), self._capacity // 2))

    def times(self, v: Floats) -> Floats:
        product = np.zeros(len(v))
        rows = v.nonzero()[0]
        is_kept = self._is_kept(rows)
        for i in rows[is_kept].tolist():
            daxpy(self._kept[i], product, len(v), v[i])
        missing = rows[~is_kept]
        for start in range(0, len(missing), self._batch):
            self._budget.check()
            batch = missing[start : start + self._batch]
            computed = self._whole_rows(batch)
            product += v[batch] @ computed
            if len(self._kept) + len(batch) <= self._capacity:
                self._kept.update(zip(batch.tolist(), computed, strict=True))
        return product

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._block(rows, columns)

    def rounding(self, v: Floats) -> float:
        return rounding_of_product(self._sizes, v)

    def _is_kept(self, rows: Indices) -> Mask:
        return np.array([i in self._kept for i in rows.tolist()], dtype=bool)


def rounding_of_product(sizes: Floats, v: Floats) -> float:
    """A bound on ε max Σⱼ|Kᵢⱼvⱼ|."""
    lengths = np.sqrt(np.abs(sizes))
    return ROUNDING * float(lengths.max() * (lengths @ np.abs(v)))


def _solve_shifted(matrix: Floats, shift: float, rhs: Floats) -> Floats:
    """Solve (matrix + shift·I) X = rhs by Cholesky, overwriting `matrix`."""
    matrix.flat[:: len(matrix) + 1] += shift
    if len(matrix) > 1200:  # numpy's is a little slower, but lets other threads run meanwhile
        upper = np.linalg.cholesky(matrix.T).T
        return np.asarray(cho_solve((upper, False), rhs, check_finite=False), dtype=np.float64)
    _, solution, failed = dposv(matrix.T, rhs, lower=1, overwrite_a=1)
    if failed:
        raise np.linalg.LinAlgError("rounding made the matrix indefinite")
    return np.asarray(solution)
