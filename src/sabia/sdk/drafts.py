"""Turns a handler that yields into one that returns, and shows its draft on the way."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from functools import cache, wraps
from typing import TYPE_CHECKING, Protocol, cast

from sabia.room.limits import Limits
from sabia.sdk.markdown import split
from sabia.sdk.reply import Answer, Pass, Piece, Reply, Restart

if TYPE_CHECKING:
    from sabia.sdk.turn import Turn

_limits = cache(Limits.read)


class Outlet(Protocol):
    """Where a grant's draft goes. No call waits, and none raises."""

    def write(self, text: str, format: str) -> None: ...

    def withdraw(self) -> None: ...

    def show(self, activity: str) -> None: ...


def drafting(handler: Callable[[Turn], AsyncIterator[Piece]]) -> Callable[[Turn], Awaitable[Answer]]:
    @wraps(handler)
    async def run(turn: Turn) -> Answer:
        written: list[str] = []
        # Closing the generator runs its `finally` and `async with` at once, and so closes its requests.
        async with contextlib.aclosing(cast(AsyncGenerator[Piece, None], handler(turn))) as pieces:
            async for piece in pieces:
                if isinstance(piece, str):
                    if piece and turn.outlet:
                        # An earlier handler of the same grant may have left its own draft.
                        if not any(written):
                            turn.outlet.withdraw()
                        turn.outlet.write(piece, turn.draft_format or "")
                    written.append(piece)
                    continue
                if turn.outlet and isinstance(piece, Restart | Pass | None):
                    turn.outlet.withdraw()
                if not isinstance(piece, Restart):
                    return piece
                written.clear()
        text = "".join(written)
        # People have watched this text grow, so it must not be refused for its length.
        parts = split(text, _limits().max_text, _limits().max_replies)
        return [Reply(part, format=turn.draft_format) for part in parts if part.strip()] or None

    return run
