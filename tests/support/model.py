"""A mock language model that streams, stalls, refuses and breaks off, and a way to serve it on the loopback address."""

import asyncio
import json
import socket
import threading
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, StreamingResponse
from starlette.routing import Route

from tests.support.waiting import until

STALL, BREAK = object(), object()


@contextmanager
def serving(make_app):
    """`make_app` gets the server's address, which is also what this yields."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = uvicorn.Server(uvicorn.Config(make_app(url), log_level="critical", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        until(lambda: server.started)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def calling(name, **arguments):
    """A reply that asks for a tool, with its arguments in two pieces."""
    text = json.dumps(arguments)
    first = {"index": 0, "id": "c1", "type": "function", "function": {"name": name, "arguments": text[:3]}}
    return [{"tool_calls": [first]}, {"tool_calls": [{"index": 0, "function": {"arguments": text[3:]}}]}]


class Model:
    """Each request gets the next of `script`, and the last one again after that.

    A list is streamed: texts, whole deltas, STALL and BREAK. A pair is a status with its body.
    """

    def __init__(self):
        self.script, self.requests, self.hung_up = [], [], 0

    def app(self, url):
        self.url = f"{url}/v1"
        return Starlette(routes=[Route("/{path:path}", self._answer, methods=["POST"])])

    async def _answer(self, request):
        self.requests.append({"url": str(request.url), "headers": dict(request.headers), **await request.json()})
        reply = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        if isinstance(reply, tuple):
            return JSONResponse(reply[1], reply[0], {"retry-after-ms": "1"})
        return StreamingResponse(self._stream(reply), media_type="text/event-stream")

    async def _stream(self, pieces):
        def chunk(choices, **more):
            about = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
            return f"data: {json.dumps({**about, 'choices': choices, **more})}\n\n"

        for piece in pieces:
            if piece is BREAK:
                return
            if piece is STALL:
                try:
                    await asyncio.Event().wait()
                finally:
                    self.hung_up += 1
            delta = {"content": piece} if isinstance(piece, str) else piece
            yield chunk([{"index": 0, "delta": {"role": "assistant", **delta}}])
        yield chunk([{"index": 0, "delta": {}, "finish_reason": "stop"}])
        yield chunk([], usage={"prompt_tokens": 70, "completion_tokens": 30, "total_tokens": 100})
        yield "data: [DONE]\n\n"
