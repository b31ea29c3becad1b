"""Names, the roster, and a person's own data."""

from __future__ import annotations

from sabia.sdk import Answer, words
from sabia.sdk.tasks import Found, Request, Said, Slot, Task
from sabia_assistant import records
from sabia_assistant.desk import Desk
from sabia_assistant.tasks.engine import PEOPLE, tasks
from sabia_assistant.tasks.feedback import polls_in, statistics
from sabia_assistant.tasks.finding import bearers_of, confirm
from sabia_assistant.tasks.groups import group_json
from sabia_assistant.views import appointment_json, item_json, person_json, show_moment

_LONGEST_NAME = 40
_LISTED = 60
_SUMMED_UP = 20
_ANSWERS = {"accept": "confirm_appointment", "decline": "decline_appointment", "reschedule": "reschedule_appointment"}
_PLACES = ("first", "second", "third")


@tasks.task(
    "set_name", slots={"name": Slot(required=False)}, confirm=False, at_once=["call me {name}"], undone_by=["nothing"]
)
async def set_name(desk: Desk, task: Task) -> Answer:
    """What the assistant calls them. Others go on seeing the official name, so nobody can pose as another."""
    name = " ".join((task["name"] or "").split())
    if not name or len(name) > _LONGEST_NAME:
        raise desk.ask("name", "name.long" if name else "ask.name", limit=str(_LONGEST_NAME))
    if not task.sure:
        confirm(desk, task, "name.sure", name=name)
    desk.me = desk.me.model_copy(update={"nickname": name})
    desk.put(records.PEOPLE, desk.me.id, desk.me, [desk.me.id])
    return desk.say("done.named", {"name": name}, name=name, official=desk.directory.label(desk.me.id))


@tasks.task("list_roster", harmless=True, slots={"person": PEOPLE}, confirm=False, at_once=["list the roster"])
async def list_roster(desk: Desk, task: Task) -> Answer:
    directory = desk.directory
    asked = [person.id for each in task["person"] or () for person in bearers_of(desk, each)]
    if task["person"] and not asked:
        return desk.say("roster.unknown", {"people": [], "count": 0}, said=desk.turn.formats.all_of(task["person"]))
    people = asked or [person.id for person in directory.everyone()]
    shown = sorted(people[:_LISTED], key=directory.label)
    data = {"people": [person_json(desk, person) for person in shown], "count": len(people)}
    key = "roster.part" if len(people) > _LISTED else "roster"
    return desk.say(key, data, count=str(len(people)), people=desk.names(shown))


@tasks.task("show_data", harmless=True, confirm=False, at_once=["show my data"])
async def show_data(desk: Desk, task: Task) -> Answer:
    """The latest of what is stored for the person, for programs. It marks nothing as read."""
    desk.keep_topic()
    calendar, groups, inbox = await desk.calendar(), await desk.groups(), await desk.inbox()
    led = [group for group in groups if group.leader == desk.me.id]
    polls = [(group, poll) for group in led for poll in await polls_in(desk, group)]
    stored = {
        "person": person_json(desk, desk.me.id) | {"nickname": desk.me.nickname, "time_zone": desk.me.zone},
        "appointments": [appointment_json(desk, each, ical=False) for each in calendar[-_SUMMED_UP:]],
        "groups": [await group_json(desk, group) for group in groups[:_SUMMED_UP]],
        "inbox": [item_json(desk, item) for item in inbox[-_SUMMED_UP:]],
        "feedback": [await statistics(desk, group, poll) for group, poll in polls[-_SUMMED_UP:]],
    }
    counts = {"appointments": str(len(calendar)), "groups": str(len(groups)), "items": str(len(inbox))}
    return desk.say(
        "data", {"stored": stored}, name=desk.me.name, tag=records.tag_of(desk.me.id), zone=desk.me.zone, **counts
    )


def _needs_no_values(said: Said, found: Found) -> None:
    found.unused = []


@tasks.task("nothing", harmless=True, confirm=False, read=_needs_no_values)
@tasks.task("remark", harmless=True, confirm=False, read=_needs_no_values)
@tasks.task("unsupported", harmless=True, confirm=False, read=_needs_no_values)
@tasks.task("explain_names", harmless=True, confirm=False)
@tasks.task("explain_feedback", harmless=True, confirm=False)
@tasks.task("explain_changes", harmless=True, confirm=False)
@tasks.task("explain_groups", harmless=True, confirm=False)
async def say_so(desk: Desk, task: Task) -> Answer:
    """For "don't cancel it", a remark, an errand, or a question on how things work. None changes the subject."""
    desk.keep_topic()
    return desk.say(task.name)


@tasks.task("explain_arrival", harmless=True, confirm=False)
async def explain_arrival(desk: Desk, task: Task) -> Answer:
    desk.keep_topic()
    inbox = await desk.inbox()
    return desk.say(task.name, when=show_moment(desk, inbox[-1].at)) if inbox else desk.say("inbox.empty")


async def small_talk(desk: Desk) -> Answer:
    """Answers what is about no task."""
    turn, name = desk.turn, desk.me.nickname or desk.me.name
    if turn.taught_answer:
        return turn.taught_answer
    if turn.intent in ("greet", "thank", "bye"):
        desk.keep_topic()
        return desk.say(turn.intent, name=name)
    if turn.intent == "help" or not turn.text.strip():
        return desk.say("help")
    if desk.before.topic == "invitation":
        desk.keep_topic()
        shown = {"id": desk.before.appointment}
        answers = {turn.phrase(f"button.{name}"): Request(task=task, values=shown) for name, task in _ANSWERS.items()}
        return tasks.offer(turn, desk.say("appointment.still_open"), answers)
    if turn.intent in ("cancel", "disagree", "edit", "hold", "agree") or (
        not turn.intent and desk.has_said("never_mind")
    ):
        return desk.say(
            "message.stays_sent"
            if desk.before.topic == "sent" and turn.intent in ("cancel", "edit")
            else "nothing_open"
        )
    people = [word for word in words(turn.text) if len(word) > 2 and desk.directory.knows(word)]
    if not people:
        return desk.say("not_understood")
    # A message that names someone is most likely for them.
    requests = [Request(task=task, values={"person": people[:1]}) for task in ("send_message", "make_appointment")]
    labels = [turn.phrase(f"task.{each.task}").capitalize() for each in requests]
    desk.dialogue.stack.offer = dict(zip(_PLACES, requests, strict=False))
    listed = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    question = desk.say("which_task", {"offered": [each.task for each in requests], "choices": labels}, listed)
    return tasks.offer(turn, question, dict(zip(labels, requests, strict=True)))
