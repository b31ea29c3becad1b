"""Lets a request's `traceparent` header put its work into the caller's trace."""

from contextvars import ContextVar

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

callers_trace: ContextVar[str] = ContextVar("callers_trace", default="")


class TraceHeader:
    """A WebSocket's header is ignored: each of its messages has a trace of its own."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = callers_trace.set(Headers(scope=scope).get("traceparent", "") if scope["type"] == "http" else "")
        try:
            await self._app(scope, receive, send)
        finally:
            callers_trace.reset(token)
