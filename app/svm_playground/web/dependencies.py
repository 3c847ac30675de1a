"""What a route can ask for in its signature."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from svm_playground.limits import Limits
from svm_playground.qp.budget import Budget
from svm_playground.web.jobs import Jobs
from svm_playground.web.settings import ServerSettings

T = TypeVar("T")


@dataclass(frozen=True)
class ServerContext:
    request: Request

    @property
    def settings(self) -> ServerSettings:
        settings: ServerSettings = self.request.app.state.settings
        return settings

    @property
    def limits(self) -> Limits:
        return self.settings.limits

    async def run(self, work: Callable[[Budget], T]) -> T:
        """Do `work(budget)` in the job queue. Long loops should look at the budget as they go."""
        jobs: Jobs = self.request.app.state.jobs
        return await jobs.run(self.request, work)


async def _context(request: Request) -> ServerContext:
    return ServerContext(request)


Server = Annotated[ServerContext, Depends(_context)]
