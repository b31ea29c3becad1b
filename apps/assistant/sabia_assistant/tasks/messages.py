"""Messages between two people, and the inbox."""

from __future__ import annotations

from sabia.sdk import Answer
from sabia.sdk.tasks import Option, Task
from sabia_assistant import records
from sabia_assistant.desk import Desk
from sabia_assistant.hearing.context import CARRY_TEXT
from sabia_assistant.hearing.drafts import read_draft
from sabia_assistant.tasks.engine import PEOPLE, TEXT, tasks
from sabia_assistant.tasks.finding import find_people, need_text
from sabia_assistant.tasks.news import tell
from sabia_assistant.views import appointment_json, describe

_PAGE = 8
_RECENT = 3
_KEPT = 100


@tasks.task(
    "send_message",
    slots={"person": PEOPLE, "text": TEXT},
    confirm=False,
    at_once=["[anonymously] tell {person} [anonymously] (that|:) {text}"],
    undone_by=["nothing", "take_back"],
    read=read_draft,
)
async def send_message(desk: Desk, task: Task) -> Answer:
    values, phrase = task.values, desk.turn.phrase
    is_a_reply = task["them"] or (task["text"] and desk.before.topic in ("message", "anonymous"))
    if "person" not in values and not task.question and (is_a_reply or task["text"] == desk.turn.text.strip()):
        if desk.before.topic == "anonymous":
            raise desk.refusal("message.no_sender")
        values["them"] = True
    people = find_people(desk, task, "message.who")
    names = desk.names(people)
    text = need_text(desk, task, "message.text", people=names)
    # `wish` is the text less the words that may ask for anonymity.
    hidden = Option(
        label=phrase("part.anonymously"), values={"anonymous": True, "text": task["wish"] or text, "wish": None}
    )
    named = Option(label=phrase("part.named"), values={"anonymous": False})
    if "anonymous" not in values and "wish" in values:
        raise desk.ask("anonymous", "message.how", [hidden, named], text=text)
    anonymous = bool(task["anonymous"])
    if anonymous:
        text = values["text"] = values.pop("wish", None) or text
    question = phrase("message.sure_anonymous" if anonymous else "message.sure", people=names, text=text)
    task.confirm(question, [named if anonymous else hidden], {"anonymous": anonymous})
    desk.post(people, "message", anonymous=anonymous, text=text)
    desk.turn_to("sent", people)
    return desk.say("done.sent_anonymously" if anonymous else "done.sent", people=names, text=text)


@tasks.task("take_back", harmless=True, confirm=False)
async def take_back(desk: Desk, task: Task) -> Answer:
    """Takes back the latest message that is still a draft. One that was sent stays sent."""
    drafts = [each for each in desk.dialogue.stack.tasks if each.name in CARRY_TEXT]
    if not drafts:
        raise desk.refusal("message.stays_sent")
    desk.dialogue.stack.tasks.remove(drafts[-1])
    return desk.say("tasks.dropped", task=desk.turn.phrase(f"task.{drafts[-1].name}"))


@tasks.task("check_inbox", harmless=True, confirm=False, at_once=["check my inbox"])
async def check_inbox(desk: Desk, task: Task) -> Answer:
    """Shows what is unread, a page at a time, and the requests that still wait for an answer."""
    inbox, unread = await desk.inbox(), await desk.unread()
    shown = unread[:_PAGE] or [item for item in inbox if item.text][-_RECENT:]
    key = "inbox.page" if len(unread) > _PAGE else "inbox" if unread else "inbox.read" if shown else "inbox.empty"
    replies = [desk.say(key, count=str(len(unread)), shown=str(len(shown))), *(tell(desk, item) for item in shown)]
    await desk.mark_read(shown)
    for item in inbox[:-_KEPT]:
        if item not in unread:
            desk.data.delete(records.inbox_of(desk.me.id), item.id)

    told = {item.appointment.id for item in shown if item.appointment}
    waiting = [each for each in await desk.calendar() if desk.me.id not in each.accepted and each.start > desk.now]
    if untold := [each for each in waiting if each.id not in told][:_PAGE]:
        data = {"appointments": [appointment_json(desk, each) for each in untold]}
        replies.append(desk.say("inbox.waiting", data, [describe(desk, each) for each in untold]))
        desk.turn_to("invitation", untold[-1].people[:1], untold[-1].id)
        desk.dialogue.is_crowded = len(waiting) > 1 or bool(shown)
        desk.dialogue.stack.interrupt()
    return replies
