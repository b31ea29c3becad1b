"""Runs the hub."""

from __future__ import annotations

import asyncio
import contextlib
import socket
from collections.abc import Iterator

import uvicorn
from prometheus_client import REGISTRY

from sabia.errors import SabiaError
from sabia.runtime import Service
from sabia.store.durability import warn_if_unsafe
from sabia_hub.api import build_api
from sabia_hub.hub import Hub
from sabia_hub.redis_watch import RedisWatch
from sabia_hub.server_metrics import ServerMetrics
from sabia_hub.settings import HubSettings
from sabia_hub.socket_protocol import dropping_after

_DEFAULT_PORT = 8000
_BACKLOG = 4096


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The service runtime handles signals."""
        yield


async def serve(service: Service) -> None:
    hub = Hub(service, HubSettings.read())
    await hub.redis.open(service.stopping)
    await hub.bus.open(service.stopping)
    await hub.proposer.open()
    service.spawn(hub.feeds.poll_forever())
    watch = RedisWatch(hub.redis)
    service.spawn(watch.watch_forever())
    await warn_if_unsafe(hub.redis)
    if hub.auth.keys:
        service.spawn(hub.auth.keys.refresh_forever())
    servers = ServerMetrics(hub.bus, hub.redis, service.settings.redis_url, service.apps)
    REGISTRY.register(servers)
    service.on_scrape(servers.refresh)
    service.on_reload(hub.adopt)
    config = uvicorn.Config(
        build_api(hub),
        ws=dropping_after(hub.settings.stalled_reader_seconds),
        ws_max_size=hub.settings.max_body,
        # Compression would more than double the memory of an idle socket.
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        timeout_keep_alive=75,
        # Every sender gets an acknowledgement, or the 503 that tells it to send again.
        timeout_graceful_shutdown=int(hub.settings.commit_seconds) + 2,
    )
    server = _Server(config)
    serving = asyncio.create_task(
        server.serve([_listen(service.settings.host, service.settings.port or _DEFAULT_PORT)])
    )
    service.require("http", lambda: server.started and not serving.done())
    service.require("nats", lambda: hub.bus.connected)
    service.require("redis", watch.is_well)

    await service.until_stopped()
    # Requests finish, and sockets are closed with 1012, which tells their clients to reconnect.
    server.should_exit = True
    await serving
    await service.close()
    await hub.understander.close()
    await hub.bus.close()
    await hub.redis.close()


def _listen(host: str, port: int) -> socket.socket:
    """Replicas on one machine share the port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG, reuse_port=True)
    except OSError as error:
        raise SabiaError(f"Cannot listen on {host}:{port} (SABIA_PORT): {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
