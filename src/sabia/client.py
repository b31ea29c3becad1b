"""A typed, asynchronous client of the hub.

async with await Client.guest("http://127.0.0.1:8000", "Ana") as ana:
    room = await ana.create_room()
    for reply in await room.ask("hello"):
        print(reply.name, reply.text)
"""

from __future__ import annotations

import asyncio
import contextlib
import random
import uuid
from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, Self
from urllib.parse import quote, urlencode

import httpx
import orjson
import websockets
from websockets.asyncio.client import connect

from sabia.common.defaults import DEFAULT_URL as DEFAULT_URL
from sabia.common.proxies import goes_direct, unusable_proxy
from sabia.errors import SabiaError, Unavailable
from sabia.model import Attachment, DraftSignal, Event, Found, Message, RoomInfo, Why, parse_event

__all__ = ["ApiError", "Client", "Room"]

_PASSING = (429, 502, 503, 504)
_LONGEST_PAUSE = 5.0
_WAIT = "?wait=true"
_tls = cache(httpx.create_ssl_context)

Senses = Mapping[str, Any] | None


class ApiError(SabiaError):
    """The hub refused a call. `code` is for programs, and `norm` names the norm that refused a message."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem.get("detail", "The hub refused the call."))
        self.status: int = problem.get("status", 0)
        self.code: str = problem.get("code", "")
        self.norm: str | None = problem.get("norm")


class Client:
    """Calls that are safe to repeat are repeated for up to `patience` seconds while the hub is busy or away."""

    def __init__(self, url: str, token: str, *, patience: float = 60) -> None:
        if not url.startswith(("http://", "https://")):
            raise SabiaError(f"{url!r} is not a hub's address, such as {DEFAULT_URL}")
        self.url = url.rstrip("/")
        self.token = token
        self.patience = patience
        try:
            self._http = httpx.AsyncClient(base_url=self.url, timeout=40, verify=_tls(), trust_env=not goes_direct(url))
        except httpx.InvalidURL as error:
            raise SabiaError(f"{url!r}, or the proxy's address, is not valid: {error}") from None
        except (ImportError, ValueError):
            raise unusable_proxy(url) from None

    @classmethod
    async def guest(cls, url: str, name: str, *, patience: float = 60) -> Self:
        client = cls(url, "", patience=patience)
        try:
            client.token = (await client.call("POST", "/v1/guests", {"name": name}, repeatable=False))["token"]
        except BaseException:
            await client.close()
            raise
        return client

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def create_room(
        self,
        app: str | None = None,
        language: str | None = None,
        *,
        title: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        members: Sequence[Mapping[str, Any]] | None = None,
        external_id: str | None = None,
    ) -> Room:
        """Makes a room: by default, of the hub's default app, in that app's first language. A person owns theirs.

        A backend gives `members`, each with an `id`, a `name` and a `role`. The same `external_id` gives the same room.
        """
        body = _given(app=app, language=language, title=title, metadata=metadata)
        body |= _given(members=members, external_id=external_id)
        created = await self.call("POST", "/v1/rooms", body, repeatable=bool(external_id))
        return Room(self, created["id"], created["invite"])

    async def join(self, room_id: str, invite: str) -> Room:
        room = Room(self, room_id, invite)
        await self.call("POST", f"{room.path}/members", {"invite": invite})
        return room

    def room(self, room_id: str) -> Room:
        """A room that the caller is already in."""
        return Room(self, room_id)

    async def rooms(self, *, app: str | None = None, external_id: str | None = None) -> list[RoomInfo]:
        """A person's rooms; or those of a backend's organisation, which it may filter."""
        found: dict[str, RoomInfo] = {}
        query = _given(app=app, external_id=external_id)
        while True:
            page = await self.call("GET", f"/v1/rooms?{urlencode(query)}".rstrip("?"))
            found |= {room["id"]: RoomInfo(**room) for room in page["rooms"]}
            if not page.get("next"):
                return list(found.values())
            query["cursor"] = page["next"]

    async def handoffs(self, *, app: str | None = None, role: str | None = None) -> list[RoomInfo]:
        """For a backend: the 200 rooms that have waited longest for a human."""
        page = await self.call("GET", f"/v1/handoffs?{urlencode(_given(app=app, role=role, limit=200))}")
        return [RoomInfo(**room) for room in page["rooms"]]

    async def search(
        self, words: str, *, room: str | None = None, limit: int = 20, before: datetime | None = None
    ) -> list[Found]:
        """The messages in the person's rooms that have all these words, the latest first.

        For the next page, give the `at` of the last result as `before`.
        """
        query = urlencode(_given(q=words, room=room, limit=limit, before=before and before.isoformat()))
        return [Found(**each) for each in (await self.call("GET", f"/v1/search?{query}"))["results"]]

    async def parse(self, text: str, language: str = "en", app: str | None = None) -> dict[str, Any]:
        """What an app makes of a text, outside any room."""
        return await self.call("POST", "/v1/parse", _given(text=text, language=language, app=app))

    async def call(self, method: str, path: str, body: object = None, *, repeatable: bool = True) -> dict[str, Any]:
        """Any route. A call that is not `repeatable` is sent again only when the hub surely did not take it.

        The body is sent as JSON, or, if it is bytes, as a picture.
        """
        return _answer(await self._request(method, path, body, repeatable))

    async def fetch(self, path: str) -> bytes:
        """The content of a route that does not answer in JSON."""
        return (await self._request("GET", path, None, repeatable=True)).content

    async def _request(self, method: str, path: str, body: object, repeatable: bool) -> httpx.Response:
        loop = asyncio.get_running_loop()
        give_up = loop.time() + self.patience
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        sent: dict[str, Any] = {"json": body}
        if isinstance(body, bytes):
            sent, headers["Content-Type"] = {"content": body}, _media_type(body)
        pause = 0.1
        while True:
            failure: SabiaError
            try:
                response = await self._http.request(method, path, headers=headers, **sent)
            except httpx.TransportError as error:
                cause = str(error) or type(error).__name__
                failure = Unavailable(f"Cannot reach {self.url} ({cause}). Is `sabia up` running?")
                again, wait = repeatable, pause
            else:
                if response.is_success:
                    return response
                answer = _answer(response)
                failure = ApiError(answer)
                again = response.status_code in _PASSING and (
                    repeatable or failure.code in ("rate_limit", "overloaded")
                )
                wait = max(pause, answer.get("retry_after", 0))
            if not again or loop.time() + wait > give_up:
                raise failure
            await asyncio.sleep(wait * random.uniform(1, 1.5))
            pause = min(pause * 2, _LONGEST_PAUSE)


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _media_type(picture: bytes) -> str:
    starts = ((b"\x89PNG", "image/png"), (b"\xff\xd8", "image/jpeg"), (b"RIFF", "image/webp"))
    return next((kind for start, kind in starts if picture.startswith(start)), "application/octet-stream")


def _answer(response: httpx.Response) -> dict[str, Any]:
    try:
        answer = orjson.loads(response.content or b"{}")
    except orjson.JSONDecodeError:
        answer = None
    if isinstance(answer, dict):
        return answer
    problem = {
        "status": response.status_code,
        "detail": f"{response.url} answered {response.status_code}, not as a hub.",
    }
    if response.is_success:
        raise ApiError(problem)
    return problem


@dataclass(frozen=True)
class Room:
    """One room, as one client sees it. Get it from `Client.create_room`, `join` or `room`."""

    client: Client
    id: str
    invite: str | None = None

    @property
    def path(self) -> str:
        return f"/v1/rooms/{quote(self.id, safe='')}"

    async def say(
        self,
        text: str,
        *,
        id: str | None = None,
        pictures: Sequence[bytes] = (),
        senses: Senses = None,
        reply_to: int | None = None,
    ) -> int:
        """Returns the message's `seq`, once it is stored."""
        return int((await self._post(id, pictures, senses, "", text=text, reply_to=reply_to))["seq"])

    async def ask(
        self,
        text: str,
        *,
        id: str | None = None,
        pictures: Sequence[bytes] = (),
        senses: Senses = None,
        reply_to: int | None = None,
    ) -> list[Message]:
        """Says something, and returns the bots' replies once the turn has closed. Silence is an empty list."""
        return _replies(await self._post(id, pictures, senses, _WAIT, text=text, reply_to=reply_to))

    async def press(
        self, seq: int, action: str, values: Mapping[str, str] | None = None, *, id: str | None = None
    ) -> list[Message]:
        """Presses a button of that message, and returns the replies. If someone was quicker, the code is `spent`."""
        pressed = {"seq": seq, "id": action, "values": dict(values or {})}
        return _replies(await self._post(id, (), None, _WAIT, action=pressed))

    async def stop(self, turn: int) -> None:
        """Stops the bots in the turn that this `seq` opened."""
        await self.client.call("DELETE", f"{self.path}/turns/{turn}")

    async def edit(self, seq: int, text: str) -> None:
        await self.client.call("PATCH", f"{self.path}/messages/{seq}", {"text": text})

    async def delete(self, seq: int) -> None:
        await self.client.call("DELETE", f"{self.path}/messages/{seq}")

    async def react(self, seq: int, emoji: str, *, remove: bool = False) -> None:
        path = f"{self.path}/messages/{seq}/reactions/{quote(emoji, safe='')}"
        await self.client.call("DELETE" if remove else "PUT", path)

    async def mark_read(self, seq: int) -> None:
        await self.client.call("PUT", f"{self.path}/read", {"seq": seq})

    async def archive(self, archived: bool = True) -> None:
        """Puts the room away for the caller, or brings it back."""
        await self.client.call("PUT" if archived else "DELETE", f"{self.path}/archived")

    async def update(self, *, title: str | None = None, metadata: Mapping[str, Any] | None = None) -> None:
        await self.client.call("PATCH", self.path, _given(title=title, metadata=metadata))

    async def notice(
        self,
        text: str,
        *,
        id: str | None = None,
        intent: str | None = None,
        data: Mapping[str, Any] | None = None,
        bot: str | None = None,
    ) -> int:
        """For a backend: posts a notice, and returns its `seq`. The same `id` posts it once."""
        body = _given(id=id or uuid.uuid4().hex, text=text, intent=intent, data=data, bot=bot)
        return int((await self.client.call("POST", f"{self.path}/notices", body))["seq"])

    async def put_member(
        self, member: str, name: str | None = None, role: str | None = None, *, history: bool = False
    ) -> None:
        """For a backend: adds a person, or changes them. With `history`, they see what an app hides from newcomers."""
        body = _given(name=name, role=role, history=history)
        await self.client.call("PUT", f"{self.path}/members/{quote(member, safe='')}", body)

    async def ask_for_human(self, role: str | None = None, reason: str | None = None) -> None:
        await self.client.call("POST", f"{self.path}/handoff", _given(role=role, reason=reason))

    async def claim(self, member: str | None = None, name: str | None = None) -> None:
        """Takes a room that waits for a human. A backend names the agent. If another has it, the code is `conflict`."""
        await self.client.call("POST", f"{self.path}/handoff/claim", _given(member=member, name=name))

    async def hand_back(self) -> None:
        await self.client.call("DELETE", f"{self.path}/handoff", repeatable=False)

    async def replace_invite(self) -> str:
        """The old invite stops working."""
        return str((await self.client.call("POST", f"{self.path}/invite"))["invite"])

    async def download(self, attachment: Attachment) -> bytes:
        return await self.client.fetch(f"{self.path}/attachments/{quote(attachment.id, safe='')}")

    async def panel(self, bot: str) -> dict[str, Any]:
        """What that bot keeps for the caller's eyes alone."""
        return await self.client.call("GET", f"{self.path}/panels/{quote(bot, safe='')}")

    async def info(self) -> RoomInfo:
        return RoomInfo(**await self.client.call("GET", self.path))

    async def history(self, after: int = 0) -> list[Event]:
        events: list[Event] = []
        while page := (await self.client.call("GET", f"{self.path}/events?after={after}"))["events"]:
            events += map(parse_event, page)
            after = events[-1].seq
        return events

    async def why(self, seq: int) -> Why:
        return Why(**await self.client.call("GET", f"{self.path}/events/{seq}/why"))

    async def invite_bot(self, handle: str) -> None:
        await self.client.call("POST", f"{self.path}/bots", {"handle": handle})

    async def set_role(self, member: str, role: str) -> None:
        await self.client.call("PATCH", f"{self.path}/members/{quote(member, safe='')}", {"role": role})

    async def remove(self, member: str) -> None:
        await self.client.call("DELETE", f"{self.path}/members/{quote(member, safe='')}?exact=true", repeatable=False)

    async def leave(self) -> None:
        await self.client.call("DELETE", f"{self.path}/members/me", repeatable=False)

    async def end(self) -> None:
        await self.client.call("DELETE", self.path)

    async def stream(self, after: int = 0) -> AsyncGenerator[Event, None]:
        """Every event after `after`, once and in order, across reconnections, until the room ends.

        Raises `ApiError` when access is lost, and with the code `reset` when the log was replaced by an older one.
        """
        async with contextlib.aclosing(self._frames(after, signals=False)) as frames:
            async for frame in frames:
                if "seq" in frame:
                    yield parse_event(frame)

    async def watch(self, after: int = 0) -> AsyncGenerator[Event | DraftSignal, None]:
        """As `stream`, with the bots' drafts too. After a reconnection, each draft is withdrawn and comes anew."""
        drafts: set[tuple[int, str]] = set()
        async with contextlib.aclosing(self._frames(after, signals=True)) as frames:
            async for frame in frames:
                if "seq" in frame:
                    if frame["type"] == "message" and frame["bot"]:
                        drafts.discard((frame.get("turn", 0), frame["sender"]))
                    yield parse_event(frame)
                elif frame["type"] in ("delta", "activity", "withdrawn"):
                    (drafts.discard if frame["type"] == "withdrawn" else drafts.add)((frame["turn"], frame["member"]))
                    yield DraftSignal(**frame)
                while frame["type"] == "ready" and drafts:
                    turn, member = drafts.pop()
                    yield DraftSignal(type="withdrawn", turn=turn, member=member)

    async def _frames(self, after: int, *, signals: bool) -> AsyncGenerator[dict[str, Any], None]:
        loop = asyncio.get_running_loop()
        position: dict[str, Any] = {"after": after}
        lost_at: float | None = None
        while True:
            address = f"ws{self.client.url.removeprefix('http')}{self.path}/stream?{urlencode(position)}"
            opened_at: float | None = None
            cause, asked_pause = "the hub closed the stream", 0
            try:
                async with connect(address, compression=None, proxy=None if goes_direct(address) else True) as socket:
                    opened_at = loop.time()
                    hello = {"type": "auth", "token": self.client.token, "signals": signals}
                    await socket.send(orjson.dumps(hello).decode())
                    async for text in socket:
                        frame = orjson.loads(text)
                        if "seq" not in frame:
                            _raise_unless_passing(frame)
                            asked_pause = frame.get("retry_after", 0)
                            yield frame
                            continue
                        lost_at = None
                        position = {"after": frame["seq"], "at": frame["at"]}
                        yield frame
                        if frame["type"] == "ended":
                            return
            except (ImportError, websockets.InvalidProxy):
                raise unusable_proxy(address) from None
            except (websockets.WebSocketException, OSError) as error:
                cause = str(error)
            # A hub may accept a socket and then refuse it. Only an event, or a socket that lasts, ends an outage.
            if lost_at is None or (opened_at is not None and loop.time() - opened_at > _LONGEST_PAUSE):
                lost_at = loop.time()
            elif loop.time() - lost_at > self.client.patience:
                raise Unavailable(f"Cannot reach {self.client.url} ({cause}).")
            pause = min(0.1 + (loop.time() - lost_at) / 4, _LONGEST_PAUSE)
            await asyncio.sleep(max(pause, asked_pause) * random.uniform(1, 2))

    async def _post(
        self, message_id: str | None, pictures: Sequence[bytes], senses: Senses, query: str, **said: Any
    ) -> dict[str, Any]:
        ids = [(await self.client.call("POST", f"{self.path}/attachments", picture))["id"] for picture in pictures]
        body = {"id": message_id or uuid.uuid4().hex, "attachments": ids, "senses": dict(senses or {})} | _given(**said)
        return await self.client.call("POST", f"{self.path}/messages{query}", body)


def _replies(answer: dict[str, Any]) -> list[Message]:
    return [Message(**reply) for reply in answer["replies"]]


def _raise_unless_passing(frame: dict[str, Any]) -> None:
    if frame.get("type") == "reset":
        raise ApiError(frame | {"status": 409, "code": "reset"})
    if frame.get("type") == "error" and (frame.get("status") not in _PASSING or frame.get("code") == "limit"):
        raise ApiError(frame)
