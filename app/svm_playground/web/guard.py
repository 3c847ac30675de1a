"""What holds for every request: a limit on its size, security headers, and no leaked trace."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from svm_playground.limits import Limits
from svm_playground.messages import LimitError
from svm_playground.web.errors import refuse, report_failure

OWN_FILES_ONLY = (
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; object-src 'none'"
)
SECURITY_HEADERS = {
    "Content-Security-Policy": OWN_FILES_ONLY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Guard:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        has_started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_started
            if message["type"] == "http.response.start":
                has_started = True
                headers = MutableHeaders(scope=message)
                for name, value in SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            # Refuse before the body is sent. The bytes that arrive are counted further in.
            self._limits.check("body_bytes", int(Headers(scope=scope).get("content-length", 0)))
            await self._app(scope, receive, send_with_headers)
        except LimitError as error:
            await refuse(413, error.message, ("body",))(scope, receive, send_with_headers)
        except Exception as error:
            response = report_failure(scope["path"], error)
            if not has_started:
                await response(scope, receive, send_with_headers)
