"""Settles when an appointment starts, and how long it lasts."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sabia.sdk.tasks import Option, Task
from sabia_assistant import schedule
from sabia_assistant.desk import Desk
from sabia_assistant.hearing.moments import DAY
from sabia_assistant.records import Appointment
from sabia_assistant.views import show_day, show_moment

_FARTHEST = timedelta(days=3650)


def length_of(desk: Desk, task: Task, default: int) -> int:
    """In minutes."""
    if not 0 < (minutes := int(task.values.get("length", default))) <= DAY:
        del task.values["length"]
        raise desk.ask("length", "appointment.length")
    return minutes


def moved_start(desk: Desk, task: Task, start: datetime) -> datetime:
    """What the request leaves unsaid stays as it is."""
    local, values = start.astimezone(desk.zone), task.values
    if shift := values.pop("shift", None):
        # Whole days keep the time on the clock; hours are hours.
        local = ((start if shift % DAY else local) + timedelta(minutes=shift)).astimezone(desk.zone)
        values |= {"day": local.date().isoformat(), "time": f"{local:%H:%M}"}
    values["day"] = values.get("day") or local.date().isoformat()
    values["time"] = values.get("time") or f"{local:%H:%M}"
    return start_of(desk, task)


def start_of(desk: Desk, task: Task) -> datetime:
    values = task.values
    if vague := values.pop("vague", None):
        slot = "day" if vague == "day" else "time"
        values.pop(slot, None)
        raise desk.ask(slot, f"appointment.exact_{vague}", zone=desk.me.zone)
    if "day" not in values:
        raise desk.ask("day", "ask.day" if "time" in values else "appointment.when")
    day = date.fromisoformat(values["day"])
    if not desk.now.date() <= day <= desk.now.date() + _FARTHEST:
        raise desk.ask("day", "appointment.past" if day < desk.now.date() else "appointment.far")
    if (weekday := values.pop("weekday", None)) is not None:
        days = (day, day + timedelta(days=(weekday - day.weekday() + 3) % 7 - 3))
        del values["day"]
        options = [Option(label=show_day(desk, each), values={"day": each.isoformat()}) for each in days]
        raise desk.ask("day", "appointment.weekday", options)
    if "time" not in values:
        raise desk.ask("time", "ask.time")
    found = schedule.instants(day, time.fromisoformat(values["time"]), desk.zone)
    if not found:
        raise desk.ask("time", "appointment.skipped")
    if len(found) > 1 and "fold" not in values:
        raise desk.ask("time", "appointment.repeated", _options(desk, found))
    if (start := found[-1 if values.get("fold") else 0]) <= desk.now:
        raise desk.ask("time", "appointment.past")
    return start


async def need_free(desk: Desk, appointment: Appointment) -> None:
    """Reading each calendar whole is what makes the loser of a race run again, and see the clash."""
    booked = {
        person: [each for each in await desk.calendar(person) if each.id != appointment.id]
        for person in appointment.people
    }
    busy = [person for person in booked if schedule.clashes(appointment.start, appointment.minutes, booked[person])]
    if not busy:
        return
    people = [desk.directory.people[person] for person in booked if person in desk.directory.people]
    zones = [desk.zone, *(ZoneInfo(person.zone) for person in people)]
    taken = [each for calendar in booked.values() for each in calendar]
    free = schedule.free_times(appointment.start, appointment.minutes, taken, zones, desk.now.astimezone(UTC))
    key = "clash.full" if not free else "clash.own" if desk.me.id in busy else "clash.other"
    when = show_moment(desk, appointment.start)
    raise desk.ask("time", key, _options(desk, free), people=desk.names(busy), when=when)


def _options(desk: Desk, starts: Sequence[datetime]) -> list[Option]:
    local = [start.astimezone(desk.zone) for start in starts]
    return [
        Option(label=show_moment(desk, e), values={"day": e.date().isoformat(), "time": f"{e:%H:%M}", "fold": e.fold})
        for e in local
    ]
