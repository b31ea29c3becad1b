"""Tells a person that a bot failed them. The platform says it, since a bot that is down cannot.

A turn remembers the bots that failed in it. A later reply can make up for them, and those that are left are named in a
notice as the turn closes. No norm is involved, so this holds in every app.
"""

from __future__ import annotations

from sabia.norms.model import Verdict
from sabia.room.change import Change
from sabia.v1.room_pb2 import Notice, Round, Turn

BOT_FAILED = "bot_failed"
"""The notice's intent, and the key of its text among the app's replies."""


def is_failure(reason: str) -> bool:
    """A reply that a norm forbids is the norms at work, and not the bot's failure."""
    return reason.partition(":")[0] in ("timeout", "error", "refused") and not reason.startswith("refused: the norm ")


def note_silence(change: Change, turn: Turn, opened: Round, member: str, reason: str) -> None:
    if member in change.rules.app.bots and is_failure(reason):
        turn.failed[member] = turn.failed.get(member, False) or opened.cause.verdict == Verdict.OBLIGED


def note_reply(change: Change, turn: Turn, opened: Round, member: str) -> None:
    """A follow-up has dealt with the silences before it, and a norm that picks wanted only one reply."""
    if turn.failed:
        picks = getattr(change.rules.norms.by_id.get(opened.cause.norm), "pick", None)
        for bot in (member, *(each.member for each in (opened.outcome if picks else opened.follows).absences)):
            turn.failed.pop(bot, None)


def tell(change: Change, turn: Turn) -> None:
    """A bot that was only permitted to speak is missed only if nobody spoke."""
    missed = [bot for bot, was_obliged in turn.failed.items() if was_obliged or not turn.answered]
    if not missed or turn.speaker not in change.roster.members or change.room.ended_at:
        return
    app, language = change.rules.app, change.room.language
    names = [app.translations[language].of(spec.name) for bot, spec in app.bots.items() if bot in missed]
    text = app.phrases[language].render(BOT_FAILED, {"bots": ", ".join(names)})
    change.append(turn.seq, notice=Notice(bot=min(missed), intent=BOT_FAILED, text=text))
