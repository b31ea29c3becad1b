import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sabia_assistant.bot import settings
from tests.assistant.office import Person, open_office


@pytest.fixture
async def office() -> list[Person]:
    return await open_office()


@pytest.fixture
def ana(office):
    return office[0]


@pytest.fixture
def bruno(office):
    return office[1]


@pytest.fixture
def carla(office):
    return office[2]


@pytest.fixture
def dan(office):
    return office[3]


@pytest.fixture
def configure(monkeypatch):
    def set_variables(**values: str) -> None:
        for name, value in values.items():
            monkeypatch.setenv(f"SABIA_ASSISTANT_{name.upper()}", value)
        settings.cache_clear()

    yield set_variables
    settings.cache_clear()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.requests.append((self.headers, body))
        answer = self.server.answer(json.loads(body))
        self.send_response(answer if isinstance(answer, int) else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())

    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture
def server() -> Iterator[ThreadingHTTPServer]:
    """`answer(body)` gives a status, or the text of a chat completion."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as running:
        running.requests, running.answer = [], lambda body: 200
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        yield running
        running.shutdown()
