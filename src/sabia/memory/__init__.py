"""An autobiographical memory for any bot: durable, shared by its replicas, and covered by export and erasure."""

from sabia.memory.events import Event, Kind, Medium, Recollection, Resource, ShortTermItem, Slept
from sabia.memory.memory import Memory
from sabia.memory.mind import Mind
from sabia.memory.replica import Replica

__all__ = ["Event", "Kind", "Medium", "Memory", "Mind", "Recollection", "Replica", "Resource", "ShortTermItem", "Slept"]
