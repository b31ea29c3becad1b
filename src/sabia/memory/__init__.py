"""Give a bot an autobiographical memory.

A `Memory` opens a `Mind` for one person, which holds events and facts about them. New events enter short-term
memory; sleep keeps the weightier ones and forgets the rest; and a cue brings them back by words and by meaning. It
is stored as the bot's durable data, so replicas share it, and export and erasure cover it.
"""

from sabia.memory.events import Event, Kind, Medium, Recollection, Resource, ShortTermItem, Slept
from sabia.memory.language import significant, substance
from sabia.memory.limits import TEXT as MAX_TEXT
from sabia.memory.meaning import likeness
from sabia.memory.memory import Memory
from sabia.memory.mind import Mind
from sabia.memory.replica import Replica

__all__ = [
    "MAX_TEXT",
    "Event",
    "Kind",
    "Medium",
    "Memory",
    "Mind",
    "Recollection",
    "Replica",
    "Resource",
    "ShortTermItem",
    "Slept",
    "likeness",
    "significant",
    "substance",
]
