"""The queue, with jobs that run until they are told to stop, so that nothing here is timed."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import ClientDisconnect

from svm_playground.limits import Limits
from svm_playground.web.jobs import BusyError, Jobs
from svm_playground.web.schemas import XOR


class Visitor:
    """A request, and its job."""

    def __init__(self, size=0):
        self.size, self.has_left = size, asyncio.Event()
        self.may_finish, self.is_running = threading.Event(), False

    async def body(self):
        return bytes(self.size)

    async def receive(self):
        await self.has_left.wait()
        return {"type": "http.disconnect"}

    def work(self, budget):
        self.is_running = True
        while not (budget.is_spent() or self.may_finish.is_set()):
            time.sleep(0.001)
        self.is_running = False
        return "whole" if self.may_finish.is_set() else "partial"

    def join(self, jobs):
        return asyncio.ensure_future(jobs.run(self, self.work))


def run(scenario):
    # In a thread of its own, as Playwright keeps an event loop running in the main one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(scenario(), 25)).result()


def test_small_jobs_pass_huge_ones_which_still_finish_whole():
    async def scenario():
        jobs, huge = Jobs(Limits()), [Visitor() for _ in range(4)]
        answers = [visitor.join(jobs) for visitor in huge]
        await asyncio.sleep(0)
        assert await jobs.run(Visitor(), lambda budget: "small") == "small"
        assert sum(visitor.is_running for visitor in huge) <= 2
        for visitor in huge:
            visitor.may_finish.set()
        assert set(await asyncio.gather(*answers)) == {"whole"}

    run(scenario)


def test_a_middling_job_does_not_wait_for_a_huge_one(monkeypatch):
    monkeypatch.setattr("svm_playground.web.jobs.TURN_SECONDS", (0.01, 0.5, None))

    async def scenario():
        jobs, huge, middling = Jobs(Limits()), Visitor(), Visitor()
        huge_answer = huge.join(jobs)
        await asyncio.sleep(0)
        answer = middling.join(jobs)
        await asyncio.sleep(0.1)
        middling.may_finish.set()
        assert await answer == "whole"
        assert not huge_answer.done()
        huge.may_finish.set()
        await huge_answer

    run(scenario)


def test_a_job_stops_when_its_client_leaves():
    async def scenario():
        visitor = Visitor()
        answer = visitor.join(Jobs(Limits()))
        while not visitor.is_running:
            await asyncio.sleep(0.001)
        visitor.has_left.set()
        with pytest.raises(ClientDisconnect):
            await answer
        assert not visitor.is_running

    run(scenario)


@pytest.mark.parametrize("sizes", [[0, 0, 0], [600_000]], ids=["many", "one large"])
def test_the_queue_is_bounded_and_frees_its_places(sizes):
    async def scenario():
        jobs, visitors = Jobs(Limits(queue=3)), [Visitor(size) for size in sizes]
        answers = [visitor.join(jobs) for visitor in visitors]
        await asyncio.sleep(0)
        with pytest.raises(BusyError):
            await jobs.run(Visitor(), lambda budget: None)
        for visitor in visitors:
            visitor.may_finish.set()
        await asyncio.gather(*answers)
        assert await jobs.run(Visitor(), lambda budget: "in") == "in"

    run(scenario)


def test_a_full_queue_answers_503_with_retry_after(client, monkeypatch):
    monkeypatch.setattr(client.app.state.jobs, "_places_taken", Limits().queue)
    reply = client.post("/api/v1/fit", json=XOR)
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
    assert reply.json()["detail"][0]["type"] == "server_busy"
