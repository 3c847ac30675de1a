"""Request bodies that several routes share, and the limits that they are held to."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from svm_playground.arrays import Floats
from svm_playground.limits import Limits
from svm_playground.messages import inside
from svm_playground.qp.budget import Budget
from svm_playground.spec import Positive, Table, Vector, as_json
from svm_playground.svm.fit import DEFAULT_TOLERANCE, LOOSEST_TOLERANCE, train
from svm_playground.svm.grid import cost_per_node
from svm_playground.svm.kernels import Kernel, Polynomial, Power
from svm_playground.svm.model import Model
from svm_playground.svm.result import FitResult
from svm_playground.svm.settings import Label, Settings
from svm_playground.svm.surface import Surface, SurfaceOptions, draw, plan_grid
from svm_playground.svm.training import TrainingSet

Labels = Annotated[Floats, as_json(Annotated[list[Label], Field(fail_fast=True)])]

XOR: dict[str, Any] = {
    "points": [[-1, -1], [-1, 1], [1, -1], [1, 1]],
    "labels": [-1, 1, 1, -1],
    "kernel": {"type": "polynomial", "degree": 2, "gamma": 1, "coef0": 1},
    "C": "inf",
}


class FitRequest(Settings):
    """The body of /fit, and of every route that starts with a fit."""

    task: Literal["c-svc"] = "c-svc"
    points: Table
    labels: Labels
    sample_weight: Vector | None = Field(default=None, description="Multiplies C row by row.")
    tolerance: Positive = Field(default=DEFAULT_TOLERANCE, le=LOOSEST_TOLERANCE)
    warm_start: Vector | None = Field(default=None, description="Earlier α, as a hint.")
    surface: SurfaceOptions | None = Field(default=None, description="Also return the surface.")

    def training_set(self, limits: Limits) -> TrainingSet:
        check_points(limits, self.points)
        check_kernel(limits, self.kernel)
        if self.surface:
            with inside("surface"):
                check_grid(limits, self.surface)
        return TrainingSet.prepare(self.points, self.labels, self, self.sample_weight)

    def fit(self, limits: Limits, budget: Budget) -> tuple[TrainingSet, FitResult]:
        training = self.training_set(limits)
        result = train(training, budget, tolerance=self.tolerance, warm_start=self.warm_start)
        return training, result


def check_points(limits: Limits, points: Floats, name: str = "points") -> None:
    limits.check("points", len(points), (name,))
    limits.check("features", np.atleast_2d(points).shape[1], (name,))
    limits.check("numbers", points.size, (name,))


def check_kernel(limits: Limits, kernel: Kernel) -> None:
    parts = list(kernel.walk())
    limits.check("kernel_parts", len(parts), ("kernel",))
    limits.check("kernel_depth", _depth(kernel), ("kernel",))
    for part in parts:
        if isinstance(part, Polynomial | Power):
            limits.check("degree", part.degree, ("kernel",))


@inside("model")
def check_model(limits: Limits, model: Model) -> None:
    check_points(limits, model.support_vectors, "support_vectors")
    limits.check("features", len(model.extent.mean), ("extent",))
    check_kernel(limits, model.kernel)


def check_grid(limits: Limits, options: SurfaceOptions) -> None:
    stride = 2 if options.adaptive else 1  # an adaptive grid has a node every other pixel at most
    limits.check("grid_cells", options.width * options.height // stride**2, ("width",))


def draw_within(limits: Limits, model: Model, options: SurfaceOptions, budget: Budget) -> Surface:
    """The model's surface, unless support vectors × grid cells is past the limit."""
    check_grid(limits, options)
    grid = plan_grid(model, options)
    work = len(grid.xs) * len(grid.ys) * cost_per_node(model.expansion)
    limits.check("kernel_values", int(work), ("width",))
    return draw(model, options, grid, budget)


def _depth(kernel: Kernel) -> int:
    return 1 + max(map(_depth, kernel.parts), default=0)
