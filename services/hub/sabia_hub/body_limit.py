"""Refuses an oversized body before it is read into memory."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sabia.room.refusals import Code
from sabia_hub.problems import Problem


class BodyLimit:
    def __init__(self, app: ASGIApp, limit: int) -> None:
        self._app = app
        self._limit = limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._limit:
                raise Problem(413, Code.TOO_LARGE, f"The body is larger than the limit of {self._limit:,} bytes.")
            return message

        return await self._app(scope, receive_within_limit, send)
