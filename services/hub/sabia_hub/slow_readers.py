"""Drops a WebSocket whose client has stopped reading. A closing frame would only wait behind what is unread."""

from __future__ import annotations

import asyncio

from prometheus_client import Counter
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_DROPPED = Counter("sabia_sockets_dropped", "WebSockets dropped because their client stopped reading.")
_MOST_UNSENT_BYTES = 1024 * 1024


def dropping_after(seconds: float) -> type[asyncio.Protocol]:
    """Uvicorn's WebSocket protocol, for clients that may leave their buffers full for that long."""

    class Dropping(WebSocketsSansIOProtocol):
        _stall: asyncio.TimerHandle | None = None

        def pause_writing(self) -> None:
            super().pause_writing()
            self._stall = self.loop.call_later(seconds, self._drop)

        def resume_writing(self) -> None:
            super().resume_writing()
            if self._stall:
                self._stall.cancel()

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            if self._stall:
                self._stall.cancel()

        def handle_ping(self) -> None:
            """Pongs are the one thing that is written without waiting for room."""
            if self.transport.is_closing():
                return
            super().handle_ping()
            if self.transport.get_write_buffer_size() > _MOST_UNSENT_BYTES:
                self._drop()

        def _drop(self) -> None:
            _DROPPED.inc()
            self.transport.abort()

    return Dropping
