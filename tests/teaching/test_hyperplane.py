import numpy as np
import pytest
from pytest import approx

from tests.teaching.asking import ask, sample


def test_the_distance_its_foot_and_the_origin(client):
    line = ask(client, points=[[3, 4]], labels=[1], weights=[3, 4], bias=-5)
    assert line["decision"] == [20]
    assert line["distance"] == [4]
    assert line["feet"][0] == approx([0.6, 0.8])
    assert line["origin_distance"] == -1
    assert line["origin_foot"] == approx([0.6, 0.8])


def test_b_is_the_weight_of_a_constant_feature(client):
    line = ask(client, points=[[3, 4, 1]], labels=[1], weights=[3, 4, -5], bias=0)
    assert line["decision"] == [20]


@pytest.mark.parametrize(("norm", "margin"), [(1, 2), (2, 1), (4, 0.5)])
def test_scaling_w_moves_the_margins_and_not_the_boundary(client, norm, margin):
    w, b = norm * np.array([0.6, 0.8]), -norm
    line = ask(client, points=[[3, 4], [0, 0]], labels=[1, -1], weights=w.tolist(), bias=b)
    assert line["margin"] == approx(margin)
    assert line["distance"] == approx([4, -1])
    x0, u, k, z0 = (np.array(line["construction"][name]) for name in ("x0", "u", "k", "z0"))
    assert (w @ x0 + b, w @ z0 + b) == approx((-1, 1))
    assert u == approx([0.6, 0.8])
    assert k == approx(margin * u)


def test_broken_constraints_and_their_cost(client):
    body = {"points": [[2], [1], [0.5], [-0.5]], "labels": [1] * 4, "weights": [1], "bias": 0}
    line = ask(client, **body, C=10)
    assert (line["violations"], line["errors"]) == ([2, 3], [3])
    assert (line["total_slack"], line["cost"], line["clearance"]) == (2, 20.5, -0.5)
    assert ask(client, **body, C="inf")["cost"] is None


@pytest.mark.parametrize(
    "settings",
    [{}, {"standardize": True, "class_weight": "balanced", "holdout": {"fraction": 0.5}}],
)
def test_the_fitted_line_measures_as_the_fit_does(client, settings):
    body = sample("imbalanced") | settings
    fit = ask(client, "fit", **body)
    line = ask(client, **body, weights=fit["weights"], bias=fit["bias"])
    assert line["margin"] == approx(fit["margin"])
    assert line["cost"] == approx(fit["certificate"]["primal"])
    assert np.array(line["feet"]) @ fit["weights"] + fit["bias"] == approx(0, abs=1e-9)
    assert (
        ask(client, **body, weights=fit["weights"], bias=fit["bias"] + 0.3)["cost"] > line["cost"]
    )


@pytest.mark.parametrize(
    ("weights", "code"),
    [
        ([0, 0], "zero_weights"),
        ([1], "list_length"),
        ([1e308, 1e308], "line_overflow"),
        ([5e-324, 0], "line_overflow"),
    ],
)
def test_weights_that_make_no_line_are_refused(client, weights, code):
    body = {"points": [[3, 4]], "labels": [1], "weights": weights, "bias": 1}
    assert client.post("/api/v1/hyperplane", json=body).json()["detail"][0]["type"] == code


@pytest.mark.parametrize("standardize", [False, True])
def test_many_lines_separate_and_the_svm_is_the_widest(client, standardize):
    body = sample("separable") | {"standardize": standardize, "C": "inf"}
    lines = ask(client, "separating-lines", **body)["lines"]
    widest = max(lines, key=lambda line: line["margin"])
    assert widest["turn"] == 0
    assert widest["weights"] == approx(ask(client, "fit", **body)["weights"])
    assert max(lines[0]["margin"], lines[-1]["margin"]) < widest["margin"] / 10
    for line in lines[::6]:
        measured = ask(client, **body, weights=line["weights"], bias=line["bias"])
        assert measured["violations"] == []
        assert 2 * measured["clearance"] == approx(line["margin"])


def test_no_line_separates_xor(client):
    assert ask(client, "separating-lines", **sample("xor")) == {"lines": []}
