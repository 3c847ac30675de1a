"""Three ways to hold the symmetric matrix K, and the little that the solver asks of them."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.linalg.blas import daxpy
from scipy.linalg.lapack import dposv

from svm_playground.arrays import Floats, Indices

# A few roundings of a double: what one product and its share of a sum can be off by.
ROUNDING = 4 * float(np.finfo(np.float64).eps)


class Matrix(Protocol):
    def times(self, v: Floats) -> Floats:
        """Kv."""

    def block(self, rows: Indices) -> Floats:
        """K[rows, rows]."""

    def rounding(self, v: Floats) -> float:
        """How far rounding may move an entry of Kv."""


class Dense:
    """Every entry, for a few thousand rows at most."""

    def __init__(self, entries: Floats) -> None:
        self.entries = entries

    @cached_property
    def largest(self) -> float:
        """The largest entry, if K is positive semidefinite."""
        return float(self.entries.diagonal().max())

    def times(self, v: Floats) -> Floats:
        return self.entries @ v

    def block(self, rows: Indices) -> Floats:
        return self.entries.take(rows, 0).take(rows, 1)

    def rounding(self, v: Floats) -> float:
        return rounding_of_product(self.entries.diagonal(), v)

    def ridge_solve(self, rows: Indices, sigma: float, rhs: Floats) -> Floats:
        """X with (K[rows, rows] + I/σ) X = rhs."""
        return _solve_shifted(self.block(rows), 1 / sigma, rhs)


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
        return self.G @ (v @ self.G)

    def block(self, rows: Indices) -> Floats:
        G = self.G[rows]
        return G @ G.T

    def rounding(self, v: Floats) -> float:
        in_the_sum = self._column_reach @ (np.abs(v) @ self._magnitude)
        in_the_factor = self._column_magnitude @ np.abs(v @ self.G)
        return ROUNDING * float(in_the_sum + in_the_factor)

    def ridge_solve(self, rows: Indices, sigma: float, rhs: Floats) -> Floats:
        """X with (K[rows, rows] + I/σ) X = rhs, by the smaller of two systems (Woodbury)."""
        if len(rows) <= self.rank:
            return _solve_shifted(self.block(rows), 1 / sigma, rhs)
        G = self.G.T.take(rows, 1).T
        return sigma * (rhs - G @ _solve_shifted(G.T @ G, 1 / sigma, G.T @ rhs))


class OnDemand:
    """Rows are computed when they are first needed, and kept while they fit in `memory` bytes."""

    def __init__(
        self, entries: Callable[[Indices, Indices | slice], Floats], diagonal: Floats, memory: int
    ) -> None:
        self._entries = entries
        self._diagonal = diagonal
        self._kept: dict[int, Floats] = {}
        self._capacity = memory // (8 * len(diagonal))
        self._batch = max(1, min(2_000_000 // len(diagonal), self._capacity // 2))

    def times(self, v: Floats) -> Floats:
        product = np.zeros(len(v))
        rows = v.nonzero()[0]
        is_kept = self._is_kept(rows)
        for i in rows[is_kept].tolist():
            daxpy(self._kept[i], product, len(v), v[i])
        missing = rows[~is_kept]
        for start in range(0, len(missing), self._batch):
            batch = missing[start : start + self._batch]
            computed = self._entries(batch, slice(None))
            product += v[batch] @ computed
            if len(self._kept) + len(batch) <= self._capacity:
                self._kept.update(zip(batch.tolist(), computed, strict=True))
        return product

    def block(self, rows: Indices) -> Floats:
        block = np.empty((len(rows), len(rows)))
        is_kept = self._is_kept(rows)
        for place in is_kept.nonzero()[0].tolist():
            self._kept[rows.item(place)].take(rows, out=block[place], mode="clip")
        if not is_kept.all():
            block[~is_kept] = self._entries(rows[~is_kept], rows)
        return block

    def rounding(self, v: Floats) -> float:
        return rounding_of_product(self._diagonal, v)

    def _is_kept(self, rows: Indices) -> np.typing.NDArray[np.bool_]:
        return np.array([i in self._kept for i in rows.tolist()], dtype=bool)


def rounding_of_product(diagonal: Floats, v: Floats) -> float:
    """ε max Σⱼ|Kᵢⱼvⱼ|, bounded through |Kᵢⱼ| ≤ √(KᵢᵢKⱼⱼ)."""
    lengths = np.sqrt(np.abs(diagonal))
    return ROUNDING * float(lengths.max() * (lengths @ np.abs(v)))


def _solve_shifted(matrix: Floats, shift: float, rhs: Floats) -> Floats:
    """Solve (matrix + shift·I) X = rhs by Cholesky, overwriting `matrix`."""
    matrix.flat[:: len(matrix) + 1] += shift
    _, solution, failed = dposv(matrix.T, rhs, lower=1, overwrite_a=1)
    if failed:
        raise np.linalg.LinAlgError("rounding made the matrix indefinite")
    return np.asarray(solution)
