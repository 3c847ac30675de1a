"""Large JSON, in and out, without holding up everyone else.

Parsing and writing JSON keep the interpreter to themselves, even in a thread. So a body is
measured before it is parsed, and a large reply is written in pieces.
"""

from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from functools import wraps
from typing import Any

import numpy as np
from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic_core import from_json

#: About how many values are written at once, which takes a few milliseconds.
PIECE = 100_000


class LargeJsonRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Awaitable[Any]], **options: Any) -> None:
        @wraps(endpoint)
        async def answer(**arguments: Any) -> Any:
            reply = await endpoint(**arguments)
            if not isinstance(reply, BaseModel) or _size(reply) <= PIECE:
                return reply
            pieces = _pieces(reply, self.response_model_exclude_none)
            return StreamingResponse(pieces, media_type="application/json")

        super().__init__(path, answer, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def measure_first(request: Request) -> Response:
            request = _QuickRequest(request.scope, request.receive)
            request.app.state.settings.limits.check_json(await request.body())
            return await handle(request)

        return measure_first if self.body_field else handle


class _QuickRequest(Request):
    async def json(self) -> Any:
        """pydantic's parser is quicker, but FastAPI can explain only the usual one's errors."""
        with suppress(ValueError):
            return from_json(await self.body())
        return await super().json()


def _size(value: object) -> int:
    """Roughly how many values there are, taking a list's first item as typical."""
    if isinstance(value, np.ndarray):
        return value.size
    if isinstance(value, list):
        return len(value) and len(value) * _size(value[0])
    if isinstance(value, str):
        return 1 + len(value) // 20
    return sum(map(_size, vars(value).values())) if hasattr(value, "__dict__") else 1


def _pieces(model: BaseModel, exclude_none: bool) -> Iterator[str]:
    """The model's JSON: its small fields, then each large one a few rows at a time."""
    fields = {name: getattr(model, name) for name in type(model).model_fields}
    large = [
        name
        for name, value in fields.items()
        if isinstance(value, BaseModel | np.ndarray | list) and _size(value) > PIECE
        # A surface's packed values are one string, which has no rows and is quick to write.
        if not (name == "values" and fields.get("encoding") == "float32")
    ]
    small = model.model_dump_json(exclude=set(large), exclude_none=exclude_none)[:-1]
    yield small
    for place, name in enumerate(large):
        yield f'"{name}":' if small == "{" and not place else f',"{name}":'
        value = fields[name]
        if isinstance(value, BaseModel):
            yield from _pieces(value, exclude_none)
            continue
        rows = max(1, len(value) * PIECE // _size(value))
        for start in range(0, len(value), rows):
            part = model.model_copy(update={name: value[start : start + rows]})
            text = part.model_dump_json(include={name}, exclude_none=exclude_none)
            yield ("," if start else "[") + text.removeprefix(f'{{"{name}":[').removesuffix("]}")
        yield "]"
    yield "}"
