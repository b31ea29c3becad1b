"""Making, answering, changing and cancelling appointments."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta

from sabia.sdk import Answer, Reply
from sabia.sdk.tasks import Slot, Task
from sabia_assistant import records, schedule
from sabia_assistant.desk import Desk
from sabia_assistant.hearing.moments import read_change, read_choice, read_new
from sabia_assistant.records import Appointment
from sabia_assistant.tasks.engine import PEOPLE, tasks
from sabia_assistant.tasks.finding import bearers_of, confirm, find_appointment, find_people, fitting
from sabia_assistant.tasks.timing import length_of, moved_start, need_free, start_of
from sabia_assistant.views import appointment_json, describe, show_moment, status_of

_LONGEST_DETAIL = 200
_KEPT = timedelta(days=90)
_MOST_PEOPLE = 20
_LISTED = 10
_MOVES = ("day", "time", "shift", "vague")
_EDITS = ("place", "purpose", "joining", "leaving")
_OPTIONAL = Slot(required=False)
_DETAILS = {
    "day": Slot("date", required=False),
    "time": Slot("time", required=False),
    "length": Slot("duration", required=False),
    "place": _OPTIONAL,
    "purpose": _OPTIONAL,
}
_CHOICE = {"appointment": _OPTIONAL, "person": PEOPLE}
_CHANGES = ("reschedule_appointment", "edit_appointment")
_DROPS = ("nothing", "cancel_appointment")


@tasks.task(
    "make_appointment",
    slots={"person": PEOPLE, **_DETAILS},
    confirm=False,
    at_once=["meet {person} [on] {day} [at] {time} [for {length}] [in {place}] [about {purpose}]"],
    changed_by=_CHANGES,
    undone_by=_DROPS,
    read=read_new,
)
async def make_appointment(desk: Desk, task: Task) -> Answer:
    if joining := task.values.pop("joining", None):
        task.values |= {"person": joining, "also": True}
    guests = find_people(desk, task, "appointment.who", may_be_none=True)
    if len(guests) > _MOST_PEOPLE:
        raise desk.refusal("appointment.too_many", limit=str(_MOST_PEOPLE))
    if (like := task.values.pop("like", None)) and len(others := fitting(desk, like, await desk.calendar())) == 1:
        task.values["time"] = f"{others[0].start.astimezone(desk.zone):%H:%M}"
    minutes = length_of(desk, task, int(desk.turn.settings["appointment_minutes"]))
    start = moved_start(desk, task, start_of(desk, task))
    appointment = Appointment(people=[desk.me.id, *guests], accepted=[desk.me.id], start=start, minutes=minutes)
    _set_details(desk, appointment, task)
    await need_free(desk, appointment)
    if guests or task["recurs"] or not task.sure:
        question = "once_only" if task["recurs"] else "sure_request" if guests else "sure_make"
        confirm(desk, task, f"appointment.{question}", appointment=describe(desk, appointment))
    for old in await desk.calendar():
        if old.end < desk.now - _KEPT:
            desk.data.delete(records.calendar_of(desk.me.id), old.id)
    await _save(desk, appointment)
    desk.post(guests, "appointment_request", appointment=appointment)
    return _report(desk, "done.requested" if guests else "done.booked", appointment)


@tasks.task(
    "confirm_appointment", slots=_CHOICE, confirm=False, at_once=["accept"], undone_by=["nothing"], read=read_choice
)
async def confirm_appointment(desk: Desk, task: Task) -> Answer:
    waiting = [each for each in await desk.calendar() if desk.me.id not in each.accepted]
    if waiting and not (task["id"] or fitting(desk, task.values, waiting)) and (task["days"] or task["clock"]):
        # "Thursday at 4 works", of a request for another time, offers that one.
        task.values |= {"day": task.values.pop("days", [None])[0], "time": task.values.pop("clock", None)}
    if _gives(task, _MOVES):
        return await change_appointment(desk, task)
    return await _accept(desk, task, find_appointment(desk, task, waiting, "appointment.none_waiting"))


async def _accept(desk: Desk, task: Task, appointment: Appointment) -> Reply:
    task.name = "confirm_appointment"
    if appointment.start < desk.now:
        raise desk.refusal("appointment.passed", appointment=describe(desk, appointment))
    confirm(desk, task, "appointment.sure_confirm", appointment=describe(desk, appointment))
    appointment.accepted.append(desk.me.id)
    await _save(desk, appointment)
    desk.post(_others(desk, appointment), "appointment_confirmed", appointment=appointment)
    return _report(desk, "done.confirmed", appointment)


@tasks.task(
    "reschedule_appointment",
    slots=_CHOICE | _DETAILS,
    confirm=False,
    at_once=["(yes [,] but [at] | no [,] make it) {time}", "move my meeting with {person} [to] {day} [[at] {time}]"],
    changed_by=_CHANGES,
    undone_by=_DROPS,
    read=read_change,
)
@tasks.task(
    "edit_appointment",
    slots=_CHOICE | _DETAILS,
    confirm=False,
    at_once=["change the location to {place}", "add {person} to the meeting"],
    changed_by=_CHANGES,
    undone_by=_DROPS,
    read=read_change,
)
async def change_appointment(desk: Desk, task: Task) -> Answer:
    """Anyone in it may propose another time, which the others must accept. Its details are the requester's."""
    calendar, values = await desk.calendar(), task.values
    either = values.pop("either", None)
    is_known = task["with"] and all(bearers_of(desk, each) for each in task["with"])
    if is_known and task["time"] and not (desk.has_said("moving") or fitting(desk, {"with": task["with"]}, calendar)):
        # There is nothing with them to move, so "would 2pm do for Bo?" asks for a new appointment.
        task.name, values["person"], values["purpose"] = "make_appointment", values.pop("with"), task["appointment"]
        return await make_appointment(desk, task)
    if either and not task["id"] and desk.before.topic != "invitation" and fitting(desk, values | either, calendar):
        task.values = values = {k: v for k, v in values.items() if k not in _MOVES} | either
    appointment = find_appointment(desk, task, calendar, "appointment.none")
    if extension := values.pop("extension", None):
        values["length"] = appointment.minutes + extension
    edits, moves, asked = _gives(task, _EDITS), _gives(task, _MOVES), task.name
    if moves or edits or "length" in values:
        task.name = "reschedule_appointment" if moves else "edit_appointment"
    if (edits or task.name == "edit_appointment") and appointment.people[0] != desk.me.id:
        raise desk.refusal("appointment.not_yours", requester=desk.directory.label(appointment.people[0]))
    if not (moves or edits or "length" in values):
        slot = "change" if task.name == "edit_appointment" else "day"
        raise desk.ask(slot, f"appointment.new_{slot}", appointment=describe(desk, appointment))

    changed = appointment.model_copy(deep=True)
    changed.minutes = length_of(desk, task, appointment.minutes)
    if moves:
        changed.start = moved_start(desk, task, appointment.start)
    _set_details(desk, changed, task)
    added, removed = await _change_guests(desk, task, changed)
    if changed == appointment:
        if asked in ("decline_appointment", "cancel_appointment"):
            # The day that they named is the one that they turn down.
            task.name, task.values = asked, {"id": appointment.id}
            return await cancel_appointment(desk, task)
        if moves and desk.me.id not in appointment.accepted:
            task.exact = False
            return await _accept(desk, task, appointment)
        raise desk.refusal("appointment.unchanged", appointment=describe(desk, appointment))
    if needs_consent := changed.start != appointment.start or changed.end > appointment.end:
        await need_free(desk, changed)
        changed.accepted = [desk.me.id]
    question = "appointment.sure_move" if needs_consent and not changed.confirmed else "appointment.sure_change"
    confirm(desk, task, question, old=describe(desk, appointment), appointment=describe(desk, changed))
    await _save(desk, changed)
    for person in removed:
        desk.data.delete(records.calendar_of(person), appointment.id)
    desk.post(
        removed, "appointment_cancelled", appointment=appointment.model_copy(update={"revision": changed.revision})
    )
    desk.post(added, "appointment_request", appointment=changed)
    staying = [person for person in _others(desk, changed) if person not in added]
    desk.post(staying, "appointment_moved" if needs_consent else "appointment_edited", appointment=changed)
    return _report(desk, "done.moved" if needs_consent and not changed.confirmed else "done.edited", changed)


async def _change_guests(desk: Desk, task: Task, changed: Appointment) -> tuple[list[str], list[str]]:
    """Who joins, and who leaves."""
    joining, leaving = (
        find_people(desk, task, "appointment.who", slot=slot) if task[slot] else [] for slot in ("joining", "leaving")
    )
    added = [person for person in joining if person not in changed.people]
    removed = [person for person in leaving if person in changed.people]
    changed.people = [person for person in (*changed.people, *added) if person not in removed]
    changed.accepted = [person for person in changed.accepted if person in changed.people]
    if len(changed.people) > _MOST_PEOPLE + 1:
        raise desk.refusal("appointment.too_many", limit=str(_MOST_PEOPLE))
    for person in added:
        if schedule.clashes(changed.start, changed.minutes, await desk.calendar(person)):
            raise desk.refusal("clash.guest", people=desk.names([person]), when=show_moment(desk, changed.start))
    return added, removed


@tasks.task(
    "decline_appointment", slots=_CHOICE, confirm=False, at_once=["decline"], undone_by=["nothing"], read=read_choice
)
@tasks.task(
    "cancel_appointment",
    slots=_CHOICE,
    confirm=False,
    at_once=["cancel (it|my appointment)"],
    undone_by=["nothing"],
    read=read_choice,
)
async def cancel_appointment(desk: Desk, task: Task) -> Answer:
    """Also declines. One guest among several only takes themselves out."""
    if _gives(task, _MOVES):
        return await change_appointment(desk, task)
    if task.exact and desk.before.topic == "sent" and desk.has_said("it"):
        raise desk.refusal("message.stays_sent")
    calendar = await desk.calendar()
    is_declining = task.name == "decline_appointment"
    waiting = [
        each for each in fitting(desk, task.values, calendar) if is_declining and desk.me.id not in each.accepted
    ]
    if task["every"]:
        chosen = _all_agreed(desk, task, waiting or calendar)
    else:
        chosen = [find_appointment(desk, task, waiting or calendar, "appointment.none")]
        is_declining = is_declining and chosen[0].people[0] != desk.me.id
        task.exact = task.exact and (bool(waiting) or task.name == "cancel_appointment")
        question = "appointment.sure_decline" if is_declining else "appointment.sure_cancel"
        confirm(desk, task, question, appointment=describe(desk, chosen[0]))
    return [await _withdraw(desk, each, is_declining=is_declining and each.people[0] != desk.me.id) for each in chosen]


def _all_agreed(desk: Desk, task: Task, among: Sequence[Appointment]) -> list[Appointment]:
    """A yes covers only those that the question showed."""
    spared = fitting(desk, task["spared"], among) if task["spared"] else []
    found = [each for each in fitting(desk, task.values, among) if each.end > desk.now and each not in spared]
    found = [each for each in found if not task.agreed or each.id in task["listed"]]
    if not found:
        raise desk.refusal("appointment.none")
    shown = found[:_LISTED]
    if not task.agreed:
        task.values |= {
            "listed": [each.id for each in shown],
            "count": len(found),
            "appointment": task["appointment"] or "",
        }
    question = "appointment.sure_cancel_all" if task["count"] <= _LISTED else "appointment.sure_cancel_first"
    count = len(shown) if task["count"] <= _LISTED else task["count"]
    confirm(desk, task, question, count=str(count), appointments="; ".join(describe(desk, each) for each in shown))
    return shown


async def _withdraw(desk: Desk, appointment: Appointment, *, is_declining: bool) -> Reply:
    others = _others(desk, appointment)
    appointment.revision += 1
    desk.data.delete(records.calendar_of(desk.me.id), appointment.id)
    if stays := len(others) > 1 and appointment.people[0] != desk.me.id:
        rest = appointment.model_copy(
            update={"people": others, "accepted": [e for e in appointment.accepted if e in others]}
        )
        await _save(desk, rest)
        desk.post(others, "appointment_declined", appointment=rest)
    else:
        for person in others:
            desk.data.delete(records.calendar_of(person), appointment.id)
        desk.post(others, "appointment_declined" if is_declining else "appointment_cancelled", appointment=appointment)
    await _mark_dealt_with(desk, appointment)
    reply = _report(
        desk,
        "done.declined" if is_declining else "done.withdrawn" if stays else "done.cancelled",
        appointment,
        "cancelled",
    )
    desk.turn_to("other", others)
    return reply


@tasks.task(
    "check_calendar", harmless=True, slots=_CHOICE, confirm=False, at_once=["show my calendar"], read=read_choice
)
async def check_calendar(desk: Desk, task: Task) -> Answer:
    """Only ever the person's own."""
    if (task["with"] or desk.has_said("pronoun")) and desk.has_said("diary") and not desk.has_said("own"):
        raise desk.refusal("calendar.own_only")
    found = fitting(desk, task.values, await desk.calendar())
    if not task["days"]:
        found = [each for each in found if each.end > desk.now]
    if len(found) == 1:
        desk.turn_to("appointment", found[0].people, found[0].id)
    shown = found[:_LISTED]
    listed = [desk.turn.phrase(f"part.{status_of(each)}", appointment=describe(desk, each)) for each in shown]
    if len(found) > _LISTED:
        listed.append(desk.turn.phrase("part.more", count=len(found) - _LISTED))
    data = {"appointments": [appointment_json(desk, each) for each in shown]}
    return desk.say("calendar" if found else "calendar.empty", data, listed)


def set_reminder(desk: Desk, appointment: Appointment, room: str) -> None:
    """A reminder cannot be called back, so it is checked against the calendar when it arrives."""
    due = appointment.start - timedelta(minutes=float(desk.turn.settings["reminder_minutes"]))
    if appointment.confirmed and appointment.start > desk.now:
        notice = {"appointment": appointment.id, "start": appointment.start.timestamp()}
        desk.data.notify("remind", notice, room=room, at=max(due, desk.now))


def _others(desk: Desk, appointment: Appointment) -> list[str]:
    return [person for person in appointment.people if person != desk.me.id]


def _gives(task: Task, slots: Sequence[str]) -> bool:
    return any(task.values.get(slot) for slot in slots)


def _set_details(desk: Desk, appointment: Appointment, task: Task) -> None:
    appointment.place = task["place"] or appointment.place
    appointment.purpose = task["purpose"] or appointment.purpose
    if max(len(appointment.place), len(appointment.purpose)) > _LONGEST_DETAIL:
        raise desk.refusal("appointment.too_long", limit=str(_LONGEST_DETAIL))


async def _save(desk: Desk, appointment: Appointment) -> None:
    appointment.revision += 1
    for person in appointment.people:
        desk.put(records.calendar_of(person), appointment.id, appointment, appointment.people)
        if person in desk.directory.people:
            set_reminder(desk, appointment, desk.directory.people[person].room)
    await _mark_dealt_with(desk, appointment)


async def _mark_dealt_with(desk: Desk, appointment: Appointment) -> None:
    await desk.mark_read(
        item for item in await desk.inbox() if item.appointment and item.appointment.id == appointment.id
    )


def _report(desk: Desk, key: str, appointment: Appointment, status: str = "") -> Reply:
    desk.turn_to("appointment", appointment.people, appointment.id)
    return desk.say(
        key, {"appointment": appointment_json(desk, appointment, status)}, appointment=describe(desk, appointment)
    )
