"""Refuses a body that is too large before it is read into memory, and JSON that is too deep before it is parsed."""

import itertools
import re

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sabia.room.refusals import Code
from sabia_hub.problems import Problem

_UPLOAD = re.compile(r"/v1(/bots)?/rooms/[^/]+/attachments")
_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NOT_BRACKETS = bytes(set(range(256)) - _STEP.keys())


def require_shallow(document: bytes, limit: int) -> None:
    if document.count(b"[") + document.count(b"{") <= limit:
        return
    outside_strings = b"".join(_ESCAPE.sub(b"", document).split(b'"')[::2])
    steps = map(_STEP.__getitem__, outside_strings.translate(None, _NOT_BRACKETS))
    if max(itertools.accumulate(steps), default=0) > limit:
        raise Problem(400, Code.INVALID, f"The JSON is nested deeper than the limit of {limit}.")


class BodyLimit:
    def __init__(self, app: ASGIApp, limit: int, depth: int) -> None:
        self._app = app
        self._limit = limit
        self._depth = depth

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A picture's route reads its own body, under its own limit.
        if scope["type"] != "http" or _UPLOAD.fullmatch(scope["path"]):
            return await self._app(scope, receive, send)
        received = bytearray()

        async def receive_within_limits() -> Message:
            message = await receive()
            received.extend(message.get("body", b""))
            if len(received) > self._limit:
                raise Problem(413, Code.TOO_LARGE, f"The body is larger than the limit of {self._limit:,} bytes.")
            if message["type"] == "http.request" and not message.get("more_body"):
                require_shallow(bytes(received), self._depth)
            return message

        return await self._app(scope, receive_within_limits, send)
