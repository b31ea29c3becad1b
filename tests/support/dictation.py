"""The endpoint from which the bot in `scribe` takes its pieces."""

import select
import socket
import threading
from contextlib import suppress
from pathlib import Path

SCRIBE = Path(__file__).with_name("scribe")


class Dictation:
    """Say `str(dictation)` to the bot. Each run of its handler is one of `requests`."""

    def __init__(self):
        self._server = socket.create_server(("127.0.0.1", 0))
        self.requests = []
        threading.Thread(target=self._accept, daemon=True).start()

    def __str__(self):
        return str(self._server.getsockname()[1])

    def write(self, *pieces):
        self.requests[-1].sendall("".join(f"{piece}\n" for piece in pieces).encode())

    def finish(self):
        self.requests[-1].shutdown(socket.SHUT_WR)

    def is_hung_up(self):
        return bool(select.select(self.requests[-1:], [], [], 0)[0])

    def close(self):
        self._server.shutdown(socket.SHUT_RDWR)
        for each in (self._server, *self.requests):
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                request, _ = self._server.accept()
                request.recv(65536)
                request.sendall(b"HTTP/1.0 200 OK\r\n\r\n")
                self.requests.append(request)
