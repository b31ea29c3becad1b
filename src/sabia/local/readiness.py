"""Asks a process on loopback whether it is ready, each in its own protocol."""

import socket

from sabia.local.ports import LOOPBACK

_TIMEOUT_SECONDS = 1


def service_ready(metrics_port: int) -> bool:
    return _ask(metrics_port, b"GET /readyz HTTP/1.0\r\n\r\n").startswith(b"HTTP/1.1 200")


def nats_ready(port: int) -> bool:
    return _ask(port, b"").startswith(b"INFO ")


def redis_ready(port: int, password: str) -> bool:
    # While it replays its log, Redis accepts AUTH and refuses PING.
    return _ask(port, f"AUTH {password}\r\nPING\r\n".encode(), lines=2) == b"+OK\r\n+PONG\r\n"


def _ask(port: int, question: bytes, lines: int = 1) -> bytes:
    try:
        with socket.create_connection((LOOPBACK, port), _TIMEOUT_SECONDS) as peer, peer.makefile("rb") as answer:
            peer.sendall(question)
            return b"".join(answer.readline() for _ in range(lines))
    except OSError:
        return b""
