"""Every refusal in one shape, {"detail": [{"loc", "msg", "type", "ctx"}]}."""

import logging
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from svm_playground.messages import InputError, LimitError, Message, Param
from svm_playground.spec import Reply
from svm_playground.web.jobs import BusyError

MOST_PROBLEMS = 10


class Problem(Reply):
    loc: list[str | int] = Field(description="The path to the field, and the row.")
    msg: str
    type: str = Field(description="A stable code.")
    ctx: dict[str, Param] = Field(description="The code's parameters.")


class Refusal(Reply):
    detail: list[Problem]


REFUSALS: dict[int | str, dict[str, Any]] = {
    413: {"model": Refusal, "description": "Past one of the server's limits."},
    422: {"model": Refusal, "description": "Bad input."},
    503: {"model": Refusal, "description": "The queue is full. Try again after Retry-After."},
}


def install(app: FastAPI) -> None:
    app.exception_handler(InputError)(_input_error)
    app.exception_handler(RequestValidationError)(_validation_error)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(BusyError)(_busy)
    app.exception_handler(ClientDisconnect)(_client_left)


def refuse(status: int, message: Message, where: tuple[str | int, ...] = ()) -> JSONResponse:
    problem = Problem(loc=list(where), msg=message.text, type=message.code, ctx=message.params)
    return _respond(status, [problem])


def report_failure(path: str, error: Exception) -> JSONResponse:
    """Our own fault. The log names its kind and route, as its text could quote a user's data."""
    logging.getLogger("uvicorn.error").error("%s while answering %r", type(error).__name__, path)
    return refuse(500, Message.of("server_fault"))


def _respond(status: int, problems: list[Problem]) -> JSONResponse:
    return JSONResponse(Refusal(detail=problems).model_dump(mode="json"), status)


async def _input_error(request: Request, error: InputError) -> Response:
    source = () if error.where[:1] in (("query",), ("path",), ("body",)) else ("body",)
    status = 413 if isinstance(error, LimitError) else 422
    return refuse(status, error.message, (*source, *error.where))


async def _validation_error(request: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes) and "json" not in request.headers.get("content-type", ""):
        return refuse(422, Message.of("not_json"), ("header", "content-type"))
    return _respond(422, [_problem(found) for found in error.errors()[:MOST_PROBLEMS]])


def _problem(found: dict[str, Any]) -> Problem:
    context = found.get("ctx", {})
    return Problem(
        loc=[part if isinstance(part, int) else _excerpt(part) for part in found["loc"]],
        msg=_excerpt(found["msg"]),
        type=found["type"],
        ctx={
            name: value if isinstance(value, int | float) else _excerpt(value)
            for name, value in context.items()
        },
    )


def _excerpt(text: object) -> str:
    """Short, and without the lone surrogates that JSON can carry in but UTF-8 cannot carry out."""
    return str(text)[:400].encode(errors="replace").decode()


async def _http_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == 400:  # FastAPI's word for a body that it could not parse
        return refuse(422, Message.of("not_json"), ("body",))
    if error.status_code == 413:
        limit = request.app.state.settings.limits.body_bytes
        return refuse(
            413, Message.of("limit_body_bytes", name="body_bytes", limit=limit), ("body",)
        )
    response = refuse(error.status_code, Message(f"http_{error.status_code}", {}, error.detail))
    response.headers.update(error.headers or {})
    return response


async def _busy(request: Request, error: BusyError) -> Response:
    response = refuse(503, Message.of("server_busy"))
    response.headers["Retry-After"] = "1"
    return response


async def _client_left(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=499)
