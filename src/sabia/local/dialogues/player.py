"""Plays a dialogue against a hub, as its people would, and times each response."""

from __future__ import annotations

import asyncio
import contextlib
import time
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from sabia.client import ApiError, Client, Room
from sabia.errors import SabiaError
from sabia.local.dialogues import matching
from sabia.local.dialogues.script import Dialogue, Step
from sabia.model import Event, Message
from sabia.room.events import plain_text

SignIn = Callable[[str], Awaitable[Client]]
"""Gives a client for a new user of that name."""


@dataclass(frozen=True)
class Response:
    id: int
    """Its place among the dialogue's expected responses, from 1."""
    step: int
    bot: str
    seconds: float
    """From the sending of the step's message."""


@dataclass(frozen=True)
class Mismatch:
    step: int
    say: str
    problem: str
    expected: list[str]
    actual: list[str]


@dataclass
class Run:
    """One user's pass through a dialogue. It stops at the first mismatch, since later steps build on it."""

    user: int
    room: str = ""
    responses: list[Response] = field(default_factory=list)
    mismatch: Mismatch | None = None


async def play(dialogue: Dialogue, sign_in: SignIn, user: int, max_wait: float, backend: Client | None = None) -> Run:
    """`backend` is a service of the people's organisation, for notices and for roles that the owner may not give."""
    async with contextlib.AsyncExitStack() as stack:
        clients = {name: await stack.enter_async_context(await sign_in(name)) for name in dialogue.people}
        rooms = await _seat(dialogue, clients, backend)
        owner = rooms[dialogue.people[0]]
        events: asyncio.Queue[tuple[Event, float] | SabiaError] = asyncio.Queue()
        listener = asyncio.create_task(_listen(owner, events))
        stack.callback(listener.cancel)
        # The first event shows that the socket is open, so that connecting is not timed as a response.
        await _next(events)
        run = Run(user, owner.id)
        for number, step in enumerate(dialogue.steps, 1):
            room = _as_backend(backend, owner) if step.notice else rooms[step.by or dialogue.people[0]]
            run.mismatch = await _play_step(run, number, step, room, events, max_wait)
            if run.mismatch:
                break
        return run


async def _seat(dialogue: Dialogue, clients: dict[str, Client], backend: Client | None) -> dict[str, Room]:
    first, *others = dialogue.people
    manager = room = await clients[first].create_room(dialogue.app, dialogue.language)
    invite = room.invite
    if not invite and (others or dialogue.roles):
        manager = _as_backend(backend, room)
        invite = await manager.replace_invite()
    rooms = {first: room} | {name: await clients[name].join(room.id, invite or "") for name in others}
    if dialogue.roles:
        people = [member.id for member in (await room.info()).members if not member.bot]
        for name, role in dialogue.roles.items():
            await manager.set_role(people[dialogue.people.index(name)], role)
    return rooms


def _as_backend(backend: Client | None, room: Room) -> Room:
    if backend is None:
        raise SabiaError("This dialogue needs a backend's rights. Give --secret, or the --data folder of `sabia up`.")
    return backend.room(room.id)


async def _act(step: Step, room: Room) -> int:
    """Gives the `seq` of the turn that the step opens."""
    if step.notice:
        return await room.notice(step.notice.text, intent=step.notice.intent, data=step.notice.data)
    if not step.press:
        return await room.say(step.say, pictures=step.pictures, senses=step.senses)
    offers = [each for each in await room.history() if isinstance(each, Message)]
    if not (seqs := [each.seq for each in offers if any(action.id == step.press for action in each.actions)]):
        raise SabiaError(f"no message has the button {step.press}")
    body = {"id": uuid.uuid4().hex, "action": {"seq": seqs[-1], "id": step.press, "values": step.values}}
    return int((await room.client.call("POST", f"{room.path}/messages", body))["seq"])


async def _listen(room: Room, events: asyncio.Queue[tuple[Event, float] | SabiaError]) -> None:
    try:
        async for event in room.stream():
            events.put_nowait((event, time.perf_counter()))
    except SabiaError as error:
        events.put_nowait(error)


async def _next(events: asyncio.Queue[tuple[Event, float] | SabiaError]) -> tuple[Event, float]:
    item = await events.get()
    if isinstance(item, SabiaError):
        raise item
    return item


async def _play_step(
    run: Run, number: int, step: Step, room: Room, events: asyncio.Queue[tuple[Event, float] | SabiaError], wait: float
) -> Mismatch | None:
    replies: list[Message] = []
    seconds: list[float] = []

    def mismatch(problem: str) -> Mismatch:
        expected = [f"a refusal by {step.refused}"] if step.refused else list(map(matching.describe, step.expect))
        return Mismatch(number, step.shown, problem, expected, [_show(reply, step) for reply in replies])

    sent = time.perf_counter()
    try:
        async with asyncio.timeout(wait):
            turn = await _act(step, room)
            while True:
                event, arrived = await _next(events)
                if event.turn == turn and event.type == "turn_closed":
                    break
                if event.turn == turn and isinstance(event, Message) and event.bot:
                    replies.append(event)
                    seconds.append(arrived - sent)
    except TimeoutError:
        return mismatch(f"the turn was still open after {wait:g} s")
    except SabiaError as error:
        is_expected = isinstance(error, ApiError) and step.refused and step.refused in (error.norm, error.code)
        return None if is_expected else mismatch(str(error))
    indexes = matching.assign(step.expect, replies)
    if step.refused or indexes is None:
        return mismatch("the message was accepted" if step.refused else "the replies differ")
    for index in indexes:
        run.responses.append(Response(len(run.responses) + 1, number, replies[index].sender, seconds[index]))
    return None


def _show(reply: Message, step: Step) -> str:
    asked = {key for each in step.expect for one in each.group for key in one.data}
    data = {key: value for key, value in reply.data.items() if key in asked}
    return f"{reply.sender}: {plain_text(reply.text, len(reply.attachments))}" + (f" {data}" if data else "")
