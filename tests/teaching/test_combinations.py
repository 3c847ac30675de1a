"""Every route that starts from a fit's request, with the options mixed, against scikit-learn."""

import csv
import io
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import pairwise
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.teaching.asking import ask

RBF = {"type": "rbf", "gamma": 0.4}
KERNELS = {
    "linear": ({"type": "linear"}, pairwise.linear_kernel),
    "rbf": (RBF, lambda A, B: pairwise.rbf_kernel(A, B, gamma=0.4)),
    "composed": (
        {"type": "sum", "terms": [{"type": "polynomial", "gamma": 0.2}, RBF]},
        lambda A, B: (0.2 * A @ B.T + 1) ** 2 + pairwise.rbf_kernel(A, B, gamma=0.4),
    ),
}
N, HELD_OUT, LEFT_OUT = 24, [1, 2, 9], 5


class Case:
    """Far from the origin and unevenly scaled, with both kinds of weight and a hold-out."""

    def __init__(self, kernel, d, C):
        rng = np.random.default_rng(d)
        self.y = y = np.where(np.arange(N) % 3, -1, 1)
        gap = 8 if C == "inf" else 1
        self.raw = 1e5 + (rng.normal(size=(N, d)) + gap / 2 * y[:, None]) * 10.0 ** np.arange(d)
        weight = rng.uniform(0.5, 2, N)
        weight[LEFT_OUT] = 0
        self.rows = rows = np.setdiff1d(np.arange(N), [*HELD_OUT, LEFT_OUT])
        spec, self.kernel = KERNELS[kernel]
        self.body = {
            "points": self.raw.tolist(),
            "labels": y.tolist(),
            "kernel": spec,
            "C": C,
            "standardize": True,
            "class_weight": "balanced",
            "sample_weight": weight.tolist(),
            "holdout": {"rows": HELD_OUT},
        }
        self.weight, self.C = weight, C
        self.g, self.K, self.bounds = self.solve(rows)

    def solve(self, rows):
        """g on every row after training on `rows`, with their Gram matrix and bounds on α."""
        y = self.y[rows]
        Z = StandardScaler().fit(self.raw[rows]).transform(self.raw)
        balance = len(y) / 2 / np.where(y > 0, (y > 0).sum(), (y < 0).sum())
        bounds = (1e6 if self.C == "inf" else self.C) * self.weight[rows] * balance
        K = self.kernel(Z, Z[rows])
        svc = SVC(kernel="precomputed", tol=1e-9).fit(K[rows], y, sample_weight=bounds)
        return svc.decision_function(K), K[rows], bounds


@pytest.fixture(scope="module", params=product(KERNELS, (1, 2, 5), (2, "inf")), ids=str)
def case(request):
    return Case(*request.param)


def test_the_program_and_its_conditions(client, case):
    y, height = case.y[case.rows], (case.y * case.g)[case.rows]
    program = ask(client, "quadratic-program", **case.body)
    assert program["rows"] == case.rows.tolist()
    assert program["H"] == approx(np.outer(y, y) * case.K, abs=1e-8)
    assert program["ub"] == (None if case.C == "inf" else approx(case.bounds))
    kkt = ask(client, "kkt", **case.body)
    assert kkt["total_slack"] == approx((1 - height).clip(0).sum(), abs=1e-3)
    assert kkt["errors"] == (height < 0).sum()


def test_steps_and_support_vectors_end_at_the_same_model(client, case):
    run = ask(client, "steps", **case.body, max_steps=20_000)
    assert run["ending"] == "converged"
    g = ask(client, "predict", model=run["model"], points=case.body["points"])["decision"]
    assert g == approx(case.g, abs=1e-3)
    kept = ask(client, "support-only", **case.body)
    assert kept["largest_change"] == approx(abs(kept["bias_change"]), abs=1e-6)


def test_the_lift_the_network_and_the_table_give_g(client, case):
    points, model = case.body["points"], ask(client, "fit", **case.body)["model"]
    for floor in (["features", "projection"], ["plot"]):
        lift = ask(client, "lift", model=model, points=points, floor=floor)
        g = np.array(lift["coordinates"]) @ lift["normal"] + lift["bias"]
        assert g == approx(case.g, abs=1e-3)
    network = ask(client, "network", model=model, point=points[1], most=2)
    shares = sum(unit["share"] for unit in network["units"] + network["others"])
    assert shares + network["bias"] == approx(case.g[1], abs=1e-3)
    table = client.post("/api/v1/export/csv", json=case.body).text
    g = [float(row["decision"]) for row in csv.DictReader(io.StringIO(table))]
    assert g == approx(case.g, abs=1e-3)


def test_each_fold_learns_its_own_scaling_and_weights(client, case):
    search = ask(client, "cross-validate", **case.body, folds=3)
    fold, rates = np.array(search["fold"]), []
    for k in range(3):
        g, _, _ = case.solve(np.flatnonzero((fold >= 0) & (fold != k)))
        rates.append((np.sign(g) == case.y)[fold == k].mean())
    assert search["accuracy"] == [[approx(np.mean(rates))]]


@pytest.mark.parametrize(("d", "C"), list(product((1, 2, 5), (2, "inf"))))
def test_the_fitted_line_costs_what_the_fit_says(client, d, C):
    body = Case("linear", d, C).body
    fit = ask(client, "fit", **body)
    line = ask(client, "hyperplane", **body, weights=fit["weights"], bias=fit["bias"])
    assert line["cost"] == approx(fit["certificate"]["dual"], rel=1e-5)
    assert line["margin"] == approx(fit["margin"])


def test_one_class_is_measured_with_its_weights_and_hold_out(client):
    body = {"points": [[0], [0], [0]], "labels": [1, 1, 1], "weights": [1], "bias": 0}
    line = ask(client, **body, class_weight={"1": 5}, holdout={"rows": [0]})
    assert (line["violations"], line["penalty"]) == ([1, 2], 10)


def test_a_sweep_counts_errors_as_the_other_routes_do(client):
    case = Case("rbf", 1, 2)
    (step,) = ask(client, "sweep", **case.body, values=[2])["steps"]
    is_wrong = np.sign(case.g) != case.y
    assert step["training_errors"] == is_wrong[case.rows].sum()
    assert step["test_errors"] == is_wrong[HELD_OUT].sum()
    flipped = case.body | {"labels": (case.y * np.where(np.arange(N) == LEFT_OUT, -1, 1)).tolist()}
    assert ask(client, "sweep", **flipped, values=[2])["steps"] == [step]


def test_far_from_the_origin_the_lift_is_exact_and_rounded_working_is_refused(client):
    near = np.random.default_rng(1).normal(size=(10, 2))
    labels, points = [1, -1] * 5, (near + 1e9).tolist()
    g = SVC(kernel="linear", tol=1e-9).fit(near, labels).decision_function(near)
    model = ask(client, "fit", points=points, labels=labels)["model"]
    lift = ask(client, "lift", model=model, points=points)
    assert np.array(lift["coordinates"]) @ lift["normal"] + lift["bias"] == approx(g, abs=1e-4)
    worked = client.post("/api/v1/worked-solution", json={"points": points, "labels": labels})
    assert worked.json()["detail"][0]["type"] == "worked_rounding"
