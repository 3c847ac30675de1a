"""Run computations off the event loop, so that one huge job cannot freeze a class.

There are three lanes, each running one job at a time. Every job starts in the quick lane, and one
that outlasts its turn moves to the next. So a job only ever waits for others of about its own size.
Slower jobs pause while a quick one is running, and any job stops when its client leaves.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, Generic, TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from svm_playground.limits import Limits
from svm_playground.qp.budget import Budget

T = TypeVar("T")

# The length of a turn in each lane.
TURN_SECONDS = (0.15, 3, None)
# A slow job still advances under a constant stream of quick ones.
LONGEST_PAUSE_SECONDS = 0.02
BYTES_PER_PLACE = 250_000


class BusyError(Exception):
    """The queue is full."""


class Jobs:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places_taken = 0
        self._lanes = [asyncio.Lock() for _ in TURN_SECONDS]
        self._quick_lane_is_idle = threading.Event()
        self._quick_lane_is_idle.set()
        self._threads = ThreadPoolExecutor(len(self._lanes), thread_name_prefix="job")

    async def run(self, request: Request, work: Callable[[Budget], T]) -> T:
        """The result of `work(budget)`. It may be restarted, so it must change nothing."""
        # A large request holds more memory while it waits, so it takes more places.
        places = 1 + len(await request.body()) // BYTES_PER_PLACE
        if self._places_taken and self._places_taken + places > self._limits.queue:
            raise BusyError
        self._places_taken += places
        # The body has been read, so the only message left to receive is the disconnection.
        leaving = asyncio.ensure_future(request.receive())
        try:
            return await self._run(work, leaving)
        finally:
            leaving.cancel()
            self._places_taken -= places

    async def _run(self, work: Callable[[Budget], T], leaving: asyncio.Future[Any]) -> T:
        job: _Job[T] | None = None
        for number, seconds in enumerate(TURN_SECONDS):
            async with self._turn(number):
                if leaving.done() and not job:
                    break
                job = job or _Job(work, self._limits, self._threads)
                job.gives_way_to = self._quick_lane_is_idle if number else None
                await job.wait(seconds, unless=leaving)
                if job.outcome.done():
                    return job.outcome.result()
                if leaving.done() or self._lanes[number + 1].locked():
                    # It waits for the next lane empty-handed, so waiting jobs hold no matrices.
                    if await job.finishes_anyway():
                        return job.outcome.result()
                    job = None
        raise ClientDisconnect

    @asynccontextmanager
    async def _turn(self, lane: int) -> AsyncIterator[None]:
        async with self._lanes[lane]:
            if lane == 0:
                self._quick_lane_is_idle.clear()
            try:
                yield
            finally:
                if lane == 0:
                    self._quick_lane_is_idle.set()


class _Job(Generic[T]):
    def __init__(
        self, work: Callable[[Budget], T], limits: Limits, threads: ThreadPoolExecutor
    ) -> None:
        self.gives_way_to: threading.Event | None = None
        self._is_called_off = self._was_cut_short = False
        budget = Budget(limits.seconds, limits.memory_bytes, self._checkpoint)
        self.outcome = asyncio.get_running_loop().run_in_executor(threads, work, budget)

    async def wait(self, seconds: float | None, unless: asyncio.Future[Any]) -> None:
        try:
            first = asyncio.FIRST_COMPLETED
            await asyncio.wait([self.outcome, unless], timeout=seconds, return_when=first)
        except asyncio.CancelledError:  # the server is shutting down
            self._is_called_off = True
            raise

    async def finishes_anyway(self) -> bool:
        """Call the job off and wait for it. It may have been past its last checkpoint."""
        self._is_called_off = True
        await asyncio.gather(self.outcome, return_exceptions=True)
        return not self._was_cut_short

    def _checkpoint(self) -> bool:
        """Called from the job's threads now and then: whether it should stop."""
        if self.gives_way_to:
            self.gives_way_to.wait(LONGEST_PAUSE_SECONDS)
        if self._is_called_off:
            self._was_cut_short = True
        return self._was_cut_short
