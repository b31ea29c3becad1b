"""What every bridge shares: checked settings, a deadline, and a pass for any failure."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from pydantic import ValidationError

from sabia.apps import App
from sabia.errors import SabiaError
from sabia.outside.http import Endpoint, Failed
from sabia.room.limits import Limits
from sabia.sdk import Answer, Bot, Pass, Reply, Turn

Settings = TypeVar("Settings", bound=Endpoint)

# An outside bot has its own words for all of these.
_MOVES = ("answer", "courtesy", "offer_help", "out_of_scope", "not_understood")
# Left over from the deadline, so that a timeout is recorded as the endpoint's.
_MARGIN_SECONDS = 0.5


def bridge(shape: type[Settings], ask: Callable[[Turn, Settings, float], Awaitable[Sequence[str]]]) -> Bot:
    """`ask` gets the turn, the bot's settings and the seconds that it has, and gives the messages."""
    bot = Bot()
    limits = Limits.read()

    def settings_of(app: App, handle: str) -> Settings:
        try:
            return shape.model_validate(app.bots[handle].settings)
        except ValidationError as invalid:
            fault = invalid.errors()[0]
            raise SabiaError(f"{app.name}: bots.{handle}.settings.{fault['loc'][0]}: {fault['msg']}") from None

    async def respond(turn: Turn) -> Answer:
        settings = settings_of(turn.app, turn.handle)
        try:
            texts = await ask(turn, settings, min(settings.timeout, turn.seconds_left - _MARGIN_SECONDS))
        except Failed as failure:
            return Pass(str(failure))
        return [Reply(text[: limits.max_text], speech_act=None) for text in texts[: limits.max_replies]]

    bot.checks.append(settings_of)
    for move in _MOVES:
        bot.move(move)(respond)
    return bot
