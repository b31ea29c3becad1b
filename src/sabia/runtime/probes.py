"""Serves /metrics, /healthz and /readyz on the service's own event loop, so a stuck loop fails its probes."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from prometheus_client import generate_latest

from sabia.errors import SabiaError


async def serve_probes(
    host: str,
    port: int,
    not_ready: Callable[[], list[str]],
    before_scrape: Callable[[], Awaitable[None]],
    reload: Callable[[list[str]], Awaitable[None]] | None = None,
) -> asyncio.Server:
    async def respond(path: bytes) -> tuple[HTTPStatus, bytes]:
        if path == b"/metrics":
            await before_scrape()
            return HTTPStatus.OK, generate_latest()
        if reload and path.startswith(b"/reload/"):
            try:
                await reload(path.removeprefix(b"/reload/").decode(errors="replace").split(","))
            except SabiaError as error:
                return HTTPStatus.UNPROCESSABLE_ENTITY, f"{error}\n".encode()
            return HTTPStatus.OK, b"ok\n"
        if path == b"/readyz" and (faults := not_ready()):
            return HTTPStatus.SERVICE_UNAVAILABLE, f"not ready: {', '.join(faults)}\n".encode()
        if path in (b"/healthz", b"/readyz"):
            return HTTPStatus.OK, b"ok\n"
        return HTTPStatus.NOT_FOUND, b"try /metrics, /healthz or /readyz\n"

    async def handle(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, IndexError, asyncio.LimitOverrunError):
            request = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 5)
            status, body = await respond(request.split(b" ", 2)[1].partition(b"?")[0])
            head = (
                f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Length: {len(body)}\r\n"
                "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\nConnection: close\r\n\r\n"
            )
            writer.write(head.encode() + body)
            await writer.drain()

    try:
        return await asyncio.start_server(handle, host, port)
    except OSError as error:
        raise SabiaError(f"Cannot listen on {host}:{port} (SABIA_METRICS_PORT): {error.strerror}") from None
