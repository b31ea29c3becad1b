"""A chat in the terminal. Piped lines are said one turn at a time, so a script reads like a dialogue."""

from __future__ import annotations

import asyncio
import contextlib
import os
import re
import sys
import threading
import uuid
from urllib.parse import parse_qs, urlsplit

import jwt
from rich.console import Console
from rich.text import Text

from sabia.cli.live_drafts import LiveDrafts, printable
from sabia.cli.menu import Button, Menu
from sabia.client import ApiError, Client, Room
from sabia.errors import SabiaError
from sabia.model import DraftSignal, Event, FormField, Message
from sabia.room.captions import handoff_caption
from sabia.room.events import plain_text

_QUOTED = 40


def invite_link(room: Room) -> str:
    return f"{room.client.url}/#room={room.id}&invite={room.invite}"


async def chat_in_terminal(
    url: str, app: str | None, language: str | None, name: str, link: str | None, token: str | None
) -> None:
    invited = _read_link(link) if link else None
    url = invited[0] if invited else url
    async with Client(url, token) if token else await Client.guest(url, name) as client:
        room = await client.join(*invited[1:]) if invited else await client.create_room(app, language)
        info = await room.info()
        me = jwt.decode(client.token, options={"verify_signature": False})["sub"]
        role = next((member.role for member in info.members if member.id == me), "")
        screen = _Screen(Console(highlight=False), Menu(me, role))
        if room.invite:
            screen.note(f"Invite others with {invite_link(room)}")
        tasks = [asyncio.create_task(screen.follow(room)), asyncio.create_task(_say_lines(room, screen, info.seq))]
        done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in pending:
            task.cancel()
        for task in done:
            task.result()


def _read_link(link: str) -> tuple[str, str, str]:
    fields = parse_qs(urlsplit(link).fragment)
    if "room" not in fields or "invite" not in fields:
        raise SabiaError("An invite link looks like http://host/#room=ID&invite=CODE; put it in quotes.")
    return link.partition("#")[0], fields["room"][0], fields["invite"][0]


class _Screen:
    def __init__(self, console: Console, menu: Menu) -> None:
        self._console = console
        self.menu = menu
        self.drafts = LiveDrafts(console)
        self._authors: dict[int, str] = {}
        self._open_turns: set[int] = set()
        self._seq = 0
        self._moved = asyncio.Condition()
        self.typed: set[str] = set()
        """Ids of the messages that the terminal has already echoed."""

    def note(self, text: str, style: str = "dim") -> None:
        self._console.print(Text(printable(text), style), soft_wrap=True)

    def list_buttons(self, buttons: list[Button], *, quoting: bool = False) -> None:
        for number, (message, action) in enumerate(buttons, 1):
            about = f" ({message.name}: {' '.join(message.text.split())[:_QUOTED]})" if quoting else ""
            self.note(f"  [{number}] {action.label}{'…' if action.fields else ''}{about}", "cyan")

    async def reached(self, seq: int) -> None:
        async with self._moved:
            await self._moved.wait_for(lambda: self._seq >= seq)

    async def follow(self, room: Room) -> None:
        try:
            await self._follow(room)
        finally:
            self.drafts.close()

    async def _follow(self, room: Room) -> None:
        # A pipe cannot take a draft back, so it gets the messages alone.
        async for event in room.watch() if self._console.is_terminal else room.stream():
            self.drafts.follow(event)
            if isinstance(event, DraftSignal):
                continue
            self._show(event)
            self.list_buttons(self.menu.follow(event))
            async with self._moved:
                self._seq = event.seq
                if event.turn == event.seq:
                    self._open_turns.add(event.seq)
                elif event.type == "turn_closed" and event.turn:
                    self._open_turns.discard(event.turn)
                self._moved.notify_all()

    async def turn_closed(self, seq: int) -> None:
        async with self._moved:
            await self._moved.wait_for(lambda: self._seq >= seq and seq not in self._open_turns)

    def _show(self, event: Event) -> None:
        fields = event.model_extra or {}
        if isinstance(event, Message):
            self._authors[event.seq] = event.name
            if event.id not in self.typed:
                text = plain_text(event.text, len(event.attachments))
                self._line(event.name, text, "bold cyan" if event.bot else "bold")
        elif event.type in ("joined", "left"):
            self.note(f"{fields['name']} {event.type}")
        elif event.type == "notice" and fields.get("text"):
            self._line(f"[notice] {fields.get('name') or ''}".strip(), fields["text"], "bold yellow")
        elif event.type == "edited" and fields["text"]:
            self._line(f"{self._authors.get(fields['target'], 'Someone')} (edited)", fields["text"], "bold")
        elif event.type == "deleted" and fields["target"] in self._authors:
            self.note(f"A message from {self._authors.pop(fields['target'])} was deleted.")
        elif event.type == "erased" and fields.get("deleted"):
            self.note(f"A message from {fields['name']} was deleted.")
        elif event.type == "handoff":
            self.note(handoff_caption(fields["state"], fields["name"]), "yellow")
        elif event.type == "passed" and fields["reason"] == "stopped":
            self.note(f"{self.drafts.names.get(fields['member'], fields['member'])} was stopped.")
        elif event.type == "ended":
            self.note("The room has ended.")

    def _line(self, name: str, text: str, style: str) -> None:
        line = Text.assemble((printable(name), style), ": ", printable(text))
        self._console.print(line, soft_wrap=True)


async def _say_lines(room: Room, screen: _Screen, history_end: int) -> None:
    lines = _stdin_lines()
    interactive = sys.stdin.isatty()
    seq = 0
    # The first line may be the number of a button in the room's history.
    await screen.reached(history_end)
    while (line := await lines.get()) is not None:
        line = line.strip()
        is_echoed = interactive and not screen.drafts.take_back_line()
        try:
            if line == "/buttons":
                if not (buttons := screen.menu.number_all()):
                    screen.note("No button is waiting for you.")
                screen.list_buttons(buttons, quoting=True)
            elif button := screen.menu.chosen(line):
                seq = await _press(room, screen, button, lines) or seq
            elif line:
                message_id = uuid.uuid4().hex
                if is_echoed:
                    screen.typed.add(message_id)
                seq = await room.say(line[1:] if re.fullmatch(r"\\\d+", line) else line, id=message_id)
        except ApiError as refusal:
            screen.note(str(refusal), "red")
        if not interactive:
            await screen.turn_closed(seq)
    await screen.turn_closed(seq)


async def _press(room: Room, screen: _Screen, button: Button, lines: asyncio.Queue[str | None]) -> int | None:
    """Returns the press's `seq`, or None if its form was given up."""
    values = {}
    for field in button.action.fields:
        screen.note(_question(field), "cyan")
        line = await lines.get()
        if line is None:
            # The caller must see the end of the input too.
            lines.put_nowait(None)
        if line is None or (field.required and not line.strip()):
            screen.note("The form was not sent.")
            return None
        # An option that is itself a number is taken at its word.
        options = {str(number): each for number, each in enumerate(field.options, 1)} | {o: o for o in field.options}
        values[field.id] = options.get(line.strip(), line.strip())
    action = {"seq": button.message.seq, "id": button.action.id, "values": values}
    sent = await room.client.call("POST", f"{room.path}/messages", {"id": uuid.uuid4().hex, "action": action})
    return int(sent["seq"])


def _question(field: FormField) -> str:
    has_numbers = any(option.isdigit() for option in field.options)
    options = [each if has_numbers else f"[{number}] {each}" for number, each in enumerate(field.options, 1)]
    kind = {"number": "a number", "date": "YYYY-MM-DD"}.get(field.type, ", ".join(options))
    hints = [kind, "Enter cancels" if field.required else "Enter skips"]
    return f"  {field.label} ({'; '.join(filter(None, hints))}):"


def _stdin_lines() -> asyncio.Queue[str | None]:
    """A daemon thread reads, past Python's buffer: a lock held there would hang the interpreter's exit."""
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def read() -> None:
        with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw, contextlib.suppress(RuntimeError):
            for line in raw:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines
