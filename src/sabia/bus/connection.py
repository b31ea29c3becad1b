"""A NATS connection that never gives up."""

from __future__ import annotations

import asyncio
import contextlib

import nats.errors
import structlog
from nats.aio.client import Client

log = structlog.get_logger()


class Bus:
    def __init__(self, urls: str) -> None:
        self._urls = [url.strip() for url in urls.split(",")]
        self.client = Client()
        self._last_error = ""

    @property
    def connected(self) -> bool:
        return self.client.is_connected

    async def open(self, stopping: asyncio.Event) -> None:
        """Waits for NATS, or until the service is told to stop."""
        connecting = asyncio.create_task(
            self.client.connect(
                self._urls,
                max_reconnect_attempts=-1,
                reconnect_time_wait=0.25,  # type: ignore[arg-type]
                # A link that dies silently is given up after about three seconds.
                ping_interval=1,
                max_outstanding_pings=3,
                pending_size=8 * 1024 * 1024,
                error_cb=self._failed,
            )
        )
        stopped = asyncio.create_task(stopping.wait())
        await asyncio.wait((connecting, stopped), return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        if not connecting.done():
            connecting.cancel()
            raise SystemExit(0)
        connecting.result()

    async def publish(self, subject: str, payload: bytes, reply: str = "") -> None:
        """Drops the message while disconnected: a backlog of stale copies would only delay the fresh ones."""
        if self.client.is_connected:
            try:
                await self.client.publish(subject, payload, reply)
            except nats.errors.Error as error:
                await self._failed(error)

    async def close(self) -> None:
        with contextlib.suppress(nats.errors.Error, OSError):
            async with asyncio.timeout(2):
                await self.client.close()

    async def _failed(self, error: Exception) -> None:
        if repr(error) != self._last_error:
            self._last_error = repr(error)
            log.warning("nats_error", error=str(error) or type(error).__name__)
