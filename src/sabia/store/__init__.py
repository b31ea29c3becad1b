"""Redis holds the truth: each room's log, roster and state, and the timers that follow from them."""

from sabia.store.connection import Redis
from sabia.store.rooms import Rooms

__all__ = ["Redis", "Rooms"]
