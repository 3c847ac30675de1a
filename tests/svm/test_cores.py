"""Work that is shared among cores is done exactly once, wherever it runs."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.problems import make
from svm_playground import cores, fit


@pytest.fixture(autouse=True, params=[1, 2, 5])
def core_count(request, monkeypatch):
    monkeypatch.setattr(cores, "CORES", request.param)
    with ThreadPoolExecutor(4) as pool:
        monkeypatch.setattr(cores, "_pool", lambda: pool)
        yield request.param


@pytest.mark.parametrize(("rows", "width"), [(0, 5), (1, 10**7), (3, 10**6), (1001, 700)])
def test_every_row_is_in_one_batch(rows, width):
    seen = cores.in_batches(lambda at: list(range(rows))[at], rows, rows * width)
    assert sorted(seen) == list(range(rows))


def test_an_error_in_any_batch_reaches_the_caller():
    def work(at):
        if at.stop == 100:
            raise KeyError

    with pytest.raises(KeyError):
        cores.in_batches(work, 100, 10**7)


def test_helpers_follow_the_caller_in_ignoring_overflow():
    with np.errstate(over="ignore"):
        assert cores.in_batches(lambda _: np.exp(np.float64(1000)), 100, 10**7) == np.inf


def test_a_busy_pool_is_not_waited_for():
    release = threading.Event()
    for _ in range(4):
        cores._pool().submit(release.wait, 30)
    threads = cores.in_batches(lambda _: [threading.current_thread()], 100, 10**7)
    release.set()
    assert set(threads) == {threading.current_thread()}


@pytest.mark.parametrize(("shape", "gamma"), [("moons", 3), ("blobs-6", 0.3)])
def test_the_number_of_cores_changes_no_answer(shape, gamma, monkeypatch):
    data, kernel = make(shape, 1700, seed=0), {"type": "rbf", "gamma": gamma}
    shared = fit(*data, kernel=kernel)
    monkeypatch.setattr(cores, "CORES", 1)
    np.testing.assert_allclose(shared.decision, fit(*data, kernel=kernel).decision, atol=1e-6)


def test_work_goes_on_after_the_pool_has_shut_down():
    cores._pool().shutdown()
    assert cores.in_batches(lambda at: at.stop - at.start, 100, 10**7) == 100
