"""A bot's memory of everyone."""

from __future__ import annotations

from sabia.errors import SabiaError
from sabia.memory.facts import people_named
from sabia.memory.mind import Mind
from sabia.memory.replica import THIS_REPLICA, Replica
from sabia.memory.settings import read_settings
from sabia.sdk import Data, Turn


class Memory:
    """Settings only: what is remembered is in the bot's durable data.

    `tick` and `idle` are seconds. `alarm` is the intent of the notices by which a memory sleeps on time: its
    handler calls `doze`. Memories in one process share their search indexes, unless given a `replica`.
    """

    def __init__(
        self,
        policy: str = "default",
        *,
        tick: float = 2.0,
        idle: float = 600.0,
        alarm: str | None = None,
        replica: Replica = THIS_REPLICA,
    ) -> None:
        self.settings = read_settings({"policy": policy, "tick": tick, "idle": idle})
        self._alarm = alarm
        self._replica = replica

    @classmethod
    def from_settings(cls, settings: object, *, alarm: str | None = None) -> Memory:
        """From a mapping with any of `policy`, `tick` and `idle`, or from None."""
        return cls(**read_settings(settings).model_dump(), alarm=alarm)

    def of(self, turn: Turn, person: str | None = None) -> Mind:
        """The speaker's memory, or that of the person with this id. Of another person, only the facts are open."""
        person = person or turn.speaker.id
        if not person:
            raise SabiaError("No person opened this turn, so say whose memory it is: memory.of(turn, person_id).")
        return Mind(turn, person, self.settings, self._alarm, self._replica)

    async def people_named(self, turn: Turn, name: str) -> list[str]:
        """The ids of those in this organisation whose fact `name` starts with the same word and has the others."""
        return await people_named(Data(turn.backend, turn.grant), name)

    async def doze(self, turn: Turn) -> str | None:
        """Handles an alarm. Gives the id of the person whose memory has just slept, if it was idle."""
        person = (turn.notice or {}).get("person")
        return str(person) if person and await self.of(turn, person).doze() else None
