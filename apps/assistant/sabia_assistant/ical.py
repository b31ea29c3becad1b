"""An appointment as an iCalendar file."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime

from icalendar import Calendar, Event

from sabia_assistant.records import Appointment, tag_of


def to_ical(appointment: Appointment, names: Sequence[str], summary: str, status: str, now: datetime) -> str:
    """Its UID stays and its SEQUENCE rises, so importing it again updates the earlier entry."""
    event = Event()
    event.add("uid", f"{appointment.id}@sabia")
    event.add("sequence", appointment.revision)
    event.add("dtstamp", now.astimezone(UTC))
    event.add("dtstart", appointment.start.astimezone(UTC))
    event.add("dtend", appointment.end.astimezone(UTC))
    event.add("summary", summary)
    event.add("status", "TENTATIVE" if status == "pending" else status.upper())
    if appointment.place:
        event.add("location", appointment.place)
    event.add("description", ", ".join(names))
    for person, name in zip(appointment.people, names, strict=True):
        # The assistant knows nobody's email address, so a person's tag stands in for it.
        address, label = f"urn:sabia:{tag_of(person)[1:]}", " ".join(name.replace('"', "'").split())
        answer = "ACCEPTED" if person in appointment.accepted else "NEEDS-ACTION"
        event.add("attendee", address, parameters={"cn": label, "partstat": answer})
        if person == appointment.people[0]:
            event.add("organizer", address, parameters={"cn": label})
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Sabia//Assistant//EN")
    calendar.add_component(event)
    return str(calendar.to_ical().decode())
