"""Turns a room's log into a dialogue, whose steps make the same things happen in a new room."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import orjson

from sabia.apps import App
from sabia.room.handoff import CLAIMED, RETURNED, WAITING
from sabia.room.powers import role_by_invite
from sabia.v1.room_pb2 import Event, Handoff, Membership, Message, Room

# Figures, dates and names in a reply may differ on another day, so only its opening words are expected.
_OPENING = re.compile(r"[^\d\n]{1,40}(?=\s|$)")
_SPECIAL = re.compile(r"[\\^$.*+?()\[\]{}|]")


def dialogue_of(app: App, room: Room, events: Sequence[Event]) -> dict[str, Any] | None:
    """None if nothing would be said in it. What was deleted or erased is left out, with the replies to it."""
    script = _Script(app, events)
    for event in events:
        # A dialogue is played through the first person's eyes.
        if event.HasField("left") and event.left.member.id == script.first:
            break
        script.add(event)
    if not any("expect" in step for step in script.steps):
        return None
    roles = {script.names[id]: role for id, role in script.cast.items()}
    # Giving roles takes a backend's rights, so they are written only where an invite would not give the same.
    usual = [app.manifest.roles.people[0], *[role_by_invite(app)] * len(roles)]
    cast = {"people": [*roles], "roles": None if [*roles.values()] == usual[: len(roles)] else roles}
    return {"app": app.name, "language": room.language, **_given(cast), "steps": script.steps}


class _Script:
    def __init__(self, app: App, events: Sequence[Event]) -> None:
        self.steps: list[dict[str, Any]] = []
        self.cast: dict[str, str] = {}
        """The roles of those who are there before the first step, by their ids."""
        self.names: dict[str, str] = {}
        self._app = app
        self._present: set[str] = set()
        self._handoff = Handoff()
        self._quotes: dict[int, dict[str, Any]] = {}
        self._is_last_left_out = False
        self._replies: dict[int, list[Event]] = defaultdict(list)
        for event in events:
            if event.message.bot and not event.message.deleted:
                self._replies[event.turn].append(event)

    @property
    def first(self) -> str | None:
        return next(iter(self.cast), None)

    def add(self, event: Event) -> None:
        match event.WhichOneof("kind"):
            case "message" if not event.message.bot:
                self._message(event)
            case "erased" if event.turn == event.seq:
                self._is_last_left_out = True
            case "notice" if event.notice.text:
                details = {"intent": event.notice.intent, "data": orjson.loads(event.notice.data or "{}")}
                self._speak(event, {"notice": {"text": event.notice.text, **_given(details)}})
            case "joined" | "left" | "role_changed" as kind:
                self._membership(kind, getattr(event, kind))
            case "handoff":
                self._hand_over(event.handoff)

    def _message(self, event: Event) -> None:
        message = event.message
        # The bots answered the words as they were before an edit, which may have been made to be understood.
        was_reworded = message.edits and not message.intent and self._replies[event.seq]
        if was_reworded or not message.text.strip():
            self._is_last_left_out = True
            return
        if message.sender not in self._present:
            self._join(message.sender, message.name, message.role)
        if message.press.id:
            said = {"press": message.press.id, "values": dict(message.press.values)}
        else:
            said = {"say": message.text, "reply_to": self._quotes.get(message.reply_to) or {}}
        self._speak(event, {"by": self.names[message.sender], **_given(said)})

    def _speak(self, event: Event, step: dict[str, Any]) -> None:
        replies = self._replies[event.seq]
        self.steps.append(step | {"expect": _expected(self._app, [each.message for each in replies])})
        self._is_last_left_out, place = False, {"step": len(self.steps)}
        self._quotes |= {event.seq: place} | {each.seq: place | {"from": each.message.sender} for each in replies}

    def _membership(self, kind: str, change: Membership) -> None:
        """What a bot or a norm did will happen again by itself."""
        member, is_by_bot = change.member, change.by in self._app.bots
        if member.bot:
            if change.by and not is_by_bot and kind != "role_changed":
                self._do("add_bot" if kind == "joined" else "remove_bot", bot=member.id)
        elif kind == "joined":
            self._join(member.id, member.name, member.role)
        elif member.id not in self._present:
            return
        elif kind == "left":
            self._present.remove(member.id)
            self._do("leave", member.id)
        elif not self.steps:
            self.cast[member.id] = member.role
        elif not is_by_bot:
            self._do("take_role", member.id, role=member.role)

    def _join(self, id: str, name: str, role: str) -> None:
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        self.names.setdefault(id, next(each for each in names if each not in self.names.values()))
        self._present.add(id)
        if self.steps and self.cast:
            self._do("join", id, role="" if role == role_by_invite(self._app) else role)
        else:
            self.cast[id] = role

    def _hand_over(self, now: Handoff) -> None:
        before, self._handoff = self._handoff, Handoff() if now.state == RETURNED else now
        if now.state == WAITING and not before.state:
            if now.by not in self._app.bots or self._is_last_left_out:
                usual = self._app.manifest.handoff
                self._do("ask_for_human", now.by, role="" if usual and now.role == usual.role else now.role)
        elif now.state == CLAIMED and now.agent in self._present:
            last = self.steps[-1] if self.steps else {}
            # The claim itself brings in an agent from outside.
            if now.seated and (last.get("do"), last.get("by")) == ("join", self.names[now.agent]):
                self.steps.pop()
            self._do("claim", now.agent)
        elif now.state == RETURNED:
            self._do("hand_back", before.agent or now.by)
            self._present -= {before.agent} if before.seated else set()

    def _do(self, deed: str, id: str = "", **details: str) -> None:
        """The first person stands in for a backend, and for anyone who is not in the room."""
        by = self.names[id] if id in self._present or deed == "leave" else ""
        self.steps.append(_given({"by": by, "do": deed, **details}))


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _expected(app: App, replies: Sequence[Message]) -> list[dict[str, Any]]:
    expected = []
    for reply in replies:
        bot = app.bots.get(reply.sender)
        is_outside = bot is None or (bot.run or "").startswith("sabia.bridges")
        opening = None if is_outside else _OPENING.match(reply.text)
        pattern = {"matches": "^" + _SPECIAL.sub(r"\\\g<0>", opening[0])} if opening else {}
        expected.append({"from": reply.sender} | pattern)
    # Several bots may race.
    return [{"any_order": expected}] if len({reply.sender for reply in replies}) > 1 else expected
