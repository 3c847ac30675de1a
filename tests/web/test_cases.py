"""Small problems with known answers, each standing for a kind of fault seen in SVM tools."""

import json
from pathlib import Path

import numpy as np
import pytest

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(client, case):
    expected = dict(case["expect"])
    within = expected.pop("within", 1e-6)
    response = client.post("/api/v1/fit", json=case["request"])
    assert response.status_code == expected.pop("http", 200), response.text
    reply = response.json()
    # "Of the largest expected value": g sets the scale of a b or a w that should be 0.
    scale_of_zero = np.abs(expected.get("decision", 0)).max()
    for name, value in expected.items():
        found = reply["certificate"]["dual"] if name == "dual" else reply[name]
        if name in ("status", "role", "support"):
            assert found == value, name
        else:
            allowed = within * (np.abs(value).max() or scale_of_zero)
            np.testing.assert_allclose(found, value, rtol=0, atol=allowed, err_msg=name)


@pytest.mark.parametrize(
    ("name", "where", "words"),
    [
        ("chi2-negative", ["body", "points", 1], "row 1"),
        ("one-class", ["body", "labels"], "Class −1 is missing"),
        ("null-cell", ["body", "points", 1, 1], "number"),
    ],
)
def test_refusals_name_the_cause(client, name, where, words):
    (case,) = (case for case in CASES if case["name"] == name)
    (problem,) = client.post("/api/v1/fit", json=case["request"]).json()["detail"]
    assert problem["loc"] == where
    assert words in problem["msg"]
