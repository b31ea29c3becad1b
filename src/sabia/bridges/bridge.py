"""What every bridge shares: checked settings, a deadline, a draft, and a logged error for any failure."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Any, TypeVar

import structlog
from pydantic import ValidationError

from sabia.apps import App
from sabia.errors import SabiaError
from sabia.outside.http import Endpoint, Failed
from sabia.room.limits import Limits
from sabia.sdk import Answer, Bot, Pass, Reply, Restart, Turn
from sabia.sdk.markdown import split

log = structlog.get_logger()

Settings = TypeVar("Settings", bound=Endpoint)
Show = Callable[[str], None]
"""Takes all of the draft as it now stands."""

# An outside bot has its own words for all of these.
_MOVES = ("answer", "courtesy", "offer_help", "out_of_scope", "not_understood")
# Left over from the deadline, so that a timeout is recorded as the endpoint's.
_MARGIN_SECONDS = 0.5


def bridge(shape: type[Settings], ask: Callable[[Turn, Settings, float], Awaitable[Sequence[str]]]) -> Bot:
    """`ask` gets the turn, the bot's settings and the seconds that it has, and gives the messages."""
    limits = Limits.read()

    async def answer(turn: Turn, settings: Settings, seconds: float, _: Show) -> Answer:
        texts = await ask(turn, settings, seconds)
        parts = [part for text in texts for part in split(text, limits.max_text, limits.max_replies)]
        return [Reply(part, speech_act=None) for part in parts[: limits.max_replies]]

    return streaming_bridge(shape, answer)


def streaming_bridge(
    shape: type[Settings],
    ask: Callable[[Turn, Settings, float, Show], Awaitable[Answer]],
    defaults: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda given: {},
) -> Bot:
    """This `ask` also gets a function that shows its draft. `defaults` gives what the bot's settings leave out."""
    bot = Bot()

    def settings_of(app: App, handle: str) -> Settings:
        given = app.bots[handle].settings
        try:
            return shape.model_validate({**defaults(given), **given})
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            raise SabiaError(f"{app.name}: bots.{handle}.settings.{place}: {fault['msg']}") from None

    async def attempt(turn: Turn, show: Show) -> Answer:
        settings = settings_of(turn.app, turn.handle)
        if turn.pressed and turn.pressed.sender != turn.handle:
            return Pass("the button is another bot's")
        try:
            return await ask(turn, settings, min(settings.timeout, turn.seconds_left - _MARGIN_SECONDS), show)
        except Failed as failure:
            log.warning("bridge_failed", app=turn.app.name, bot=turn.handle, room=turn.room, reason=str(failure))
            return Pass(f"error: {failure}")

    async def respond(turn: Turn) -> AsyncIterator[Any]:
        # The call runs beside this generator, since its time limits and task groups must not span a `yield`.
        drafts: asyncio.Queue[str | None] = asyncio.Queue()
        call = asyncio.create_task(attempt(turn, drafts.put_nowait))
        call.add_done_callback(lambda _: drafts.put_nowait(None))
        turn.draft_format, shown = "markdown", ""
        try:
            while (draft := await drafts.get()) is not None:
                if not draft.startswith(shown):
                    shown = ""
                    yield Restart()
                if draft != shown:
                    yield draft.removeprefix(shown)
                    shown = draft
            yield call.result() or Pass()
        finally:
            call.cancel()

    bot.checks.append(settings_of)
    for move in _MOVES:
        bot.move(move)(respond)
    return bot


def markdown_replies(text: str) -> list[Reply]:
    limits = Limits.read()
    # Escaping a quotation of people's words makes a text a little longer.
    parts = split(text, limits.max_text * 9 // 10, limits.max_replies - 1)
    return [Reply(part, speech_act=None, format="markdown") for part in parts]
