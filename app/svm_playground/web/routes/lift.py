"""A fitted model's points and plane, in a picture of feature space."""

import math
from typing import Annotated

import numpy as np
from fastapi import Body
from pydantic import Field

from svm_playground.arrays import Floats
from svm_playground.messages import InputError, inside
from svm_playground.qp.budget import Budget
from svm_playground.spec import Reply, Spec, Table, Vector
from svm_playground.svm.gram import cost_per_value
from svm_playground.svm.model import Model
from svm_playground.svm.surface import SurfaceOptions, plan_grid
from svm_playground.svm.validation import as_points, check_domain
from svm_playground.teaching.kernel_space import in_range
from svm_playground.teaching.lift import (
    LANDMARKS,
    Axis,
    Floor,
    choose_lift,
    lift_sheet,
    short_feature_map,
    weights_of,
)
from svm_playground.web.dependencies import Server
from svm_playground.web.routes import router_for
from svm_playground.web.routes.fitting import XOR_MODEL
from svm_playground.web.schemas import XOR, check_grid, check_model, check_points

router = router_for("Kernels")


class LiftRequest(Spec):
    model: Model
    points: Table
    floor: list[Floor] = Field(
        default=["features", "projection"],
        min_length=1,
        fail_fast=True,
        description="What the level axes show: the first of these that the kernel allows.",
    )
    prefer: list[str] = Field(
        default=[],
        max_length=2,
        fail_fast=True,
        description="For `features`: monomials to use, if φ has them.",
    )
    sheet: SurfaceOptions = Field(
        default=SurfaceOptions(width=2, height=2),
        description="A grid on the plot, to lift as well.",
    )
    digits: int | None = Field(
        default=None, ge=1, le=15, description="Round each axis to this many digits of its range."
    )


class Phi(Reply):
    names: list[str]
    monomials: list[str] = Field(description="The names without their coefficients.")
    weights: Vector = Field(description="w, in the order of the names.")


class LiftReply(Reply):
    floor: Floor
    axes: list[Axis] = Field(description="The level axes, then the height.")
    coordinates: Table = Field(description="A row for each point.")
    sheet: list[list[float] | None] = Field(
        description="The grid's nodes row by row; null where the kernel is undefined."
    )
    normal: Vector = Field(description="g(x) = normal·coordinates + bias.")
    bias: float
    phi: Phi | None = Field(description="For a polynomial kernel with a short φ.")


@router.post("/lift")
async def lift(
    body: Annotated[LiftRequest, Body(examples=[{"model": XOR_MODEL, "points": XOR["points"]}])],
    server: Server,
) -> LiftReply:
    """Points in three dimensions of feature space, chosen so that the SVM's plane is exact."""
    model, limits = body.model, server.limits
    check_model(limits, model)
    check_points(limits, body.points)

    @np.errstate(all="ignore")
    def work(budget: Budget) -> LiftReply:
        if not model.kernel.is_valid:
            raise InputError("no_feature_space", ("model", "kernel"))
        d = len(model.extent.mean)
        points = as_points(as_points(body.points), d=d)
        check_domain(model.kernel, model.standardized(points), standardized=bool(model.standardize))
        with inside("sheet"):
            check_grid(limits, body.sheet)
            grid = plan_grid(model, body.sheet)
        phi = short_feature_map(model)
        nodes = len(grid.xs) * len(grid.ys)
        limits.check("points", nodes, ("sheet",))
        rows = len(points) + nodes + len(model.coefficients)
        limits.check("numbers", nodes * d, ("sheet",))
        landmarks = LANDMARKS * cost_per_value(model.kernel, d + 10)
        limits.check("kernel_values", rows * (model.expansion.cost + landmarks), ("points",))

        floor, chosen = choose_lift(model, points, grid.axes, body.floor, body.prefer, budget)
        coordinates = in_range(chosen.place(points))
        sheet = lift_sheet(chosen, grid)
        if body.digits:
            coordinates, sheet = _rounded(coordinates, sheet, body.digits)
        return LiftReply(
            floor=floor,
            axes=chosen.axes,
            coordinates=coordinates,
            sheet=[node if math.isfinite(sum(node)) else None for node in sheet.tolist()],
            normal=in_range(chosen.normal),
            bias=model.bias,
            phi=phi
            and Phi(
                names=phi.names, monomials=phi.monomials, weights=weights_of(model, phi, budget)
            ),
        )

    return await server.run(work)


def _rounded(coordinates: Floats, sheet: Floats, digits: int) -> tuple[Floats, Floats]:
    """Both tables with only the digits that tell the points apart, for a short reply."""
    coordinates, sheet = coordinates.copy(), sheet.copy()
    for axis, spread in enumerate(np.ptp(coordinates, axis=0)):
        if 1e-15 < spread < 1e15:
            decimals = digits - int(np.ceil(np.log10(spread)))
            for table in (coordinates, sheet):
                table[:, axis] = table[:, axis].round(decimals)
    return coordinates, sheet
