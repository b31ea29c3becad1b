"""The moves and actions that every bot has, in the words of its app's replies."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace

from sabia.apps.manifest import SlotSpec
from sabia.common.settings import EnvSettings
from sabia.common.text import words
from sabia.model import Action
from sabia.room.choices import DID_YOU_MEAN, is_only
from sabia.sdk.markdown import escape
from sabia.sdk.posts import search_news
from sabia.sdk.reply import Answer, Reply
from sabia.sdk.turn import Turn
from sabia.v1.room_pb2 import Doubt
from sabia.v1.understanding_pb2 import Unused

__all__ = [
    "ask_for",
    "ask_slots",
    "cancelled",
    "care",
    "courtesy",
    "did_you_mean",
    "hand_off",
    "not_understood",
    "noting",
    "offer_help",
    "out_of_scope",
    "quotable",
    "replies_in",
    "show_value",
]

# Misunderstandings in a row after which examples are offered.
_OFFER_EXAMPLES_AT = 2
_REQUEST_WORDS = 4
_STOP_WAITING = "stop_waiting"
_MIRRORED = {"greet": "greeting", "bye": "farewell"}


class CareSettings(EnvSettings):
    helpline: str = ""
    """Where a person in distress can find help. By default, the app's reply `distress.helpline`."""


async def care(turn: Turn) -> Reply:
    """Answers a statement of self-harm."""
    helpline = CareSettings.read().helpline or turn.phrase("distress.helpline")
    return Reply(turn.phrase("distress", helpline=helpline), intent="distress")


async def courtesy(turn: Turn) -> Reply:
    """Greets, or takes leave, with the person's own word."""
    act = turn.speech_act if turn.speech_act in _MIRRORED else "thank"
    if act == "thank":
        return Reply(turn.phrase(act, name=turn.speaker.name), intent="welcome", speech_act=act)
    word = next(iter(turn.app.words[turn.language][_MIRRORED[act]].find(turn.text)), turn.phrase(f"{act}.word"))
    return Reply(turn.phrase(act, word=word.capitalize(), name=turn.speaker.name), intent=act, speech_act=act)


async def offer_help(turn: Turn) -> Reply:
    """Answers a person who called the bot and said nothing else."""
    return Reply(turn.phrase("offer_help", name=turn.speaker.name), _suggested(turn), "offer_help", "question")


async def out_of_scope(turn: Turn) -> Reply:
    """Says that the bot does not know about this, and what it can do instead."""
    return await did_you_mean(turn) if turn.choices else _admit(turn, "out_of_scope")


async def not_understood(turn: Turn) -> Reply | None:
    """Says nothing to a remark that may have been for someone else: admitting it would only interrupt."""
    frame = turn.grant.frame
    # A thumbs-up asks for nothing.
    is_nod = not words(frame.text) and is_only("yes", frame.text, turn.app.words[turn.language])
    if is_nod or (frame.overheard and not turn.choices):
        return None
    return await did_you_mean(turn) if turn.choices else _admit(turn, "not_understood")


async def did_you_mean(turn: Turn) -> Reply:
    """Offers a close call's choices. The one that is picked gets the earlier message, with its values."""
    labels = [choice.label for choice in turn.choices]
    if not labels:
        return _admit(turn, "not_understood")
    choices = turn.formats.any_of([f'"{label}"' for label in labels])
    negation = turn.grant.frame.negation
    text = turn.phrase("did_you_mean.negated" if negation else "did_you_mean", choices=choices, text=quotable(negation))
    suggestions = [*labels, turn.phrase("neither")] if len(labels) > 1 else [turn.phrase("yes"), turn.phrase("no")]
    data = {"suggestions": suggestions, "choices": [choice.intent for choice in turn.choices]}
    return Reply(text, data, DID_YOU_MEAN, "question")


def noting(turn: Turn, answer: Answer, unused: Sequence[Unused]) -> Answer:
    """The answer, with a last sentence on what it leaves out. Only the bot that a person spoke to adds it."""
    if not unused or turn.grant.trigger.message.bot or not (replies := replies_in(answer)):
        return answer
    notes = []
    for kind, key in ((False, "unused"), (True, "unused.clause")):
        if quoted := [f'"{quotable(each.text)}"' for each in unused if (each.kind == "clause") == kind]:
            notes.append(turn.phrase(key, text=turn.formats.all_of(list(dict.fromkeys(quoted)))))
    last, note = replies[-1], " ".join(notes)
    return [
        *replies[:-1],
        replace(last, text=f"{last.text}\n\n{escape(note)}" if last.format else f"{last.text} {note}"),
    ]


def replies_in(answer: Answer) -> list[Reply]:
    """A handler's answer as a list of replies, which is empty for a pass."""
    given = [answer] if isinstance(answer, str | Reply) else answer if isinstance(answer, Sequence) else ()
    return [Reply(each) if isinstance(each, str) else each for each in given]


def quotable(text: str) -> str:
    """What a person wrote must not become a mention in a bot's mouth."""
    return " ".join(text.replace("@", "").split())


async def cancelled(turn: Turn) -> Reply:
    """Confirms a "never mind"."""
    return Reply(turn.phrase("cancelled"), intent="cancelled")


async def ask_slots(turn: Turn) -> Answer:
    """Asks for the first slot that the request lacks."""
    return noting(turn, ask_for(turn, turn.missing[0]), turn.left_out()) if turn.missing else None


async def hand_off(turn: Turn) -> Reply:
    """Asks for a human, and says so."""
    turn.hand_off()
    return Reply(turn.phrase("hand_off"), intent="hand_off")


async def nobody_came(turn: Turn) -> Reply:
    """Only a button that is reserved for roles works during a handoff, so this one names them all."""
    leave = Action(_STOP_WAITING, turn.phrase(_STOP_WAITING), roles=turn.app.manifest.roles.people)
    return Reply(turn.phrase("nobody_came"), intent="nobody_came", actions=[leave])


async def _stop_waiting(turn: Turn) -> Reply:
    if turn.handoff == "claimed":
        return Reply(turn.phrase("already_claimed"), intent="already_claimed")
    turn.proposed.handoff.state = "returned"
    return Reply(turn.phrase("stopped_waiting"), intent="stopped_waiting")


async def _nothing(turn: Turn) -> None:
    """`invite` and `notify` are rights, which a handler uses through its `Turn`."""


def ask_for(turn: Turn, slot: str) -> Reply:
    """The question for a slot. If the message gave a doubtful value, the question says what is wrong with it."""
    doubt = next((doubt for doubt in turn.doubts if doubt.slot == slot and doubt.kind != "unread"), None)
    spec = turn.app.manifest.slots.get(slot) or SlotSpec(entity="text")
    return turn.ask(slot, doubt and _question_on(turn, doubt, spec))


def show_value(turn: Turn, spec: SlotSpec, value: str) -> str:
    """A slot's value as people write it in the room's language."""
    if spec.entity == "money" and spec.currency:
        return turn.formats.money(value, spec.currency)
    if spec.entity == "duration" and "T" not in value:
        return turn.formats.period(value)
    if spec.entity == "date":
        return turn.formats.date(value)
    return f"{turn.formats.number(value)}%" if spec.entity == "percent" else value


def _question_on(turn: Turn, doubt: Doubt, spec: SlotSpec) -> str:
    are_values = doubt.kind not in ("currency", "too_many")
    shown = [show_value(turn, spec, value) if are_values else value for value in doubt.values if value]
    values = turn.formats.any_of(shown) if shown else ""
    return turn.phrase(f"doubt.{doubt.kind}", text=doubt.text, values=values, currency=spec.currency or "")


def _admit(turn: Turn, key: str) -> Reply:
    """Says what the bots can do, unless the message is a first few words of nonsense and the app has its own list."""
    frame, suggested = turn.grant.frame, _suggested(turn)
    if turn.message and turn.message.attachments and not frame.text.strip():
        return Reply(turn.phrase("picture_only"), suggested, intent="picture_only")
    if frame.misunderstood < _OFFER_EXAMPLES_AT or not suggested:
        is_nonsense = suggested and key == "not_understood" and len(frame.text.split()) < _REQUEST_WORDS
        nearest = [choice.label for choice in frame.choices]
        suggested = {"suggestions": nearest} if nearest and not is_nonsense else None
    text = turn.phrase(key)
    if suggested:
        text += " " + turn.phrase("examples", examples='", "'.join(suggested["suggestions"]))
    return Reply(text, suggested, intent=key)


def _suggested(turn: Turn) -> dict[str, list[str]] | None:
    """The reply `suggestions` holds things to ask, one on each line."""
    return {"suggestions": turn.phrase("suggestions").splitlines()} if turn.has_phrase("suggestions") else None


MOVES: Mapping[str, Callable[[Turn], Awaitable[Answer]]] = {
    "care": care,
    "courtesy": courtesy,
    "offer_help": offer_help,
    "out_of_scope": out_of_scope,
    "not_understood": not_understood,
    "did_you_mean": did_you_mean,
    "cancelled": cancelled,
    "ask_slots": ask_slots,
    "hand_off": hand_off,
    "nobody_came": nobody_came,
    "invite": _nothing,
    "notify": _nothing,
}
PRESSES: Mapping[str, Callable[[Turn], Awaitable[Answer]]] = {_STOP_WAITING: _stop_waiting}
ACTIONS: Mapping[str | None, Callable[[Turn], Awaitable[Answer]]] = {"search_news": search_news, "ask_more": ask_slots}
BY_ACT = {"greet": "courtesy", "thank": "courtesy", "bye": "courtesy", "cancel": "cancelled"}
