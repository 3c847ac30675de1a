"""Look at a kernel by itself: its Gram matrix, its values over the plane, its φ and its formula."""

import base64
from typing import Annotated, Literal

import numpy as np
from fastapi import Body
from pydantic import Field, NonNegativeInt, PositiveInt, StrictBool

from svm_playground.arrays import Floats, Indices
from svm_playground.limits import Limits
from svm_playground.mathml import to_mathml
from svm_playground.messages import InputError, inside
from svm_playground.qp.budget import Budget
from svm_playground.spec import Reply, Rows, Spec, Table, Vector
from svm_playground.svm.kernels import KernelSpec, Linear
from svm_playground.svm.scaling import Scaling
from svm_playground.svm.surface import SurfaceOptions, plan_grid
from svm_playground.teaching.feature_map import FeatureMap, Trick, principal_coordinates
from svm_playground.teaching.kernel_formula import kernel_formula
from svm_playground.teaching.kernel_space import (
    KernelSpace,
    evenly_spaced,
    gram_within,
    in_range,
)
from svm_playground.teaching.mercer import Spectrum
from svm_playground.teaching.similarity import Band, similarity_bands
from svm_playground.web.dependencies import Server
from svm_playground.web.routes import router_for
from svm_playground.web.schemas import XOR, check_grid, check_kernel, check_points

router = router_for("Kernels")

EXAMPLE = {"points": XOR["points"], "kernel": XOR["kernel"]}


class FormulaRequest(Spec):
    kernel: KernelSpec = Linear()


class KernelRequest(FormulaRequest):
    points: Table
    standardize: StrictBool | Scaling = False

    def space(self, limits: Limits) -> KernelSpace:
        check_points(limits, self.points)
        check_kernel(limits, self.kernel)
        return KernelSpace.prepare(self.points, self.kernel, self.standardize)


class RowsRequest(KernelRequest):
    rows: list[NonNegativeInt] | None = Field(
        default=None,
        min_length=1,
        fail_fast=True,
        description="Only these rows, in this order. Scaling and the default γ still use all.",
    )

    def chosen(self) -> Indices:
        if self.rows is None:
            return np.arange(len(self.points))
        if max(self.rows) >= len(self.points):
            raise InputError("no_such_row", ("rows",), row=max(self.rows))
        return np.array(self.rows)


class GramRequest(RowsRequest):
    cells: PositiveInt | None = Field(
        default=None, description="Return at most this many rows and columns, evenly spaced."
    )
    encoding: Literal["json", "int8"] = "json"


class Gram(Reply):
    matrix: Table | str = Field(
        description="With int8: base64, row after row, where 127 stands for `largest`."
    )
    rows: Rows = Field(description="The row of `points` behind each row of `matrix`.")
    largest: float = Field(description="The largest |K(xᵢ, xⱼ)|.")
    eigenvalues: Vector = Field(description="Largest first; 0 where within rounding of it.")
    positive_semidefinite: bool
    rank: int
    valid: bool = Field(description="Whether the kernel is semidefinite on any points at all.")
    kernel: KernelSpec = Field(description="With its default γ filled in.")
    standardize: Scaling | None


class SimilarityRequest(KernelRequest):
    centre: Vector
    surface: SurfaceOptions = SurfaceOptions()


class Similarity(Reply):
    bands: list[Band]


class FeatureMapRequest(RowsRequest):
    dimensions: PositiveInt = Field(default=3, description="How many, where φ is not written out.")


class Features(Reply):
    names: list[str]
    coordinates: Table
    exact: bool = Field(description="True for φ itself, false for its principal coordinates.")
    trick: Trick = Field(description="For the first and the last row.")


class KernelFormula(Reply):
    latex: list[str] = Field(description="K(x, z), then any kernels that it refers to.")
    mathml: list[str]
    valid: bool


@router.post("/gram")
async def gram(body: Annotated[GramRequest, Body(examples=[EXAMPLE])], server: Server) -> Gram:
    """The matrix of K(xᵢ, xⱼ), its eigenvalues, and whether Mercer's condition holds on it."""

    def work(budget: Budget) -> Gram:
        space, rows = body.space(server.limits), body.chosen()
        K = gram_within(server.limits, space.kernel, space.X[rows], budget)
        spectrum = Spectrum.of(K, valid=space.kernel.is_valid)
        kept = evenly_spaced(len(K), body.cells or len(K))
        shown, largest = K[np.ix_(kept, kept)], float(np.abs(K).max())
        return Gram(
            matrix=shown if body.encoding == "json" else _as_int8(shown, largest),
            rows=rows[kept],
            largest=largest,
            eigenvalues=spectrum.eigenvalues,
            positive_semidefinite=spectrum.is_semidefinite,
            rank=spectrum.rank,
            valid=space.kernel.is_valid,
            kernel=space.kernel,
            standardize=space.scaling,
        )

    return await server.run(work)


@router.post("/similarity")
async def similarity(
    body: Annotated[
        SimilarityRequest,
        Body(examples=[{**EXAMPLE, "centre": [1, 1], "surface": {"width": 5, "height": 5}}]),
    ],
    server: Server,
) -> Similarity:
    """K(centre, ·) over the plane, as the bands of a contour map."""

    def work(budget: Budget) -> Similarity:
        unit = body.space(server.limits).unit(body.centre)
        with inside("surface"), np.errstate(all="ignore"):
            check_grid(server.limits, body.surface)
            grid = plan_grid(unit, body.surface)
            operations = len(grid.xs) * len(grid.ys) * unit.expansion.cost
            server.limits.check("kernel_values", operations, ("width",))
            return Similarity(bands=similarity_bands(unit, body.surface, grid, budget))

    return await server.run(work)


@router.post("/feature-map")
async def feature_map(
    body: Annotated[FeatureMapRequest, Body(examples=[EXAMPLE])], server: Server
) -> Features:
    """φ(x) for each point: by name for a polynomial kernel, else its principal coordinates."""

    @np.errstate(all="ignore")
    def work(budget: Budget) -> Features:
        space, rows = body.space(server.limits), body.chosen()
        if not space.kernel.is_valid:
            raise InputError("no_feature_space", ("kernel",))
        if phi := FeatureMap.of(space.kernel, space.X.shape[1]):
            server.limits.check("features", min(phi.length, 1e18), ("kernel",))
            server.limits.check("numbers", len(rows) * max(phi.length, phi.d), ("points",))
            names, coordinates = phi.names, in_range(phi(space.X[rows], budget))
        else:
            K = gram_within(server.limits, space.kernel, space.X[rows], budget)
            coordinates = principal_coordinates(K, body.dimensions)
            names = [f"u{k + 1}" for k in range(coordinates.shape[1])]
        trick = Trick.of(space.kernel, space.X[rows[[0, -1]]], coordinates[[0, -1]])
        return Features(names=names, coordinates=coordinates, exact=bool(phi), trick=trick)

    return await server.run(work)


@router.post("/kernel-formula")
async def formula(
    body: Annotated[FormulaRequest, Body(examples=[{"kernel": XOR["kernel"]}])], server: Server
) -> KernelFormula:
    """The kernel written out, and whether it is valid by construction."""
    check_kernel(server.limits, body.kernel)
    latex = kernel_formula(body.kernel)
    mathml = [to_mathml(line, block=True) for line in latex]
    return KernelFormula(latex=latex, mathml=mathml, valid=body.kernel.is_valid)


def _as_int8(matrix: Floats, largest: float) -> str:
    levels = np.rint(matrix / (largest or 1) * 127).astype(np.int8)
    return base64.b64encode(levels.tobytes()).decode()
