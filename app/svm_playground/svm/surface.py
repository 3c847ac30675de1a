"""The decision surface: g on a grid, its boundary and margins, and the regions between them."""

import base64
import math
from dataclasses import astuple, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, Field, NonNegativeInt, WithJsonSchema, field_serializer

from svm_playground.arrays import Floats
from svm_playground.messages import InputError
from svm_playground.qp.budget import Budget
from svm_playground.spec import Number, Numbers, Reply, Spec, Table, invalid
from svm_playground.svm.contours import LEVELS, REGIONS, Pixel, Polylines, corners, thin, trace
from svm_playground.svm.grid import Grid, cost_per_node, on_grid
from svm_playground.svm.kernels import Laplacian, Rbf
from svm_playground.svm.validation import LARGEST_COORDINATE, as_column

if TYPE_CHECKING:
    from svm_playground.svm.model import Model

MOST_CORNERS = 6


def _check_range(ends: tuple[float, float]) -> tuple[float, float]:
    low, high = ends
    size = max(abs(low), abs(high))
    if not (high - low > max(1e-12 * size, 1e-150) and size <= 10 * LARGEST_COORDINATE):
        raise invalid("bad_range")
    return ends


Range = Annotated[tuple[Number, Number], AfterValidator(_check_range)]
Nodes = Annotated[int, Field(ge=2, le=20_000)]
Encoding = Literal["json", "float32", "none"]


class SurfaceOptions(Spec):
    x: Range | None = Field(default=None, description="By default the data's range, padded.")
    y: Range | None = None
    width: Nodes = 200
    height: Nodes = 200
    encoding: Encoding = "json"
    regions: bool = Field(default=False, description="Also return filled polygons.")
    adaptive: bool = Field(
        default=False,
        description="Take width and height as pixels: choose a grid that suits the kernel, "
        "and thin the lines to within half a pixel.",
    )
    features: tuple[NonNegativeInt, NonNegativeInt] = Field(
        default=(0, 1), description="The two features to draw along x and y."
    )
    at: Numbers | None = Field(
        default=None, description="A point that the slice passes through; by default the mean."
    )


class Regions(Reply):
    """Closed rings, to be filled together by the even-odd rule."""

    positive: list[Table]
    negative: list[Table]
    band: list[Table]


_VALUES = {"type": "array", "items": {"type": "array", "items": {"type": ["number", "null"]}}}


class Surface(Reply):
    x: tuple[float, float]
    y: tuple[float, float]
    width: int
    height: int
    encoding: Encoding
    values: Annotated[Any, WithJsonSchema({"anyOf": [_VALUES, {"type": ["string", "null"]}]})]
    boundary: list[Table]
    margin_positive: list[Table]
    margin_negative: list[Table]
    regions: Regions | None

    @field_serializer("values")
    def _encode(self, values: Floats | None) -> Any:
        if values is None:
            return None
        if self.encoding == "json":
            return values.tolist()
        largest = np.finfo(np.float32).max
        return base64.b64encode(values.clip(-largest, largest).astype("<f4").tobytes()).decode()


def plan_grid(model: "Model", options: SurfaceOptions) -> Grid:
    """The nodes at which to evaluate g, in raw coordinates."""
    d = len(model.extent.mean)
    axes: tuple[int, ...] = (0,) if d == 1 else options.features
    if max(axes) >= d or len(set(axes)) < len(axes):
        raise InputError("bad_features", ("features",), count=d)
    x = options.x or model.extent.padded(axes[0])
    y = options.y or (model.extent.padded(axes[1]) if d > 1 else (-1.0, 1.0))
    at = model.extent.mean if options.at is None else as_column(options.at, "at", d)
    grid = Grid(np.linspace(*x, options.width), np.linspace(*y, options.height), axes, at)
    return _adapt(model, grid, add_knots=options.encoding == "none") if options.adaptive else grid


def draw(model: "Model", options: SurfaceOptions, grid: Grid, budget: Budget) -> Surface:
    values, shapes = _traced(model, options, grid, budget)
    if options.adaptive:
        pixel = Pixel(np.ptp(grid.xs) / options.width, np.ptp(grid.ys) / options.height)
        # A coarse grid cuts the corner where two branches of the boundary cross, as in XOR.
        sharp = corners(shapes["boundary"][:MOST_CORNERS], pixel)
        if options.encoding == "none" and 0 < len(sharp) <= MOST_CORNERS:
            grid = _refined(grid, sharp, pixel)
            values, shapes = _traced(model, options, grid, budget)
        shapes = thin(shapes, pixel)
    return Surface(
        x=(grid.xs[0], grid.xs[-1]),
        y=(grid.ys[0], grid.ys[-1]),
        width=len(grid.xs),
        height=len(grid.ys),
        encoding=options.encoding,
        values=None if options.encoding == "none" else values,
        regions=Regions(**{name: shapes[name] for name in REGIONS}) if options.regions else None,
        **{name: shapes[name] for name in LEVELS},
    )


def _traced(
    model: "Model", options: SurfaceOptions, grid: Grid, budget: Budget
) -> tuple[Floats, dict[str, Polylines]]:
    with np.errstate(all="ignore"):
        values = on_grid(model.expansion, _standardized(model, grid), budget)
        values += model.bias
        if not np.vdot(values, values) < math.inf:  # a quick way to see that all is well
            values[~(np.abs(values) < 1e300)] = np.nan
    xs, ys, traced = grid.xs, grid.ys, values
    if model.kernel.polynomial_degree <= 1:  # a plane is known from its corners
        across, up = len(xs) - 1, len(ys) - 1
        xs, ys, traced = xs[::across], ys[::up], values[::up, ::across]
    return values, trace(xs, ys, traced, regions=options.regions)


def _refined(grid: Grid, places: Floats, pixel: Pixel) -> Grid:
    """The grid with a node at every pixel near these places."""
    around = np.arange(-8, 9)
    xs, ys = (
        _with_nodes(axis, size * ((near[:, None] / size).round() + around).ravel())
        for axis, near, size in zip((grid.xs, grid.ys), places.T, astuple(pixel), strict=True)
    )
    return replace(grid, xs=xs, ys=ys)


def _with_nodes(axis: Floats, nodes: Floats) -> Floats:
    return np.union1d(axis, nodes.clip(axis[0], axis[-1]))


def _standardized(model: "Model", grid: Grid) -> Grid:
    if not (scaling := model.standardize):
        return grid
    i, j = grid.axes[0], grid.axes[-1]
    xs = (grid.xs - scaling.mean[i]) / scaling.scale[i]
    ys = (grid.ys - scaling.mean[j]) / scaling.scale[j] if i != j else grid.ys
    return Grid(xs, ys, grid.axes, scaling.apply(grid.at))


def _adapt(model: "Model", pixels: Grid, *, add_knots: bool) -> Grid:
    """A coarser grid than one node a pixel, fine enough for the kernel's narrowest feature."""
    if model.kernel.polynomial_degree <= 1:
        return replace(pixels, xs=pixels.xs[[0, -1]], ys=pixels.ys[[0, -1]])
    seen = _standardized(model, pixels)
    pixel = max(seen.xs[1] - seen.xs[0], seen.ys[1] - seen.ys[0], 1e-300)
    nodes = math.prod(pixels.shape)
    affordable = math.sqrt(nodes * cost_per_node(model.expansion) / 2e7)
    stride = max(min(_narrowest_width(model) / pixel / 10, 8), min(affordable, 16), 2)
    axes = [
        np.linspace(axis[0], axis[-1], math.ceil(len(axis) / stride) + 1)
        for axis in (pixels.xs, pixels.ys)
    ]
    # A node on each free support vector (the smallest α) makes its margin pass right through it.
    size = np.abs(model.coefficients)
    if add_knots and len(size):
        count = len(size) if len(size) <= 16 else min((size < size.max()).sum(), 64)
        free = model.support_vectors[np.argsort(size)[:count]]
        for place, feature in enumerate(pixels.axes):
            axes[place] = _with_nodes(axes[place], free[:, feature])
    return replace(pixels, xs=axes[0], ys=axes[1])


def _narrowest_width(model: "Model") -> float:
    widths = [
        part.known_gamma ** (-0.5 if isinstance(part, Rbf) else -1)
        for part in model.kernel.walk()
        if isinstance(part, Rbf | Laplacian) and part.known_gamma > 1e-100
    ]
    return float(min(widths, default=math.inf))
