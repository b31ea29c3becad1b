"""A leader's questions to a group, the members' answers, and their statistics."""

from __future__ import annotations

from collections import Counter
from statistics import fmean

from sabia.sdk import Answer
from sabia.sdk.tasks import Option, Task
from sabia_assistant import records
from sabia_assistant.desk import Desk
from sabia_assistant.hearing.drafts import read_draft
from sabia_assistant.hearing.ratings import rating_in
from sabia_assistant.records import Group, Poll
from sabia_assistant.tasks.engine import GROUP, TEXT, tasks
from sabia_assistant.tasks.finding import confirm, find_group, find_led_group, need_text
from sabia_assistant.tasks.groups import text_for_all
from sabia_assistant.views import Json

_LISTED_POLLS, _LISTED_ANSWERS, _SHOWN_LENGTH = 3, 40, 300


@tasks.task(
    "request_feedback",
    slots={"group": GROUP, "text": TEXT},
    confirm=False,
    at_once=["ask {group}: {text}"],
    undone_by=["nothing", "take_back"],
    read=read_draft,
)
async def request_feedback(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    question, members = await text_for_all(desk, task, group, "feedback")
    poll = Poll(question=question, at=desk.now)
    desk.put(records.polls_of(group.id), poll.id, poll, [desk.me.id])
    desk.post(members, "feedback_request", group=group.name, text=poll.question, poll=poll.id)
    return desk.say("done.asked", group=group.name, count=str(len(members)), text=poll.question)


@tasks.task(
    "send_feedback",
    slots={"group": GROUP, "text": TEXT},
    confirm=False,
    at_once=["my feedback is [that] {text}"],
    undone_by=["nothing", "take_back"],
    read=read_draft,
)
async def send_feedback(desk: Desk, task: Task) -> Answer:
    """A second answer to a question replaces the first."""
    group, poll = await _find_poll(desk, task)
    text = need_text(desk, task, "feedback.answer", group=group.name, question=poll.question)
    confirm(desk, task, "feedback.sure_answer", question=poll.question, text=text)
    desk.data.put(records.answers_to(poll.id), desk.me.id, text, people=[desk.me.id, group.leader])
    await desk.mark_read(item for item in await desk.inbox() if item.poll == poll.id)
    return desk.say("done.answered", group=group.name, question=poll.question, text=text)


@tasks.task(
    "check_feedback", harmless=True, slots={"group": GROUP}, confirm=False, at_once=["show the feedback results"]
)
async def check_feedback(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    if not (polls := await polls_in(desk, group)):
        raise desk.refusal("feedback.never_asked", group=group.name)
    replies = []
    for poll in polls[-_LISTED_POLLS:]:
        found = await statistics(desk, group, poll)
        listed = [desk.turn.phrase("part.answer", **each) for each in found["answers"]]
        if found["average"] is not None:
            listed.insert(0, desk.turn.phrase("part.average", average=desk.turn.formats.number(str(found["average"]))))
        counts = {"count": str(found["answered"]), "members": str(found["members"])}
        replies.append(
            desk.say("feedback", {"feedback": found}, listed, group=group.name, question=poll.question, **counts)
        )
    return replies


async def polls_in(desk: Desk, group: Group) -> list[Poll]:
    return sorted(await desk.all(records.polls_of(group.id), Poll), key=lambda poll: poll.at)


async def statistics(desk: Desk, group: Group, poll: Poll) -> Json:
    """Says nothing of who gave which answer."""
    answers = await desk.data.all(records.answers_to(poll.id))
    texts = sorted(text.rstrip(".! ") or text for text in answers.values())
    spelling = {text.casefold(): text for text in texts}
    counts = Counter(text.casefold() for text in texts).most_common(_LISTED_ANSWERS)
    ratings = [found for text in texts if (found := rating_in(text, desk.turn.app.words.values())) is not None]
    return {
        "group": group.name,
        "question": poll.question,
        "members": len({*await desk.members(group), *answers}),
        "answered": len(answers),
        "average": round(fmean(ratings), 2) if ratings else None,
        "answers": [{"text": spelling[text][:_SHOWN_LENGTH], "count": count} for text, count in counts],
    }


async def _find_poll(desk: Desk, task: Task) -> tuple[Group, Poll]:
    groups = [await find_group(desk, task, leading=False)] if task["group"] else await desk.groups()
    joined = [group for group in groups if group.leader != desk.me.id]
    if groups and not joined:
        raise desk.refusal("feedback.members_only")
    asked = [(group, poll) for group in joined for poll in await polls_in(desk, group)]
    unanswered = [each for each in asked if await desk.data.get(records.answers_to(each[1].id), desk.me.id) is None]
    found = [each for each in asked if each[1].id == task["poll"]]
    if task["poll"] and not found and not task["group"]:
        raise desk.refusal("feedback.none")
    latest = [each for each in asked if desk.before.topic == "poll" and each[1].id == desk.before.poll]
    found = found or ([] if desk.before.is_crowded else latest)
    found = found or unanswered or asked
    if not found:
        raise desk.refusal("feedback.none")
    if len(found) > 1:
        choices = [
            Option(label=f"{group.name}: {poll.question[:_SHOWN_LENGTH]}", values={"poll": poll.id})
            for group, poll in reversed(found)
        ]
        raise desk.ask("poll", "feedback.which", choices)
    task.values["poll"] = found[0][1].id
    return found[0]
