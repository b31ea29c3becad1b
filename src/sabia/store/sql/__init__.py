"""The history's tables, and every statement on them. The same code serves SQLite and PostgreSQL.

A room's log is kept in compressed blocks of events, since neighbouring events repeat most of each other's facts and
reasons. Beside them are their words, for search, the pictures, and the state of rooms that left Redis.
"""

from sabia.store.sql.engine import identity, migrate, open_engine, transaction
from sabia.store.sql.index import search
from sabia.store.sql.reading import events, picture, snapshot
from sabia.store.sql.writing import write

__all__ = ["events", "identity", "migrate", "open_engine", "picture", "search", "snapshot", "transaction", "write"]
