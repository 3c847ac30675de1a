"""A narrow RBF kernel's Gram matrix in the plane, which is banded once the points are sorted.

Points that are far apart along one axis have a kernel value too small to matter. So in the order
of that axis, each row of K has only a short run of entries, and Cholesky keeps it that way.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.linalg.blas import dsbmv
from scipy.linalg.lapack import dpbsv

from svm_playground.arrays import Floats, Indices, smallest
from svm_playground.cores import in_batches
from svm_playground.qp.matrices import ROUNDING, Factorable, Matrix
from svm_playground.svm.kernels import Rbf
from svm_playground.svm.kernels.distance import exp_in_place

# Entries below this change no digit of Kv.
NEGLIGIBLE = 1e-17
# A band is narrow up to this part of the rows.
NARROW = 0.4
MOST_KEPT_ENTRIES = 3_000_000
MOST_QUICK_ROWS = 1500


class GaussBand(Factorable):
    """`other_form` makes the same matrix, for what a band cannot do or is too large to do."""

    largest_entry = 1.0

    def __init__(
        self, kernel: Rbf, X: Floats, other_form: Callable[[], Matrix], memory: int
    ) -> None:
        self.size, self._gamma = len(X), kernel.known_gamma
        self._make_other_form = other_form
        self._most_entries = memory // 4 // 8  # a quarter of it, in doubles
        self._axes = np.zeros((2, len(X)))
        self._axes[: X.shape[1]] = X.T
        self._along = max(self._axes, key=np.ptp)

    @cached_property
    def pays_off(self) -> bool:
        could_be_narrow = self._reach(NEGLIGIBLE) < NARROW * np.ptp(self._along)
        return bool(could_be_narrow and self._whole_width < NARROW * self.size)

    @property
    def is_quick(self) -> bool:
        return self._is_kept and self.size <= MOST_QUICK_ROWS

    def times(self, v: Floats, rows: Indices | None = None) -> Floats:
        if not self._is_kept:
            return self._other_form.times(v, rows)
        product, band = np.empty(self.size), self._whole_band
        product[self._order] = dsbmv(len(band) - 1, 1.0, band, v[self._order], lower=1)
        return product if rows is None else product[rows]

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._other_form.block(rows, columns)

    def rounding(self, v: Floats) -> float:
        return ROUNDING * float(np.abs(v).sum()) if self._is_kept else self._other_form.rounding(v)

    def ridge_solve(self, rows: Indices, ridge: Floats, sides: Floats) -> Floats:
        """Entries far below the ridge are left out. The next Newton step makes up for them."""
        order = np.argsort(self._along[rows])
        width = self._width(rows[order], 0.01 * min(smallest(ridge), 1))
        if len(rows) * width > self._most_entries:
            raise np.linalg.LinAlgError("the band would not fit in memory")
        band = self._band(rows[order], width)
        band[0] += ridge[order]
        _, solved, failed = dpbsv(band, sides[:, order].T, lower=1, overwrite_ab=1)
        if failed:
            raise np.linalg.LinAlgError("rounding made the matrix indefinite")
        solution = np.empty_like(sides)
        solution[:, order] = solved.T
        return solution

    def products_per_solve(self, rows: int) -> int:
        # Measured: writing out and factoring the whole band takes as long as 24 products.
        return 24 * rows // self.size if self._is_kept else 0

    @cached_property
    def _other_form(self) -> Matrix:
        return self._make_other_form()

    @cached_property
    def _order(self) -> Indices:
        return np.argsort(self._along)

    @cached_property
    def _whole_width(self) -> int:
        return self._width(self._order, NEGLIGIBLE)

    @cached_property
    def _whole_band(self) -> Floats:
        return self._band(self._order, self._whole_width)

    @property
    def _is_kept(self) -> bool:
        """Whether the whole band is small enough to write out once, for products."""
        return self.size * self._whole_width <= min(MOST_KEPT_ENTRIES, self._most_entries)

    def _reach(self, least: float) -> float:
        """The distance at which the kernel has fallen to `least`."""
        return math.sqrt(-math.log(max(least, NEGLIGIBLE)) / self._gamma)

    def _width(self, rows: Indices, least: float) -> int:
        """The longest run of these sorted rows that lies within that distance."""
        along = self._along[rows]
        ends = along.searchsorted(along + self._reach(least), "right")
        return int((ends - np.arange(len(rows))).max())

    def _band(self, rows: Indices, width: int) -> Floats:
        """Column i holds K between the i-th of these rows and the `width` rows from it on."""
        axes = self._axes.take(np.concatenate([rows, rows[-1:].repeat(width - 1)]), 1)
        runs = sliding_window_view(axes, width, axis=1)
        band = np.empty((len(rows), width))

        def fill(at: slice) -> None:
            offsets = runs[:, at] - runs[:, at, :1]
            across, up = np.square(offsets, out=offsets)
            exp_in_place(np.multiply(np.add(across, up, out=up), -self._gamma, out=band[at]))

        in_batches(fill, len(rows), band.size, most=40_000)
        return band.T
