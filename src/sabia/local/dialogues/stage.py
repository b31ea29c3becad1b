"""A dialogue's room and its people, who carry out its steps."""

from __future__ import annotations

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import jwt

from sabia.client import Client, Room
from sabia.errors import SabiaError
from sabia.local.dialogues.script import Dialogue, Quoted, Step
from sabia.model import Message


@dataclass
class Stage:
    first: Room
    """The room as the first of `people` sees it."""
    clients: Mapping[str, Client]
    backend: Client | None
    """A service of the people's organisation, for notices and for what the first person may not do."""
    turns: dict[int, int] = field(default_factory=dict)
    """The `seq` of each step's message, by the step's number."""

    @classmethod
    async def set(cls, dialogue: Dialogue, clients: Mapping[str, Client], backend: Client | None) -> Self:
        first, *others = dialogue.people
        stage = cls(await clients[first].create_room(dialogue.app, dialogue.language), clients, backend)
        for name in others:
            await stage._invite(name)
        for name, role in dialogue.roles.items():
            await stage._manager.set_role(stage._id_of(name), role)
        return stage

    async def speak(self, number: int, step: Step) -> int:
        """Gives the `seq` of the turn that the step opens."""
        room = self._room_of(step)
        if notice := step.notice:
            seq = await self._as_backend.notice(notice.text, intent=notice.intent, data=notice.data)
        elif step.press:
            seq = await _press(room, step)
        else:
            reply_to = await self._seq_of(step.reply_to) if step.reply_to else None
            seq = await room.say(step.say, pictures=step.pictures, senses=step.senses, reply_to=reply_to)
        self.turns[number] = seq
        return seq

    async def do(self, step: Step) -> None:
        room, name = self._room_of(step), step.by or next(iter(self.clients))
        match step.do:
            case "join" if step.role:
                await self._as_backend.put_member(self._id_of(name), name, step.role)
            case "join":
                await self._invite(name)
            case "leave":
                await room.leave()
            case "take_role":
                await self._manager.set_role(self._id_of(name), step.role or "")
            case "add_bot":
                await self._manager.invite_bot(step.bot or "")
            case "remove_bot":
                await self._manager.remove(step.bot or "")
            case "ask_for_human":
                await room.ask_for_human(step.role)
            case "claim" if any(member.id == self._id_of(name) for member in (await self.first.info()).members):
                await room.claim()
            case "claim":
                await self._as_backend.claim(self._id_of(name), name)
            case "hand_back":
                await room.hand_back()

    @property
    def _as_backend(self) -> Room:
        if self.backend is None:
            raise SabiaError(
                "This dialogue needs a backend's rights. Give --secret, or the --data folder of `sabia up`."
            )
        return self.backend.room(self.first.id)

    @property
    def _manager(self) -> Room:
        """Only someone who may manage a room is given its invite."""
        return self.first if self.first.invite else self._as_backend

    def _room_of(self, step: Step) -> Room:
        return self.clients[step.by].room(self.first.id) if step.by else self.first

    def _id_of(self, name: str) -> str:
        return str(jwt.decode(self.clients[name].token, options={"verify_signature": False})["sub"])

    async def _invite(self, name: str) -> None:
        await self.clients[name].join(self.first.id, self.first.invite or await self._as_backend.replace_invite())

    async def _seq_of(self, quoted: Quoted) -> int:
        turn = self.turns[quoted.step]
        if quoted.sender is None:
            return turn
        replies = [each for each in await self.first.history(turn) if isinstance(each, Message) and each.turn == turn]
        if not (seqs := [each.seq for each in replies if each.sender == quoted.sender]):
            raise SabiaError(f"{quoted.sender} said nothing in step {quoted.step}")
        return seqs[-1]


async def _press(room: Room, step: Step) -> int:
    offers = [each for each in await room.history() if isinstance(each, Message)]
    if not (seqs := [each.seq for each in offers if any(action.id == step.press for action in each.actions)]):
        raise SabiaError(f"no message has the button {step.press}")
    body = {"id": uuid.uuid4().hex, "action": {"seq": seqs[-1], "id": step.press, "values": step.values}}
    return int((await room.client.call("POST", f"{room.path}/messages", body))["seq"])
