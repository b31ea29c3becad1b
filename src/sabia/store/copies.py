"""What one pass of the archiver takes from Redis to the database, for one room."""

from __future__ import annotations

from dataclasses import dataclass, field

BLOCK = 32
"""Events in each of the database's blocks. It is part of the format. Redis's log always starts at a block's start."""


@dataclass
class Copy:
    room: str
    number: int
    """The pass. A later one has a higher number."""
    is_gone: bool = False
    """The room has been deleted."""
    is_first: bool = False
    language: str = ""
    copied: int = 0
    """The last `seq` that the database was known to have."""
    start: int = 0
    """The `seq` before the first of `events`."""
    events: list[bytes] = field(default_factory=list)
    patches: dict[int, bytes] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    picture_ids: list[str] | None = None
    """All that the room still has, if the database may have others."""
    snapshot: list[list[bytes]] | None = None
    """The room's fields, marks, attachments and message ids."""
    version: bytes = b""
    touches: bytes = b""
    rewrites: bytes = b""

    @property
    def is_empty(self) -> bool:
        has_news = self.events or self.patches or self.pictures or self.snapshot or self.is_gone
        return not has_news and self.picture_ids is None
