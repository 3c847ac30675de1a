"""Clients that load a server of ours on loopback, each for a bounded time."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException

import numpy as np

from benchmarks.problems import make
from svm_playground import fit

HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
SCREEN = {"width": 900, "height": 600, "adaptive": True, "regions": True, "encoding": "none"}


@dataclass(frozen=True)
class Answer:
    status: int
    milliseconds: float
    size: int


class Client:
    def __init__(self, port, prefix="/"):
        self._connection, self._prefix = HTTPConnection("127.0.0.1", port, timeout=150), prefix

    def post(self, route, body):
        started = time.perf_counter()
        try:
            self._connection.request("POST", f"{self._prefix}api/v1/{route}", body, HEADERS)
            reply = self._connection.getresponse()
            status, size = reply.status, len(reply.read())
        except (OSError, HTTPException):
            self._connection.close()
            status = size = 0
        return Answer(status, 1000 * (time.perf_counter() - started), size)


def fit_request(n, seed, shape="moons", **fields):
    X, y = make(shape, n, seed)
    points = {"points": X.round(3).tolist(), "labels": y.astype(int).tolist()}
    return points | {"kernel": {"type": "rbf", "gamma": 1}, "C": 1} | fields


def drag_requests(n, seed, steps=20):
    """What the page sends while a point is dragged: each request warm-started from the last."""
    request, bodies = fit_request(n, seed), []
    for _ in range(steps):
        alpha = fit(**request).alpha.tolist()
        request["points"][0] = np.add(request["points"][0], (0.05, -0.05)).round(3).tolist()
        bodies.append(json.dumps(request | {"warm_start": alpha, "surface": SCREEN}).encode())
    return bodies


def run_clients(port, clients, seconds, requests, *, every=0, prefix="/"):
    """Each client posts one of `requests` (route, body) at each tick, or as soon as it can."""
    end = time.monotonic() + seconds

    def one_client(seed):
        client, choose, answers = Client(port, prefix), random.Random(seed), []
        tick = time.monotonic() + choose.uniform(0, every)
        while max(tick, time.monotonic()) < end:
            time.sleep(max(tick - time.monotonic(), 0))
            answers.append(client.post(*choose.choice(requests)))
            tick += every
        return answers

    with ThreadPoolExecutor(clients) as threads:
        return [answer for answers in threads.map(one_client, range(clients)) for answer in answers]


def describe(answers):
    median, slow, worst = np.percentile([answer.milliseconds for answer in answers], [50, 95, 100])
    errors = sum(answer.status != 200 for answer in answers)
    return (
        f"{len(answers):,} requests, {errors} errors; median {median:.0f} ms, "
        f"95% within {slow:.0f} ms, worst {worst:.0f} ms"
    )
