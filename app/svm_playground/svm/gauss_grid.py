"""The RBF kernel's Gram matrix in the plane, multiplied by a vector in O(n) and to full precision.

A Gaussian is the integral of a product of two narrower ones,

    exp(−γ(x − z)²) ∝ ∫ exp(−2γ(x − t)²) exp(−2γ(z − t)²) dt,

and a sum over nodes t that are SPACING/√γ apart gives the integral with a relative error of
2 exp(−π²/4·SPACING²) < 10⁻¹⁶. So Kv is: spread each vⱼ onto the grid nodes near xⱼ, then let
each xᵢ gather from the nodes near it. Points are grouped in tiles that share their nodes.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_playground.arrays import Floats, Indices
from svm_playground.qp.matrices import ROUNDING
from svm_playground.svm.kernels import Rbf

SPACING = 0.25
# One Gaussian is below 10⁻¹⁶ this many nodes away; a product of two already at RIM beyond both.
REACH, RIM = 17, 12
TILE = 28


@dataclass(frozen=True)
class _Tile:
    rows: Indices
    nodes: tuple[slice, slice]
    across: Floats
    up: Floats


class GaussGrid:
    def __init__(self, kernel: Rbf, X: Floats) -> None:
        self._kernel, self._X = kernel, X
        position = _in_nodes(kernel, X)
        self._shape = position.max(axis=1).astype(int) + 2 * RIM + 2
        tile = (position // TILE).astype(int)
        key = tile[0] * self._shape[1] + tile[1]
        order = np.argsort(key, kind="stable")
        self._tiles = []
        for rows in np.split(order, np.diff(key[order]).nonzero()[0] + 1):
            (columns, across), (lines, up) = map(_bells, position[:, rows] + RIM, self._shape)
            self._tiles.append(_Tile(rows, (columns, lines), across, up))

    @staticmethod
    def pays_off(kernel: Rbf, X: Floats) -> bool:
        """Whether the points lie in a plane, and are many for each tile."""
        if X.shape[1] > 2 or len(X) < 400:
            return False
        return bool(np.prod(_in_nodes(kernel, X).max(axis=1) / TILE + 1) < len(X) / 80)

    def times(self, v: Floats) -> Floats:
        grid = np.zeros(self._shape)
        for tile in self._tiles:
            weights = v[tile.rows]
            used = weights.nonzero()[0]
            grid[tile.nodes] += (tile.across[used].T * weights[used]) @ tile.up[used]
        product = np.empty(len(v))
        for tile in self._tiles:
            product[tile.rows] = np.vecdot(tile.across @ grid[tile.nodes], tile.up)
        return product * (4 * SPACING**2 / math.pi)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        return self._kernel(self._X[rows], self._X[columns])

    def rounding(self, v: Floats) -> float:
        return ROUNDING * float(np.abs(v).sum())


def _in_nodes(kernel: Rbf, X: Floats) -> Floats:
    """The points' two coordinates as rows, counted in nodes from the lowest."""
    position = np.zeros((2, len(X)))
    position[: X.shape[1]] = X.T
    position -= position.min(axis=1, keepdims=True)
    return position * (math.sqrt(kernel.known_gamma) / SPACING)


def _bells(position: Floats, nodes: int) -> tuple[slice, Floats]:
    """The nodes within reach of these positions, and exp(−2γ(x − t)²) for each x and node t."""
    first, last = max(int(position.min()) - REACH, 0), min(int(position.max()) + REACH + 2, nodes)
    offset = np.subtract.outer(position, np.arange(first, last, dtype=np.float64))
    offset *= offset
    offset *= -2 * SPACING**2
    return slice(first, last), np.exp(offset, out=offset)
