"""Redis, which holds the truth: each room's log, roster and state, and the timers that follow from them.

A change to a room is one atomic commit, which fails if another commit came first. All of a room's keys lie in one
partition, so this also works on a cluster. Bots' records, pictures and added examples are kept here too.

With a database, older events and idle rooms move there (see `archiving`). `Rooms` reads both as one, and a commit
brings an idle room back.
"""

from sabia.store.connection import Redis
from sabia.store.rooms import Rooms

__all__ = ["Redis", "Rooms"]
