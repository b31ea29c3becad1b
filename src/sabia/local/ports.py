"""Reserves loopback ports for processes that bind them later, and again after each restart.

A TCP port cannot be held for another process. So a reservation is the UDP port of the same number, which every
`sabia up` respects and which the kernel frees when its holder dies.
"""

from __future__ import annotations

import errno
import random
import socket
from pathlib import Path
from typing import Self

from sabia.errors import SabiaError

LOOPBACK = "127.0.0.1"
_CANDIDATES = range(15_000, 65_536)
_ATTEMPTS = 500


class Ports:
    def __init__(self) -> None:
        self._reservations: list[socket.socket] = []
        # An outgoing connection takes its own port from the ephemeral range, and could take a dead replica's.
        ephemeral = ephemeral_ports()
        self._choices = [port for port in _CANDIDATES if port not in ephemeral] or _CANDIDATES

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._reservations:
            self._reservations.pop().close()

    def claim(self, port: int) -> int:
        """Reserves `port`, or says why it cannot be used."""
        try:
            self._reserve(port)
        except OSError as error:
            problem = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
            raise SabiaError(f"Port {port} {problem}. Choose another with --port.") from None
        return port

    def pick(self) -> int:
        """Reserves any free port."""
        for port in random.SystemRandom().choices(self._choices, k=_ATTEMPTS):
            try:
                self._reserve(port)
            except OSError:
                continue
            return port
        raise SabiaError(f"Found no free port on {LOOPBACK}.")

    def _reserve(self, port: int) -> None:
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        try:
            reservation.bind((LOOPBACK, port))
            # Without SO_REUSEPORT, this fails even against hubs, which would let one more listener join them.
            socket.create_server((LOOPBACK, port)).close()
        except OSError:
            reservation.close()
            raise
        self._reservations.append(reservation)


def ephemeral_ports() -> range:
    try:
        first, last = map(int, Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split())
    except (OSError, ValueError):
        first, last = 32_768, 65_535
    return range(first, last + 1)
