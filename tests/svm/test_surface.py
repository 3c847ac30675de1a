import numpy as np
import pytest

from benchmarks.problems import make
from svm_playground import Model, fit
from tests.svm.test_kernels import KERNELS


def distance_to_lines(points, polylines):
    starts = np.vstack([line[:-1] for line in polylines])
    chords = np.vstack([np.diff(line, axis=0) for line in polylines])
    offsets = points[:, None] - starts
    along = ((offsets * chords).sum(axis=2) / ((chords**2).sum(axis=1) + 1e-300)).clip(0, 1)
    return np.linalg.norm(offsets - along[..., None] * chords, axis=2).min(axis=1)


@pytest.mark.parametrize("d", [1, 2, 4])
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_the_grid_holds_the_decision_values(kernel, d):
    X, y = make(f"blobs-{d}", 30, seed=0)
    scaling = {"mean": [-9.0] * d, "scale": np.linspace(6, 9, d).tolist()}
    model = fit(X, y, kernel=kernel, standardize=scaling).model
    features, at = (d - 1, 0), np.arange(d) / 4
    surface = model.surface(x=(-2, 1), y=(0, 3), width=7, height=4, features=features, at=list(at))
    nodes = np.tile(at, (4, 7, 1))
    nodes[:, :, 0] = np.linspace(0, 3, 4)[:, None]
    nodes[:, :, d - 1] = np.linspace(-2, 1, 7)
    expected = model.decision(nodes.reshape(28, d)).reshape(4, 7)
    np.testing.assert_allclose(surface.values, expected, atol=1e-9)


@pytest.mark.parametrize(
    "kernel",
    [
        {"type": "linear"},
        {"type": "polynomial", "degree": 5},
        {"type": "rbf", "gamma": 1},
        {"type": "rbf", "gamma": 30},
        {"type": "laplacian", "gamma": 2},
    ],
    ids=str,
)
def test_on_screen_the_margins_pass_through_the_free_support_vectors(kernel):
    X, y = make("moons", 50, seed=1)
    result, pixel = fit(X, y, kernel=kernel, C=10), 6 / 900
    view = {"x": (-2.5, 3.5), "y": (-2, 2), "width": 900, "height": 600}
    surface = result.model.surface(**view, adaptive=True, encoding="none")
    free = np.setdiff1d(result.support, result.at_bound)
    # Where y·g has its very peak at a support vector, the margin there is a point, not a line.
    around = pixel * np.array([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j])
    free = np.array([i for i in free if (y[i] * result.model.decision(X[i] + around)).max() > 1])
    for label, lines in ((1, surface.margin_positive), (-1, surface.margin_negative)):
        assert distance_to_lines(X[free[y[free] == label]], lines).max() < pixel


@pytest.mark.parametrize("view", [(-1.8, 1.8), (-1.37, 2.9)])
def test_on_screen_the_boundary_of_xor_is_a_clean_cross(view):
    points, labels = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]
    model = fit(points, labels, kernel={"type": "polynomial"}, C="inf").model
    surface = model.surface(x=view, y=view, width=580, height=555, adaptive=True, encoding="none")
    pixel = np.ptp(view) / 555
    on_axes = np.vstack([np.eye(2) * step for step in pixel * np.arange(-9, 10)])
    assert distance_to_lines(on_axes, surface.boundary).max() < pixel


def signed_area(rings):
    return sum(r[:-1, 0] @ r[1:, 1] - r[1:, 0] @ r[:-1, 1] for r in rings) / 2


def test_regions_cover_the_view_in_proportion():
    model = fit(*make("rings", 80, seed=0), kernel={"type": "rbf"}, C=5).model
    surface = model.surface(x=(-3, 3), y=(-3, 3), width=300, height=300, regions=True)
    g, regions = surface.values, surface.regions
    for rings, cells in ((regions.positive, g >= 0), (regions.band, np.abs(g) <= 1)):
        assert signed_area(rings) == pytest.approx(36 * cells.mean(), rel=0.02)
    assert signed_area(regions.positive + regions.negative) == pytest.approx(36)


def test_nothing_is_drawn_where_chi2_is_undefined():
    model = fit([[1, 1], [3, 2]], [-1, 1], kernel={"type": "chi2"}).model
    surface = model.surface(x=(-2, 4), y=(-2, 4), width=7, height=7)
    assert np.isnan(surface.values).sum() == 49 - 25
    assert np.vstack(surface.boundary).min() >= 0


def test_a_version_1_model_opens():
    model = Model.model_validate_json("""{
        "version": 1, "task": "c-svc", "kernel": {"type": "rbf", "gamma": 0.5},
        "standardize": {"mean": [1, 0], "scale": [2, 1]},
        "support_vectors": [[1, 0], [3, 0]], "coefficients": [-2, 2], "bias": 0.25,
        "extent": {"low": [1, 0], "mean": [2, 0], "high": [3, 0]}}""")
    assert model.decision([[3, 0]])[0] == pytest.approx(2 - 2 * np.exp(-0.5) + 0.25)
