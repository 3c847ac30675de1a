import numpy as np
import pytest
from pytest import approx
from sklearn.metrics.pairwise import rbf_kernel

from svm_playground.web.schemas import XOR
from tests.teaching.asking import ask, sample

MOONS = sample("moons", n=40) | {"kernel": {"type": "rbf", "gamma": 0.5}, "C": 10}


def test_xor_takes_two_steps(client):
    run = ask(client, "steps", **XOR)
    assert [step["alpha"] for step in run["steps"]] == [[1 / 8, 1 / 8]] * 2
    assert [step["dual"] for step in run["steps"]] == [1 / 8, 1 / 4]
    assert (run["ending"], run["truncated"]) == ("converged", False)


def test_every_step_is_feasible_and_climbs(client):
    y = np.array(MOONS["labels"])
    H = np.outer(y, y) * rbf_kernel(MOONS["points"], gamma=0.5)
    alpha, dual = np.zeros(len(y)), 0
    for step in ask(client, "steps", **MOONS, tolerance=1e-3)["steps"]:
        alpha[step["pair"]] = step["alpha"]
        assert alpha @ y == approx(0, abs=1e-10)
        assert 0 <= alpha.min() <= alpha.max() <= 10
        assert dual < step["dual"] == approx(alpha.sum() - alpha @ H @ alpha / 2)
        dual = step["dual"]
    assert dual == approx(ask(client, "fit", **MOONS)["certificate"]["dual"], rel=1e-5)


@pytest.mark.parametrize(
    "body",
    [
        MOONS | {"standardize": True, "holdout": {"fraction": 0.5}, "class_weight": {"1": 2}},
        {"points": (np.array(sample("lecture")["points"]) + 1e6).tolist(), "C": 10},
    ],
)
def test_the_last_step_is_the_fit(client, body):
    body = sample("lecture") | body
    model = ask(client, "steps", **body, max_steps=20_000)["model"]
    decision = ask(client, "predict", model=model, points=body["points"])["decision"]
    assert decision == approx(ask(client, "fit", **body)["decision"], abs=1e-5)


def test_a_run_is_cut_at_max_steps(client):
    run = ask(client, "steps", **MOONS, max_steps=1)
    assert (len(run["steps"]), run["truncated"]) == (1, True)
    assert len(run["model"]["coefficients"]) == 2
    assert client.post("/api/v1/steps", json=MOONS | {"max_steps": 10**9}).status_code == 413


def test_a_point_in_both_classes_has_no_hard_margin(client):
    run = ask(client, "steps", points=[[1, 1], [1, 1]], labels=[-1, 1], C="inf")
    assert (run["steps"], run["ending"]) == ([], "unbounded")
