"""Settles which people, appointment or group a task is about. Where several fit, the person chooses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from sabia.sdk import fold, words
from sabia.sdk.tasks import Option, Task
from sabia_assistant.desk import Desk
from sabia_assistant.directory import name_words
from sabia_assistant.records import Appointment, Group, Person, tag_of
from sabia_assistant.views import describe

_LONGEST_TEXT = 2000
_MOST_CHOICES = 8


def confirm(desk: Desk, task: Task, question: str, /, **values: str) -> None:
    task.confirm(desk.turn.phrase(question, **values))


def need_text(desk: Desk, task: Task, question: str, /, **values: str) -> str:
    text: str = task.values.pop("text", "").strip()
    if more := task.values.pop("more", ""):
        text = f"{text}{'' if text.endswith(('.', '!', '?')) else '.'} {more[:1].upper()}{more[1:]}"
    if not text:
        raise desk.ask("text", question, **values)
    if len(text) > _LONGEST_TEXT:
        raise desk.ask("text", "text.too_long", limit=desk.turn.formats.number(str(_LONGEST_TEXT)))
    task.values["text"] = text
    return text


def bearers_of(desk: Desk, said: str) -> list[Person]:
    return desk.directory.named(said) or desk.directory.named(_without(desk, "title", said))


def find_people(desk: Desk, task: Task, question: str, *, slot: str = "person", may_be_none: bool = False) -> list[str]:
    """While one name is in doubt the others wait under `settled`, so that the answer replaces only that one."""
    values = task.values
    if values.pop("them", None) and slot not in values and desk.dialogue.people:
        values[slot] = [tag_of(person) for person in desk.dialogue.people]
    if values.pop("also", None):
        dropped = {tag_of(each.id) for said in values.pop("except", ()) for each in bearers_of(desk, said)}
        values[slot] = [*(each for each in values.get("found", ()) if each not in dropped), *values[slot]]
    if slot not in values or not (values[slot] or may_be_none):
        raise desk.ask("person", question)
    named = values[slot] = [*values.pop("settled", ()), *values[slot]]
    found = []
    for said in named:
        others = [person for person in bearers_of(desk, said) if person.id != desk.me.id]
        if len(others) == 1:
            found.append(others[0].id)
        elif others or not bearers_of(desk, said) or len(named) == 1:
            values |= {"settled": [each for each in named if each != said], slot: [said]}
            raise _doubt(desk, said, others, slot)
    values["found"] = [tag_of(person) for person in found]
    if not (found or may_be_none):
        raise desk.ask("person", question)
    return list(dict.fromkeys(found))


def _doubt(desk: Desk, said: str, bearers: Sequence[Person], slot: str) -> Exception:
    if not bearers and bearers_of(desk, said):
        return desk.ask("person", "person.yourself", said=said)
    close = bearers or [
        each for each in desk.directory.resembling(_without(desk, "title", said)) if each.id != desk.me.id
    ]
    options = [
        Option(label=desk.directory.label(e.id), values={slot: [f"{e.name} {tag_of(e.id)}"]}, words=[tag_of(e.id)])
        for e in close[:_MOST_CHOICES]
    ]
    if not bearers:
        names = desk.turn.formats.any_of([each.label for each in options]) if options else ""
        return desk.ask("person", "person.close" if close else "person.unknown", options, said=said, people=names)
    key = "person.many" if len(bearers) > _MOST_CHOICES else "person.which"
    return desk.ask("person", key, options, said=said, count=str(len(bearers)))


def fitting(desk: Desk, values: Mapping[str, Any], appointments: Sequence[Appointment]) -> list[Appointment]:
    found = list(appointments)
    for said in (*(values.get("with") or ()), *(values.get("leaving") or ())):
        bearers = {person.id for person in bearers_of(desk, said) or desk.directory.resembling(said)}
        found = [one for one in found if bearers & set(one.people)]
    if days := values.get("days"):
        found = [one for one in found if days[0] <= one.start.astimezone(desk.zone).date().isoformat() <= days[1]]
    if clock := values.get("clock"):
        found = [one for one in found if f"{one.start.astimezone(desk.zone):%H:%M}" == clock[:5]]
    return [one for one in found if _is_described(desk, values, one)] or found


def _is_described(desk: Desk, values: Mapping[str, Any], appointment: Appointment) -> bool:
    said = words(_without(desk, "common", values.get("appointment") or ""))
    return bool(set(said) & set(words(f"{appointment.purpose} {appointment.place}")))


def find_appointment(desk: Desk, task: Task, among: Sequence[Appointment], none: str) -> Appointment:
    values, before = task.values, desk.before
    if values.get("id"):
        found = [each for each in among if each.id == values["id"]]
    else:
        found = fitting(desk, values, among)
        if not (found or task.exact or values.get("with")) and before.topic == "invitation":
            # The time in "I have to leave at 3" is a reason, and names no other appointment.
            found = [each for each in among if each.id == before.appointment and task.name != "cancel_appointment"]
        found = [each for each in found if each.end > desk.now] or found
        is_answer = task.name in ("confirm_appointment", "decline_appointment")
        is_current = before.topic in ("appointment", "invitation") and not (before.is_crowded and is_answer)
        current = [each for each in found if each.id == before.appointment and is_current and not task.question]
        is_picked = any(values.get(each) for each in ("with", "days", "clock", "appointment"))
        # Nothing is done unseen where "it", or "my appointment", may stand for something else.
        is_leaning = desk.has_said("it") and (not current or before.is_crowded)
        is_one_of_many = len(found) > 1 and (
            before.is_crowded or (task.name == "cancel_appointment" and not desk.has_said("it"))
        )
        task.exact = task.exact and not (is_leaning or is_one_of_many)
        found = found if is_picked and before.topic != "invitation" else current or found
    if not found:
        raise desk.refusal(none)
    values.setdefault("appointment", "")
    if len(found) > 1:
        options = [Option(label=describe(desk, each), values={"id": each.id}) for each in found]
        raise desk.ask("appointment", "ask.appointment", options)
    # A button stands for the appointment as its message showed it.
    task.exact = task.exact and values.get("seen", terms_of(found[0])) == terms_of(found[0])
    values["id"] = found[0].id
    return found[0]


def terms_of(appointment: Appointment) -> list[float]:
    return [appointment.start.timestamp(), appointment.minutes]


async def find_group(desk: Desk, task: Task, *, leading: bool | None = None, left_too: bool = False) -> Group:
    """Among the person's own, so that nobody learns of another. `leading` prefers those that they lead, or not."""
    found, said = await desk.groups(left_too=left_too), task["group"]
    if said:
        wanted = set(name_words(_without(desk, "group", said)))
        exact = [each for each in found if fold(each.name) == fold(said)]
        close = get_close_matches(fold(said), [fold(each.name) for each in found])
        found = exact or [each for each in found if wanted <= set(name_words(each.name)) or fold(each.name) in close]
    found = [each for each in found if each.id == task["group_id"]] or found
    if not found:
        raise desk.refusal("group.unknown" if said else "group.none", group=said)
    found = [each for each in found if leading in (None, each.leader == desk.me.id)] or found
    if len(found) > 1:
        options = [
            Option(label=_label(desk, e), values={"group_id": e.id, "group": e.name}, words=[e.name]) for e in found
        ]
        raise desk.ask("group", "ask.group", options)
    task.values |= {"group_id": found[0].id, "group": said or found[0].name}
    return found[0]


async def find_led_group(desk: Desk, task: Task) -> Group:
    group = await find_group(desk, task, leading=True)
    if group.leader != desk.me.id:
        raise desk.refusal("group.not_leader", group=group.name, leader=desk.directory.label(group.leader))
    return group


def _label(desk: Desk, group: Group) -> str:
    return desk.turn.phrase("part.group", group=group.name, leader=desk.directory.label(group.leader))


def _without(desk: Desk, kind: str, text: str) -> str:
    """Less the words of one list of `words.yaml`."""
    listed = {word for phrase in desk.turn.app.words[desk.turn.language][kind].phrases for word in words(phrase)}
    return " ".join(word for word in name_words(text) if word not in listed)
