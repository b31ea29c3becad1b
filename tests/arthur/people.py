"""People who talk to Arthur in rooms in memory."""

from __future__ import annotations

import json

from sabia.model import Message
from sabia.sdk.testing import Chat


def face(seed: float) -> list[float]:
    """Faces whose seeds differ by under 0.55 are the same person's."""
    return [seed, *[0.0625] * 127]


class Person:
    def __init__(self, user: str, beside: Chat | None = None, *, chat: Chat | None = None) -> None:
        self.user = user
        self.chat = chat or Chat("arthur", people=[user], beside=beside)
        self.last: Message | None = None

    def meets(self, user: str) -> Person:
        """Someone else in the organisation, in a room of their own."""
        return Person(user, self.chat)

    def elsewhere(self) -> Person:
        return self.meets(self.user)

    async def say(self, *texts: str, picture: bytes | None = None, **senses: object) -> str:
        """The reply to the last text; empty for silence."""
        for text in texts:
            replies = await self.chat.say(text, by=self.user, pictures=[picture] if picture else [], senses=senses)
            assert len(replies) <= 1
            self.last = replies[0] if replies else None
        return self.last.text if self.last else ""

    async def press(self, id: str) -> str:
        (self.last,) = await self.chat.press(id, by=self.user)
        return self.last.text

    @property
    def buttons(self) -> list[str]:
        return [action.label for action in self.last.actions]

    @property
    def episodes(self) -> list[str]:
        return [episode["text"] for episode in self.panel["episodes"]]

    @property
    def panel(self) -> dict:
        record = self.chat.memory.collections.get(("arthur", "panels"), {}).get(self.user)
        return json.loads(record)["value"] if record else {}

    @property
    def facts(self) -> dict[str, str]:
        return {fact["label"]: fact["value"] for fact in self.panel["facts"]}

    @property
    def stored(self) -> str:
        """Everything that Arthur holds, on anyone."""
        return json.dumps([records for records in self.chat.memory.collections.values() if records])
