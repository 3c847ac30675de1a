"""The largest fits, each in a process of its own so that its peak memory is its own."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.problems import make
from benchmarks.timing import print_table
from svm_playground import fit

CASES = [
    ("moons", 100_000, "linear"),
    ("blobs-20", 100_000, "linear"),
    ("moons", 50_000, "rbf"),
    ("checkers", 50_000, "rbf"),
    ("blobs-10", 50_000, "rbf"),
]


def measure(shape, n, kernel, seed):
    X, y = make(shape, n, seed)
    started = time.perf_counter()
    status = fit(X, y, kernel={"type": kernel}).status
    seconds = time.perf_counter() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return f"{shape}, {kernel}", f"{n:,}", status, f"{seconds:.2f}", f"{megabytes:.0f}"


def scale(seed):
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as processes:
        rows = (processes.submit(measure, *case, seed).result() for case in CASES)
        print_table("Scale, C=1", ["case", "points", "status", "seconds", "peak MB"], rows)
