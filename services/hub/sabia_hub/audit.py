"""Records each call that an operator makes, on any route, before its answer leaves."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Mapping
from typing import Any

import structlog
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.room.events import timestamp
from sabia.store import Rooms, audit, keys
from sabia_hub.auth import Identity

log = structlog.get_logger()

AGENT_SCOPE = "operator-as-agent"
"""The scope of the token with which an operator answers a room from the inbox. It grants nothing."""
CALLER = "sabia.caller"
"""Where a request's scope keeps who made it."""
ABOUT = "sabia.about"
"""Where a route may put more names for its entry."""
_AUDITED = frozenset({"operator", AGENT_SCOPE})
_PERSONAL = ("user_id", "member")
_READS = ("parse_text", "try_norms", "get_seat", "put_read")
"""The routes that change nothing for anyone else, though their method is not GET."""
_REPEAT_SECONDS = 60


class AuditLog:
    def __init__(self, rooms: Rooms, kept: int) -> None:
        self._rooms = rooms
        self._kept = kept
        self._recent_reads: dict[tuple[str, ...], float] = {}

    async def record(self, who: Identity, action: str, target: Mapping[str, Any], status: int, *, read: bool) -> None:
        """The process's own log always gets the entry, so that an erasure can go on while Redis is full."""
        if not who.scopes & _AUDITED:
            return
        # A person's id must not outlive their erasure here. Whoever knows the id can still find its digest.
        named = {name: keys.digest(it) if name in _PERSONAL else str(it)[:100] for name, it in target.items()}
        if read and self._is_repeated((who.account, action, str(status), *named.values())):
            return
        entry = {"operator": who.id, "action": action, "read": read, "target": named, "status": status}
        log.info("audit", **entry, organisation=who.only_in)
        entry |= {"at": timestamp(now_ms()), "name": who.actor.name}
        organisation = who.only_in
        with contextlib.suppress(Unavailable):
            if organisation is None and keys.ROOM_ID.fullmatch(room := named.get("room", "")):
                organisation = (await self._rooms.state(room)).organisation or None
        with contextlib.suppress(Unavailable):
            await audit.append(self._rooms.redis, entry | {"organisation": organisation}, organisation, self._kept)

    def _is_repeated(self, read: tuple[str, ...]) -> bool:
        """A page that keeps itself current would otherwise push everything else out of the log."""
        now, recent = time.monotonic(), self._recent_reads
        while recent and next(iter(recent.values())) < now - _REPEAT_SECONDS:
            del recent[next(iter(recent))]
        return recent.setdefault(read, now) is not now


class Audited:
    def __init__(self, app: ASGIApp, audit_log: AuditLog) -> None:
        self._app = app
        self._log = audit_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def recording(message: Message) -> None:
            if (who := scope.get(CALLER)) and message["type"] == "http.response.start" and who.scopes & _AUDITED:
                route, target = scope["route"], dict(scope["path_params"])
                if "/rooms/{id}" in route.path:
                    target["room"] = target.pop("id")
                target |= scope.get(ABOUT, {})
                is_read = scope["method"] == "GET" or route.name in _READS
                await self._log.record(who, route.name, target, message["status"], read=is_read)
            await send(message)

        await self._app(scope, receive, recording if scope["type"] == "http" else send)
