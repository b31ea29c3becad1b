"""Records as one person may see them: in words, and as a reply's data."""

from __future__ import annotations

from datetime import date, datetime
from typing import Any

from babel.dates import format_date

from sabia_assistant import schedule
from sabia_assistant.desk import Desk
from sabia_assistant.ical import to_ical
from sabia_assistant.records import Appointment, Item, tag_of

Json = dict[str, Any]


def person_json(desk: Desk, user_id: str) -> Json:
    person = desk.directory.people.get(user_id)
    return {"name": person.name if person else "", "tag": tag_of(user_id)}


def show_day(desk: Desk, day: date) -> str:
    return format_date(day, "full", locale=desk.turn.formats.locale)


def show_moment(desk: Desk, instant: datetime) -> str:
    local = instant.astimezone(desk.zone)
    clock = desk.turn.formats.time(f"{local:%H:%M}") + schedule.abbreviation(instant, desk.zone)
    return desk.turn.phrase("part.moment", day=show_day(desk, local.date()), time=clock)


def describe(desk: Desk, appointment: Appointment) -> str:
    phrase = desk.turn.phrase
    others = [person for person in appointment.people if person != desk.me.id]
    parts = [phrase("part.when", when=show_moment(desk, appointment.start), minutes=appointment.minutes)]
    parts += [phrase("part.with", people=desk.names(others))] if others else []
    parts += [phrase("part.place", place=appointment.place)] if appointment.place else []
    parts += [phrase("part.purpose", purpose=appointment.purpose)] if appointment.purpose else []
    return ", ".join(parts)


def status_of(appointment: Appointment) -> str:
    return "confirmed" if appointment.confirmed else "pending"


def appointment_json(desk: Desk, appointment: Appointment, status: str = "", *, ical: bool = True) -> Json:
    status = status or status_of(appointment)
    fields: Json = {
        "id": appointment.id,
        "people": [person_json(desk, person) for person in appointment.people],
        "start": appointment.start.astimezone(desk.zone).isoformat(),
        "end": appointment.end.astimezone(desk.zone).isoformat(),
        "place": appointment.place,
        "purpose": appointment.purpose,
        "status": status,
    }
    if ical:
        summary = appointment.purpose or desk.turn.phrase("part.summary", people=desk.names(appointment.people))
        names = [desk.directory.label(person) for person in appointment.people]
        fields["ics"] = to_ical(appointment, names, summary, status, desk.now)
    return fields


def item_json(desk: Desk, item: Item) -> Json:
    sender = person_json(desk, item.sender) if item.sender else None
    fields = {"id": item.id, "kind": item.kind, "from": sender, "text": item.text, "group": item.group}
    return fields | {"appointment": item.appointment.id if item.appointment else None}
