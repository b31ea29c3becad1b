"""People who keep talking while the cluster changes, one by socket and one by HTTP in each room."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Mapping

from deploy.e2e.gateway import Gateway
from tools.faults.checker import Sent, Violation, check
from tools.faults.clients import Person, Room, simulation, small_talk

_PAUSE_SECONDS = 1


class Talk:
    def __init__(self, gateway: Gateway, tokens: Mapping[str, str]) -> None:
        """`tokens` has two people, by user ids that are also their names."""
        self._gateway = gateway
        self._tokens = tokens
        self._rooms: list[Room] = []
        self._talkers: list[asyncio.Task[None]] = []
        self._listeners: list[asyncio.Task[None]] = []
        self._stopping = False
        self._closed: list[Sent] = []

    async def start(self, rooms: int, tasks: asyncio.TaskGroup) -> None:
        for _ in range(rooms):
            room = await self._open_room()
            self._rooms.append(room)
            self._listeners += [tasks.create_task(person.listen()) for person in room.people]
            self._talkers.append(tasks.create_task(self._converse(room)))

    async def turns_since_last_asked(self) -> list[Sent]:
        """Waits for two more turns a room first, which shows that the talk goes on."""
        wanted = len(self._closed) + 2 * len(self._rooms)
        async with asyncio.timeout(180):
            while len(self._closed) < wanted:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        closed, self._closed = self._closed, []
        return closed

    async def finish(self) -> list[Violation]:
        self._stopping = True
        violations = []
        async with asyncio.timeout(180):
            await asyncio.gather(*self._talkers)
            for room in self._rooms:
                log = await room.log(self._gateway)
                while any(len(person.history.seen) < len(log) for person in room.people):  # noqa: ASYNC110
                    await asyncio.sleep(0.2)
                if found := check(log, [person.history for person in room.people]):
                    notices = (f"in the turn {event.turn}: {event.text}" for event in log if event.type == "notice")
                    violations += [*found, *(Violation("notice", notice) for notice in notices)]
        for listener in self._listeners:
            listener.cancel()
        return violations

    @property
    def owner_token(self) -> str:
        return next(iter(self._tokens.values()))

    async def logs(self) -> dict[str, list]:
        return {room.id: await room.log(self._gateway) for room in self._rooms}

    def acknowledged(self) -> int:
        return sum(bool(sent.seq) for room in self._rooms for person in room.people for sent in person.history.sent)

    async def _open_room(self) -> Room:
        owner, member = self._tokens.values()
        room = await self._gateway.insist("POST", "/v1/rooms", owner, {"app": "cognia", "language": "en"})
        await self._gateway.insist("POST", f"/v1/rooms/{room['id']}/members", member, {"invite": room["invite"]})
        guests = [{"user_id": user, "token": token} for user, token in self._tokens.items()]
        return Room(room["id"], [Person(self._gateway, room["id"], guest) for guest in guests])

    async def _converse(self, room: Room) -> None:
        for number in itertools.count():
            if self._stopping:
                return
            speaker, other = room.people if number % 2 else room.people[::-1]
            message_id = f"m{number}"
            asks_bots = number % 3 == 0
            sent = simulation(message_id, 5000 + number) if asks_bots else small_talk(message_id, other.history.person)
            await speaker.say(sent, by_socket=speaker is room.people[0])
            self._closed.append(sent)
            await asyncio.sleep(_PAUSE_SECONDS)
