"""Run computations off the event loop, so that one huge job cannot freeze a class.

Jobs take turns in a quick lane. One that outlasts its turn moves to a slow lane, where it gives
way whenever a quick job is running, and stops if its client leaves.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import Request

from svm_playground.limits import Limits
from svm_playground.qp.budget import Budget

T = TypeVar("T")

QUICK_SECONDS = 0.1
SLOW_JOBS = 2
# A slow job still advances under a constant stream of quick ones.
LONGEST_PAUSE_SECONDS = 0.02
BYTES_PER_PLACE = 250_000


class BusyError(Exception):
    """The queue is full."""


class ClientLeftError(Exception):
    """Nobody is waiting for the answer any more."""


class Jobs:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places_taken = 0
        self._quick_lane = asyncio.Semaphore(1)
        self._slow_lane = asyncio.Semaphore(SLOW_JOBS)
        self._quick_lane_is_idle = threading.Event()
        self._quick_lane_is_idle.set()
        self._threads = ThreadPoolExecutor(1 + SLOW_JOBS, thread_name_prefix="job")

    async def run(self, request: Request, work: Callable[[Budget], T]) -> T:
        """The result of `work(budget)`. It may be started twice, so it must change nothing."""
        # A large request holds more memory while it waits, so it takes more places.
        places = 1 + len(await request.body()) // BYTES_PER_PLACE
        if self._places_taken and self._places_taken + places > self._limits.queue:
            raise BusyError
        self._places_taken += places
        try:
            return await self._run(request, work)
        finally:
            self._places_taken -= places

    async def _run(self, request: Request, work: Callable[[Budget], T]) -> T:
        async with self._quick_lane:
            job = _Job(self._quick_lane_is_idle)
            self._quick_lane_is_idle.clear()
            try:
                outcome = self._start(job, work)
                await asyncio.wait([outcome], timeout=QUICK_SECONDS)
                if not outcome.done() and self._slow_lane.locked():
                    # It waits its turn empty-handed, so that waiting jobs hold no matrices.
                    job.is_called_off = True
                    await asyncio.wait([outcome])
            finally:
                self._quick_lane_is_idle.set()
        if outcome.done() and not job.was_cut_short:
            return outcome.result()
        async with self._slow_lane:
            if job.was_cut_short:
                outcome.exception()  # seen, and of no interest
                job = _Job(self._quick_lane_is_idle)
                outcome = self._start(job, work)
            job.is_slow = True
            return await _unless_client_leaves(request, job, outcome)

    def _start(self, job: "_Job", work: Callable[[Budget], T]) -> asyncio.Future[T]:
        budget = Budget(self._limits.seconds, self._limits.memory_bytes, job.checkpoint)
        return asyncio.get_running_loop().run_in_executor(self._threads, work, budget)


class _Job:
    def __init__(self, quick_lane_is_idle: threading.Event) -> None:
        self._quick_lane_is_idle = quick_lane_is_idle
        self.is_slow = self.is_called_off = self.was_cut_short = False

    def checkpoint(self) -> bool:
        """Called from the job's thread now and then: whether it should stop."""
        if self.is_slow:
            self._quick_lane_is_idle.wait(LONGEST_PAUSE_SECONDS)
        self.was_cut_short = self.is_called_off
        return self.was_cut_short


async def _unless_client_leaves(request: Request, job: _Job, outcome: asyncio.Future[T]) -> T:
    # The body has been read, so the only message left to receive is the disconnection.
    leaving: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([outcome, leaving], return_when=asyncio.FIRST_COMPLETED)
        if outcome.done():
            return outcome.result()
    finally:
        leaving.cancel()
        job.is_called_off = True
    await asyncio.gather(outcome, return_exceptions=True)
    raise ClientLeftError
