"""The requests that cannot be undone, or that reach other people. Each is a task, and is shown before it is done."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from sabia.memory import Mind
from sabia.sdk import Data, Reply, Turn, words
from sabia.sdk.tasks import Ask, Refuse, Request, Said, Slot, Stack, Task, Tasks, is_just
from sabia_arthur import faces, forgetting
from sabia_arthur.feelings import Feeling
from sabia_arthur.panel import refresh_panel
from sabia_arthur.reading.intents import ORDER_TO_FORGET, intent_of, spares
from sabia_arthur.reading.message import agreement
from sabia_arthur.reading.wording import has, marked, subject_of, topic_of
from sabia_arthur.scene import ACQUAINTANCES, Acquaintance

_OF_THEMSELVES = re.compile(
    r"i(?:'ll| will| just| always| often)? "
    r"(?:can'?t|cannot|never|keep|forg[eo]t|deleted|erased|(?:need|have|had) to)\b",
    re.IGNORECASE,
)
_ROOMS_KEPT, _SHORT_ANSWER = 8, 4


@dataclass
class Errand:
    """What a task's handler works with. Its changes to `known` are stored afterwards."""

    turn: Turn
    mind: Mind
    said: Said
    known: Acquaintance
    erased: bool = False


# The intent service has already asked the model about a message with no intent.
tasks: Tasks[Errand] = Tasks(model=lambda: None)


@tasks.task("forget_all", confirm=False, at_once=["forget everything about me"])
async def forget_all(errand: Errand, task: Task) -> Reply:
    task.confirm(errand.turn.phrase("forget.everything"))
    await errand.mind.forget_everything()
    await errand.turn.erase_speaker()
    errand.erased = True
    return Reply(errand.turn.phrase("forgot.everything"), {"expression": "sadness"})


@tasks.task(
    "forget",
    slots={"what": Slot(required=False, editable=False)},
    confirm=False,
    at_once=["forget (my|the|about the) {what}", "forget that"],
)
async def forget(errand: Errand, task: Task) -> str:
    turn, what = errand.turn, task["what"] or ""
    search = forgetting.Search(turn, errand.mind, errand.said, errand.known)
    found = await search.find(what, task.values.get("message", ""))
    if not (what or found):
        raise Ask("what", turn.phrase("forgot.unclear"))
    if not (items := search.describe(found, what)):
        raise Refuse(turn.phrase("forgot.nothing"))
    task.exact = task.exact and found.is_just_what_was_named
    task.confirm(turn.phrase("forget.preview", items=items))
    await search.erase(found)
    return turn.phrase("forgot", items=items)


@tasks.task("share", confirm="sharing.preview")
async def share(errand: Errand, task: Task) -> str:
    errand.known.private, errand.known.told_of_sharing = False, True
    return errand.turn.phrase("sharing.on")


async def attend(
    turn: Turn, mind: Mind, known: Acquaintance, said: Said, feeling: Feeling, *, addressed: bool
) -> Reply | None:
    """The reply, if the message makes such a request or answers its preview."""
    stack = known.tasks.get(turn.room, Stack()).model_copy(deep=True)
    stack = Stack() if stack.is_forgotten(turn.now) else stack
    is_press = bool(turn.press and turn.press.id.startswith("task."))
    is_answer = bool(stack.top and not turn.press and _answers(said, stack.top))
    start = None if turn.press or is_answer else _request(said, stack.top, known, turn, addressed=addressed)
    if not (is_press or is_answer or start) or await _is_anothers_face(turn):
        return None

    async def nothing(_: Turn) -> None:
        return None

    errand = Errand(turn, mind, said, known.model_copy(deep=True))
    stack = Stack() if start else stack
    if is_answer and agreement(said) is False:
        stack, replies = Stack(), [Reply(turn.phrase("tasks.dropped"), {"status": "dropped"})]
    else:
        replies = await tasks.converse(turn, errand, nothing, stack, start=start)
    if not errand.erased:
        await _store(errand, known, stack)
    data = {"expression": "neutral", "felt": feeling.emotion, "polarity": feeling.polarity}
    return replace(replies[-1], data=data | dict(replies[-1].data or {})) if replies else None


async def move_on(turn: Turn) -> None:
    """After a message that he made nothing of, "yes" and "that" no longer mean what came before it."""
    person = turn.speaker.id

    async def write(data: Data) -> None:
        if stored := await data.get(ACQUAINTANCES, person):
            known = Acquaintance(**stored)
            known.tasks.pop(turn.room, None)
            known.open.pop(turn.room, None)
            known.last_facts, known.last_events = [], []
            data.put(ACQUAINTANCES, person, known.model_dump(mode="json"), people=[person])

    await turn.transact(write)


def _answers(said: Said, task: Task) -> bool:
    """Anything else drops the task, since he would not nag anyone about a deletion."""
    if is_just(said, "never_mind", "no", "wait", "maybe") or said.intent in ("cancel", "hold"):
        return True
    is_shown = task.question is not None and task.question.kind == "confirm"
    if not is_shown or is_just(said, "yes", f"yes_{task.name}"):
        return is_shown
    is_new = len(words(said.text)) > 1 and said.intent not in ("", "agree", "disagree", "thank", task.name)
    return agreement(said) is not None and not (is_new and agreement(said)) and not _subject(said)


def _request(said: Said, top: Task | None, known: Acquaintance, turn: Turn, *, addressed: bool) -> Request | None:
    intent = intent_of(said)
    is_asked_what = top and top.question and top.question.slot and intent != "forget_all" and not said.asks
    if is_asked_what and (len(words(said.text)) <= _SHORT_ANSWER or intent == "forget"):
        name = "forget_all" if has(said, "everything") and not _subject(said) else "forget"
        return Request(task=name, values={"what": _subject(said), "message": said.text})
    if not addressed:
        return None
    if request := tasks.in_a_form(said):
        return request
    if intent == "share":
        is_asked = turn.room in known.open and known.open[turn.room].topic == "share"
        return None if is_asked and agreement(said) else Request(task="share")
    # A story may quote an order, and an order may come at the end of a story.
    is_story = _OF_THEMSELVES.match(said.text) or (has(said, "reported", said.text) and len(said.clauses) > 1)
    if spares(said) or (is_story and not has(said, "to_him", said.text)):
        return None
    is_marked = not intent and marked(said, "what") and has(said, "erasing") and not said.asks
    is_order = bool(ORDER_TO_FORGET.search(said.text) or is_marked)
    is_order = is_order and intent not in ("keeps", "keep_private", "cancel", "privacy")
    if is_just(said, "never_mind") or not (is_order or intent in ("forget", "forget_all")):
        return None
    what = _subject(said)
    is_all = (intent == "forget_all" and not marked(said, "what")) or (has(said, "everything") and not what)
    if is_all and "something" not in words(said.text):
        return Request(task="forget_all")
    return Request(task="forget", values={"what": what, "message": said.text})


def _subject(said: Said) -> str:
    """What is to be forgotten. Empty for "that"."""
    spans = [span for span in said.spans if span.slot == "what"]
    tagged = said.text[spans[0].start : spans[-1].end] if spans else ""
    if subject_of(said, tagged, "erasing") or topic_of(said, tagged) or has(said, "topic_face", tagged):
        return tagged
    if rest := subject_of(said, said.text, "erasing", "corrects", "yes", "no"):
        return " ".join(rest)
    return said.text if topic_of(said, said.text) or has(said, "topic_face", said.text) else ""


async def _is_anothers_face(turn: Turn) -> bool:
    face = faces.read_face(turn.senses.get("face"))
    kept = (await turn.look_up(faces.FACES, [turn.speaker.id])).get(turn.speaker.id) if face else None
    return faces.sight_of(face, kept) == "other"


async def _store(errand: Errand, before: Acquaintance, stack: Stack) -> None:
    """Writes only what the task changed, since the person may have spoken in another room meanwhile."""
    turn, person = errand.turn, errand.turn.speaker.id
    changed = {name: value for name, value in errand.known if value != getattr(before, name)}

    async def write(data: Data) -> None:
        known = Acquaintance(**await data.get(ACQUAINTANCES, person, {})).model_copy(update=changed)
        known.asleep = known.visited = False
        # A yes that follows is no longer an answer to an earlier question.
        known.open = {room: each for room, each in known.open.items() if room != turn.room}
        others = [each for each in known.tasks.items() if each[0] != turn.room]
        known.tasks = dict([*others, *([(turn.room, stack)] if stack.tasks else ())][-_ROOMS_KEPT:])
        data.put(ACQUAINTANCES, person, known.model_dump(mode="json"), people=[person])
        if known.face != "kept":
            data.delete(faces.FACES, person)

    await turn.transact(write)
    await refresh_panel(turn, errand.mind)
