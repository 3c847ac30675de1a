"""A model in feature space and as a network."""

from math import sqrt

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics.pairwise import rbf_kernel

from svm_playground.web.schemas import XOR

QUADRATIC = XOR["kernel"]
RBF = {"type": "rbf", "gamma": 0.5}


@pytest.fixture
def post(client):
    def post(route, status=200, **body):
        response = client.post(f"/api/v1/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return post


@pytest.fixture
def sample(client):
    def sample(name):
        data = client.get(f"/api/v1/datasets/{name}").json()
        return {"points": data["points"], "labels": data["labels"]}

    return sample


def decisions(lift):
    return np.array(lift["coordinates"]) @ lift["normal"] + lift["bias"]


def names(lift):
    return [axis["name"] or axis["kind"] for axis in lift["axes"]]


def test_xor_has_w_along_one_coordinate(post):
    lift = post("lift", model=post("fit", **XOR)["model"], points=XOR["points"])
    assert lift["phi"]["weights"] == [0, 0, pytest.approx(-1 / sqrt(2)), 0, 0, 0]
    assert names(lift) == ["√2x₁", "√2x₂", "√2x₁x₂"]
    assert decisions(lift) == pytest.approx(XOR["labels"])


@pytest.mark.parametrize(
    ("prefer", "axes"),
    [(["x₁²", "x₂²"], "x₁² x₂²"), (["x₁²", "x₁²"], "√2x₁ √2x₂"), (["x₁³", ""], "√2x₁ √2x₂")],
)
def test_preferred_axes_are_used_where_phi_has_them(post, prefer, axes):
    lift = post("lift", model=post("fit", **XOR)["model"], points=XOR["points"], prefer=prefer)
    assert names(lift)[:2] == axes.split()


def test_a_line_becomes_separable_on_a_parabola(post, sample):
    line = sample("line")
    assert post("fit", **line, C="inf")["status"] == "not_separable"
    square = {"type": "power", "kernel": {"type": "linear"}, "degree": 2}
    kernel = {"type": "sum", "terms": [{"type": "linear"}, square]}
    model = post("fit", **line, C="inf", kernel=kernel)["model"]
    lift = post("lift", model=model, points=line["points"], sheet={"width": 9, "height": 2})
    assert names(lift) == ["x", "x²"]
    np.testing.assert_allclose(lift["coordinates"], np.power(line["points"], [1, 2]))
    assert [height - x * x for x, height in lift["sheet"]] == pytest.approx([0] * 9)
    assert min(decisions(lift) * line["labels"]) == pytest.approx(1)


@pytest.mark.parametrize("kernel", [QUADRATIC, {"type": "rbf", "sigma": 1}])
def test_a_flat_plane_parts_the_disk_from_the_ring(post, sample, kernel):
    data = sample("disk-ring")
    fit = post("fit", **data, kernel=kernel, C="inf", standardize=True)
    lift = post("lift", model=fit["model"], points=data["points"])
    assert np.sign(decisions(lift)).tolist() == data["labels"]


@pytest.mark.parametrize(
    ("kernel", "options"),
    [
        (RBF, {"floor": ["projection"]}),
        (RBF, {"floor": ["plot"]}),
        ({"type": "linear"}, {}),
        ({"type": "linear"}, {"floor": ["projection"]}),
        ({**QUADRATIC, "degree": 3}, {}),
        ({**QUADRATIC, "coef0": 0}, {}),
        (QUADRATIC, {"prefer": ["x₁x₂", "x₁²"]}),
        ({"type": "normalize", "kernel": QUADRATIC}, {}),
    ],
)
def test_the_plane_is_exact_and_the_margin_keeps_its_width(post, sample, kernel, options):
    data = sample("moons")
    fit = post("fit", **data, kernel=kernel, C=10, standardize=True)
    lift = post("lift", model=fit["model"], points=data["points"], **options)
    np.testing.assert_allclose(decisions(lift), fit["decision"], atol=1e-8)
    assert 2 / np.linalg.norm(lift["normal"]) == pytest.approx(fit["margin"])


def test_a_projection_never_stretches_a_distance(post, sample):
    data = sample("moons")
    model = post("fit", **data, kernel=RBF)["model"]
    lifted = post("lift", model=model, points=data["points"])["coordinates"]
    in_feature_space = np.sqrt(2 - 2 * rbf_kernel(data["points"], gamma=0.5).clip(max=1))
    assert (squareform(pdist(lifted)) <= in_feature_space + 1e-9).all()


def test_a_feature_space_of_three_dimensions_is_projected_whole(post, sample):
    data = sample("moons")
    model = post("fit", **data, kernel={**QUADRATIC, "degree": 1}, C=10)["model"]
    lifted = post("lift", model=model, points=data["points"], floor=["projection"])["coordinates"]
    np.testing.assert_allclose(pdist(lifted), pdist(data["points"]), atol=1e-7)


def test_the_sheet_has_holes_where_the_kernel_is_undefined(post):
    points = [[0, 1], [1, 0], [2, 2]]
    model = post("fit", points=points, labels=[1, 1, -1], kernel={"type": "chi2"})["model"]
    view = {"x": [-1, 1], "y": [0, 1], "width": 2, "height": 2}
    sheet = post("lift", model=model, points=points, sheet=view)["sheet"]
    assert [node is None for node in sheet] == [True, False, True, False]


@pytest.mark.parametrize(
    ("change", "options", "code"),
    [
        ({"kernel": {"type": "sigmoid", "gamma": 1}}, {}, "no_feature_space"),
        ({"kernel": RBF, "support_vectors": [], "coefficients": []}, {}, "no_direction"),
        ({"support_vectors": [], "coefficients": []}, {}, "no_direction"),
        ({"kernel": RBF}, {"floor": ["features"]}, "no_named_features"),
    ],
)
def test_a_lift_that_does_not_apply_says_why(post, change, options, code):
    model = post("fit", **XOR)["model"] | change
    refusal = post("lift", 422, model=model, points=XOR["points"], **options)
    assert refusal["detail"][0]["type"] == code


def test_the_xor_network_computes_minus_x1_x2(post):
    network = post("network", model=post("fit", **XOR)["model"], point=[2, 3])
    assert [unit["activation"] for unit in network["units"]] == [16, 4, 0, 36]
    assert [unit["weight"] for unit in network["units"]] == pytest.approx(
        np.divide(XOR["labels"], 8)
    )
    assert network["decision"] == pytest.approx(-6)
    assert network["others"] == []


def test_listed_units_and_the_rest_add_up_to_the_decision(post, sample):
    model = post("fit", **sample("overlapping"), kernel=RBF)["model"]
    shares = rbf_kernel([[0.5, 0]], model["support_vectors"], gamma=0.5)[0] * model["coefficients"]
    by_size = np.argsort(-np.abs(shares)).tolist()
    network = post("network", model=model, point=[0.5, 0], most=4, include=by_size[-1:])
    assert {unit["index"] for unit in network["units"]} == {*by_size[:3], by_size[-1]}
    assert sum(bundle["count"] for bundle in network["others"]) == len(shares) - 4
    total = sum(part["share"] for part in network["units"] + network["others"]) + network["bias"]
    assert total == pytest.approx(network["decision"])
    assert total == pytest.approx(shares.sum() + model["bias"])
