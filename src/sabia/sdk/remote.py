"""Runs a bot anywhere, through a hub's WebSocket, with a token for its handle alone."""

from __future__ import annotations

import asyncio
import random
import secrets
from collections.abc import Coroutine, Mapping
from typing import Any, Literal
from urllib.parse import quote, urlencode

import orjson
import structlog
import websockets
from google.protobuf import json_format
from websockets.asyncio.client import ClientConnection, connect

from sabia.apps import App
from sabia.apps.app import BASE
from sabia.apps.manifest import Manifest
from sabia.bus.holder import Name
from sabia.client import ApiError, Client
from sabia.common.clock import now_ms
from sabia.common.proxies import goes_direct, unusable_proxy
from sabia.model import Attachment, Event, parse_event
from sabia.room.records import Commit, Page, Read
from sabia.sdk.bot import Bot
from sabia.sdk.worker import Renewals, Worker
from sabia.v1.bus_pb2 import Ack, Actor, Delta, Grant, Proposal

log = structlog.get_logger()

_LONGEST_PAUSE = 5.0
_MAX_FRAME = 4 * 1024 * 1024


class RemoteBot:
    """`apps` are those whose folders are at hand. Without its app's, a bot has the stock replies and no flow."""

    def __init__(self, bot: Bot, url: str, token: str, apps: Mapping[str, App]) -> None:
        self._bot = bot
        self._client = Client(url, token, patience=5)
        self._apps = apps
        self._replica = secrets.token_hex(8)
        self._socket: ClientConnection | None = None
        self._worker: Worker | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.connected = asyncio.Event()

    async def run(self) -> None:
        """Reconnects for good. Raises `ApiError` when the hub refuses the token."""
        pause = 0.1
        try:
            while True:
                try:
                    await self._session()
                except ImportError:
                    raise unusable_proxy(self._client.url) from None
                except (websockets.WebSocketException, OSError) as error:
                    log.warning("hub_unreachable", url=self._client.url, error=str(error))
                pause = 0.1 if self.connected.is_set() else min(2 * pause, _LONGEST_PAUSE)
                self.connected.clear()
                await asyncio.sleep(pause * random.uniform(1, 1.5))
        finally:
            for task in self._tasks:
                task.cancel()
            await self._client.close()

    async def send(self, proposal: Proposal) -> None:
        """The hub takes over the retries. While it is away, the lease brings the grant back."""
        kind = proposal.WhichOneof("kind") or ""
        body = json_format.MessageToDict(getattr(proposal, kind), preserving_proto_field_name=True)
        await self._send({"type": kind, "room": proposal.room, "traceparent": proposal.traceparent, kind: body})

    async def _send_delta(self, room: str, delta: Delta) -> None:
        body = {field: getattr(delta, field) for field in ("grant", "text", "restart", "format", "activity")}
        await self._send({"type": "delta", "room": room, "delta": body})

    async def _send(self, frame: dict[str, Any]) -> None:
        try:
            if self._socket and self.connected.is_set():
                await self._socket.send(orjson.dumps(frame).decode())
        except websockets.ConnectionClosed:
            if frame["type"] == "reply":
                log.warning("reply_not_sent", room=frame["room"])

    async def propose(self, proposal: Proposal, seconds: float) -> Ack:
        await self.send(proposal)
        return Ack()

    async def events(self, room: str, after: int, limit: int) -> list[Event]:
        page = await self._client.call("GET", f"/v1/bots/rooms/{room}/events?after={after}&limit={limit}")
        return [parse_event(event) for event in page["events"]]

    async def read(self, grant: Grant, read: Read) -> Page:
        return Page(**await self._client.call("POST", f"/v1/bots/rooms/{grant.room}/data/read", read.model_dump()))

    async def commit(self, grant: Grant, commit: Commit) -> str | None:
        answer = await self._client.call("POST", f"/v1/bots/rooms/{grant.room}/data/commit", commit.model_dump())
        result: str | None = answer["result"]
        return result

    async def attach(self, grant: Grant, content: bytes, owner: str) -> Attachment:
        path = f"/v1/bots/rooms/{grant.room}/attachments?{urlencode({'owner': owner})}"
        return Attachment(**await self._client.call("POST", path, content))

    async def download(self, grant: Grant, attachment: str) -> bytes | None:
        try:
            return await self._client.fetch(f"/v1/bots/rooms/{grant.room}/attachments/{quote(attachment, safe='')}")
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    async def erase(self, grant: Grant, user_id: str) -> None:
        await self._client.call("DELETE", f"/v1/bots/rooms/{grant.room}/data/people/{quote(user_id, safe='')}")

    async def _session(self) -> None:
        address = f"ws{self._client.url.removeprefix('http')}/v1/bots/stream"
        proxy: Literal[True] | None = None if goes_direct(address) else True
        async with connect(address, compression=None, max_size=_MAX_FRAME, proxy=proxy) as self._socket:
            hello = {"type": "auth", "token": self._client.token, "whole_manifest": True}
            hello |= {"signals": True, "replica": self._replica} | self._bot.declaration().model_dump()
            await self._socket.send(orjson.dumps(hello).decode())
            async for text in self._socket:
                self._receive(orjson.loads(text))

    def _receive(self, frame: dict[str, Any]) -> None:
        if frame["type"] == "ready":
            self._worker = self._worker or self._start(
                frame["bot"], Manifest.model_validate(frame["app"], extra="ignore")
            )
            self.connected.set()
            self._worker.drafts.repeat()
            log.info("connected", bot=frame["bot"], app=frame["app"]["name"])
        elif frame["type"] == "grant" and self._worker:
            grant = json_format.ParseDict(frame["grant"], Grant(), ignore_unknown_fields=True)
            # This machine's clock may differ from the hub's.
            grant.deadline = now_ms() + frame["ms_left"]
            self._spawn(self._worker.handle(grant.SerializeToString()))
        elif frame["type"] == "cancel" and self._worker:
            self._worker.cancel(Name(frame["room"], frame["grant"], 0))
        elif frame["type"] == "error" and not frame.get("room") and frame["status"] not in (429, 503):
            raise ApiError(frame)
        elif frame["type"] == "error" and "grant" not in frame:
            log.warning("refused", room=frame.get("room"), detail=frame["detail"])

    def _start(self, handle: str, manifest: Manifest) -> Worker:
        app = self._apps.get(manifest.name) or App(manifest, (BASE,))
        for task in self._bot.tasks:
            self._spawn(task(app))
        renewals = Renewals(self, Actor(id=handle, bot=True, app=app.name), self._send_delta)
        return Worker(self._bot, app, handle, self, self, renewals)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
