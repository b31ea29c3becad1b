"""Plays a dialogue against a hub, as its people would, and times each response."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from sabia.client import ApiError, Client, Room
from sabia.errors import SabiaError
from sabia.local.dialogues import matching
from sabia.local.dialogues.script import Dialogue, Step
from sabia.local.dialogues.stage import Stage
from sabia.model import Event, Message
from sabia.room.events import plain_text

SignIn = Callable[[str], Awaitable[Client]]
"""Gives a client for a new user of that name."""
_Events = asyncio.Queue[tuple[Event, float] | SabiaError]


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
        names = dict.fromkeys([*dialogue.people, *(step.by for step in dialogue.steps if step.by)])
        clients = {name: await stack.enter_async_context(await sign_in(name)) for name in names}
        stage = await Stage.set(dialogue, clients, backend)
        events: _Events = asyncio.Queue()
        listener = asyncio.create_task(_listen(stage.first, events))
        stack.callback(listener.cancel)
        # The first event shows that the socket is open, so that connecting is not timed as a response.
        await _next(events)
        run = Run(user, stage.first.id)
        for number, step in enumerate(dialogue.steps, 1):
            run.mismatch = await _play_step(run, number, step, stage, events, max_wait)
            if run.mismatch:
                break
        return run


async def _do(step: Step, stage: Stage, events: _Events) -> None:
    """Waits for any turn that the deed opens, so that the next step does not race the bots."""
    seen = before = (await stage.first.info()).seq
    await stage.do(step)
    last, turns = (await stage.first.info()).seq, set[int]()
    while seen < last or turns:
        event, _ = await _next(events)
        seen = max(seen, event.seq)
        if event.turn == event.seq > before:
            turns.add(event.seq)
        if event.type == "turn_closed":
            turns -= {event.turn}


async def _listen(room: Room, events: _Events) -> None:
    try:
        async for event in room.stream():
            events.put_nowait((event, time.perf_counter()))
    except SabiaError as error:
        events.put_nowait(error)


async def _next(events: _Events) -> tuple[Event, float]:
    item = await events.get()
    if isinstance(item, SabiaError):
        raise item
    return item


async def _play_step(run: Run, number: int, step: Step, stage: Stage, events: _Events, wait: float) -> Mismatch | None:
    replies: list[Message] = []
    seconds: list[float] = []

    def mismatch(problem: str) -> Mismatch:
        expected = [f"a refusal by {step.refused}"] if step.refused else list(map(matching.describe, step.expect))
        return Mismatch(number, step.shown, problem, expected, [_show(reply, step) for reply in replies])

    sent = time.perf_counter()
    try:
        async with asyncio.timeout(wait):
            if step.do:
                await _do(step, stage, events)
                return None
            turn = await stage.speak(number, step)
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
