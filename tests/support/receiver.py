"""A backend on loopback that takes webhooks, and checks each with the official library."""

import contextlib
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self

from standardwebhooks import Webhook

SECRET = "whsec_" + "c2VjcmV0" * 4


class Request(NamedTuple):
    event: dict[str, Any]
    headers: dict[str, str]
    body: bytes


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class Receiver:
    """`answer(event)` gives a status, or a status and headers. `hang` is an answer that waits for `resume`."""

    def __init__(self, secret: str | bytes = SECRET) -> None:
        self.requests: list[Request] = []
        self.answer: Callable[[dict[str, Any]], Any] = lambda _: 204
        self.resume = threading.Event()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self) -> None:
                body, headers = self.rfile.read(int(self.headers["content-length"])), dict(self.headers)
                event, answer = Webhook(secret).verify(body, headers), receiver.answer
                receiver.requests.append(Request(event, headers, body))
                given = answer(event)
                status, more = given if isinstance(given, tuple) else (given, {})
                self.send_response(status)
                for name, value in ({"content-length": "0"} | more).items():
                    self.send_header(name, value)
                self.end_headers()

            def handle(self) -> None:
                with contextlib.suppress(ConnectionError):
                    super().handle()

            def log_message(self, *_: object) -> None:
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/private-path"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.resume.set()
        self._server.shutdown()
        self._server.server_close()

    def hang(self, _: object) -> int:
        self.resume.wait()
        return 204

    def texts(self, room: str | None = None) -> list[str]:
        events = [each.event for each in self.requests]
        return [each["text"] for each in events if each["type"] == "message" and room in (None, each["room"])]
