"""Several people, each in a private in-memory room with the assistant."""

from datetime import UTC, datetime

from sabia.model import Message
from sabia.sdk.testing import Chat

# A Monday, six days before New York's clocks go forward and twenty before London's.
NOW = datetime(2027, 3, 8, 13, tzinfo=UTC)
NEW_YORK = "America/New_York"
PEOPLE = {"Ana Lima": NEW_YORK, "Bruno Reis": "Europe/London", "Carla Smith": NEW_YORK, "Dan Smith": NEW_YORK}


class Person:
    def __init__(self, chat: Chat) -> None:
        self.chat = chat

    async def say(self, *texts: str) -> list[Message]:
        """The replies to the last."""
        for text in texts:
            self.chat.now += 1000
            replies = await self.chat.say(text)
        return replies

    async def last(self, *texts: str) -> dict:
        return (await self.say(*texts))[-1].data

    async def do(self, *texts: str) -> list[Message]:
        """As `say`, but it confirms each preview. The replies leave the previews out."""
        for text in texts:
            replies = await self.say(text)
            while replies[-1].data.get("awaiting") == "agreement":
                replies = [*replies[:-1], *await self.chat.press("task.confirm")]
        return replies

    async def outcome(self, *texts: str) -> dict:
        return (await self.do(*texts))[-1].data

    async def stored(self, part: str) -> list[dict]:
        return (await self.say("show my data"))[0].data["stored"][part]

    def news(self, kind: str | None = None) -> list[Message]:
        told = [event for event in self.chat.events if isinstance(event, Message) and event.data.get("notification")]
        return [message for message in told if kind in (None, message.data["item"]["kind"])]


async def open_office(language: str = "en") -> list[Person]:
    chats: list[Chat] = []
    for name, zone in PEOPLE.items():
        beside = chats[0] if chats else None
        chats.append(Chat("assistant", people=[name], language=language, time_zone=zone, now=NOW, beside=beside))
    await chats[0].run_bots()
    return [Person(chat) for chat in chats]
