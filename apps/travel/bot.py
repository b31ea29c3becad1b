"""Books, changes and cancels demonstration flights. The planner decides whether to ask about the seat."""

from __future__ import annotations

import contextlib
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import Any, Literal

from travel_context import amended
from travel_reading import DETAILS, is_plainly_worded, read_cancellation, read_change, read_trip
from travel_seats import OTHER_SEAT, read_seat
from travel_trips import Trip, fitting, remove, save, trips_of

from sabia.sdk import Answer, Bot, Reply, Turn
from sabia.sdk.planning import Planner, load_domain
from sabia.sdk.tasks import Ask, Option, Refuse, Request, Slot, Task, Tasks, parts_of

bot = Bot()
tasks: Tasks[Turn] = Tasks()
seats = Planner("seat", load_domain(Path(__file__).with_name("seat.yaml")))

_MOST_TRIPS = 20
_LONGEST_PLACE = 60
_EXPLAINED = ("help", "how_to_cancel", "other_service", "remark")


def _is_past(turn: Turn, day: date) -> str | None:
    return "past_date" if day < turn.now.date() else None


def _details() -> dict[str, Slot]:
    return {
        "destination": Slot(required=False, check=lambda _, place: "long" if len(place) > _LONGEST_PLACE else None),
        "date": Slot("date", required=False, check=_is_past),
        "seat": Slot(values=list(OTHER_SEAT), required=False),
        "origin": Slot(required=False),
    }


def _aside(kind: Literal["text", "date", "number"] = "text") -> Slot:
    return Slot(kind, required=False, editable=False, marked_only=True)


# What names one of several bookings, and what is often asked for but cannot be booked.
_WHICH = {"which": _aside(), "trip": _aside(), "old_date": _aside("date")}
_BEYOND = {"same_month": _aside(), "return_date": _aside("date"), "travellers": _aside("number"), "extra": _aside()}


@bot.move("answer")
async def answer(turn: Turn) -> Answer:
    if not turn.message or turn.message.bot:
        return await bot.answer(turn)
    if "trip" in turn.notes:
        await _take_over(turn, turn.notes["trip"])
    return await tasks.converse(turn, turn, _otherwise, amend=partial(amended, await trips_of(turn)))


async def _otherwise(turn: Turn) -> Answer:
    """What changes nothing is answered on a close call too."""
    # What had the look of a booking may ask for a train, or about the bookings that there are.
    said, _ = parts_of(turn, "", partial(amended, await trips_of(turn)))
    nearest = "" if said.intent == turn.intent else said.intent
    if not (nearest or turn.intent):
        is_chat = not said.is_question and said.likely[:1] in (["keep"], ["remark"])
        nearest = said.likely[0] if turn.choices or is_chat else ""
    if nearest in ("show", "keep"):
        return await _show(turn, nearest)
    return turn.phrase(nearest) if nearest in _EXPLAINED else await bot.answer(turn)


async def _take_over(turn: Turn, kept: dict[str, Any]) -> None:
    """The first release kept one trip, booked or not, in the notes."""
    turn.remember(trip=None)
    if kept["booked"]:
        await save(turn, Trip(**kept))
    else:
        values = {name: kept[name] for name in (*DETAILS, "opening") if kept[name]}
        await tasks.adopt(turn, Request(task="book", values=values), next(s for s in DETAILS if s not in values))


@tasks.task(
    "book",
    slots=_details() | _BEYOND,
    confirm=False,
    changed_by=["change", "choose_seat"],
    undone_by=["cancel_booking"],
    read=read_trip,
)
async def book(turn: Turn, task: Task) -> Reply:
    if len(await trips_of(turn)) >= _MOST_TRIPS:
        raise Refuse(turn.phrase("too_many", limit=_MOST_TRIPS))
    values, beyond = task.values, _cannot_book(turn, task)
    for name in ("destination", "date"):
        # What cannot be booked is said at once, before the traveller answers any question.
        if name not in values:
            raise Ask(name, " ".join([*beyond, turn.phrase(f"ask.{name}")]))
    if values.get("seat") not in (*OTHER_SEAT, "any"):
        values["opening"] = ["request-flight"]
        act = (await seats.decide(turn, values["opening"])).act
        if act == "ask-seat":
            raise Ask("seat", " ".join([*beyond, turn.phrase("ask.seat")]))
        values["seat"] = values["guess"] = act.removeprefix("book-")
    elif values["seat"] == "any":
        values |= {"seat": "window", "opening": []}
    trip = Trip(**values, dialogue=task.id)
    if beyond or not task.sure:
        task.confirm(" ".join([*beyond, turn.phrase("ask.book", trip=_describe(turn, trip))]))
    assumed = [turn.phrase("assumed", other=OTHER_SEAT[trip.seat])] if trip.guess == trip.seat else []
    return await _report(turn, trip, "booked", *assumed)


@tasks.task("choose_seat", slots=_details() | _WHICH, confirm=False, read=read_change)
@tasks.task(
    "change",
    slots=_details() | _WHICH | _BEYOND,
    confirm=False,
    changed_by=["choose_seat"],
    read=read_change,
)
async def change(turn: Turn, task: Task) -> Reply:
    values, trips = task.values, await trips_of(turn)
    # In "move my flight to Rome to Friday", a place that is booked already says which booking is meant.
    if not values.keys() & {"which", "trip"} and "destination" in values and fitting(trips, task["destination"], None):
        values["which"] = values.pop("destination")
    is_follow_up = _last_said(turn) in ("booked", "changed") and not values.keys() & _WHICH.keys()
    trip = trips[-1] if trips and is_follow_up else _chosen(turn, task, trips)
    values["trip"] = trip.dialogue
    if values.pop("same_month", False):
        # "The 12th" is in the booking's own month, if that has such a day still to come.
        with contextlib.suppress(ValueError):
            day = date.fromisoformat(trip.date).replace(day=task["date"].day)
            values["date"] = values["date"] if _is_past(turn, day) else day.isoformat()
    if shift := values.pop("shift", 0):
        values["date"] = (date.fromisoformat(trip.date) + timedelta(shift)).isoformat()
        if _is_past(turn, task["date"]):
            raise Ask("date", turn.phrase("past_date", date=turn.formats.date(values.pop("date"))))
    changes = {name: values[name] for name in (*DETAILS, "origin") if name in values}
    if "seat" in changes:
        changes["seat"] = {"other": OTHER_SEAT[trip.seat], "any": trip.seat}.get(values["seat"], values["seat"])
    beyond = _cannot_book(turn, task)
    if not changes and beyond:
        raise Refuse(" ".join([*beyond, turn.phrase("kept", trip=_describe(turn, trip))]))
    if not changes:
        options = [Option(label=each.capitalize(), values={"detail": each}) for each in DETAILS]
        raise Ask(values["detail"]) if "detail" in values else Ask("detail", turn.phrase("ask.change"), options)
    changed = trip.model_copy(update=changes)
    if changed == trip:
        return _reply(turn, trip, "kept")
    if beyond or not task.sure:
        question = turn.phrase("ask.make_change", before=_describe(turn, trip), trip=_describe(turn, changed))
        task.confirm(" ".join([*beyond, question]))
    return await _report(turn, changed, "changed")


@tasks.task(
    "cancel_booking",
    slots={"date": Slot("date", required=False, editable=False), "destination": _aside(), "extra": _aside()} | _WHICH,
    confirm=False,
    at_once=["cancel my booking"],
    read=read_cancellation,
)
async def cancel_booking(turn: Turn, task: Task) -> str:
    trips = await trips_of(turn)
    if task["extra"]:
        raise Refuse(turn.phrase("cannot_cancel", extra=task["extra"]))
    gone = trips if trips and task["every"] else [_chosen(turn, task, trips)]
    task.confirm(turn.phrase("ask.cancel", trip=turn.formats.all_of([_describe(turn, each) for each in gone])))
    await remove(turn, gone)
    return " ".join(turn.phrase("cancelled.booking", destination=each.destination) for each in gone)


@bot.on("show")
@bot.on("keep")
async def show(turn: Turn) -> Answer:
    return await _show(turn, turn.intent)


async def _show(turn: Turn, intent: str) -> Answer:
    trips, key = await trips_of(turn), "shown" if intent == "show" else "kept"
    if len(trips) == 1:
        return _reply(turn, trips[0], key)
    return _listed(turn, trips, key) if trips else turn.phrase("no_booking")


@bot.on("disagree")
async def disagree(turn: Turn) -> Answer:
    """A bare no corrects the seat that was just assumed."""
    trips = await trips_of(turn)
    if trips and trips[-1].guess == trips[-1].seat and _last_said(turn) == "booked":
        return await _report(turn, trips[-1].model_copy(update={"seat": OTHER_SEAT[trips[-1].seat]}), "changed")
    return await let_be(turn)


@bot.on("cancel")
async def let_be(turn: Turn) -> str:
    return turn.phrase("how_to_cancel" if await trips_of(turn) else "cancelled")


@bot.on("agree")
async def acknowledge(turn: Turn) -> Answer:
    trips, seat = await trips_of(turn), read_seat(turn.text)
    is_plain = is_plainly_worded(turn.text, turn.app.words[turn.language])
    if trips and seat and is_plain and _last_said(turn) in ("booked", "changed"):
        return await _report(turn, trips[-1].model_copy(update={"seat": seat}), "changed")
    return turn.phrase("acknowledged" if trips else "help")


@bot.on("help")
@bot.on("how_to_cancel")
@bot.on("other_service")
@bot.on("remark")
async def explain_service(turn: Turn) -> str:
    return turn.phrase(turn.intent)


def _chosen(turn: Turn, task: Task, trips: list[Trip]) -> Trip:
    if not trips:
        raise Refuse(turn.phrase("no_booking"))
    found = [each for each in trips if each.dialogue == task["trip"]]
    found = found or fitting(trips, task["which"], task.values.get("old_date"))
    if not found:
        raise Refuse(_listed(turn, trips, "no_such_booking"))
    if len(found) > 1:
        labels = [f"{each.destination}, {turn.formats.date(each.date)}" for each in found]
        options = [Option(label=a, values={"trip": b.dialogue}) for a, b in zip(labels, found, strict=True)]
        raise Ask("which", turn.phrase("ask.which"), options)
    return found[0]


def _cannot_book(turn: Turn, task: Task) -> list[str]:
    """A sentence on what was asked for beyond one seat, one way."""
    parts = [turn.phrase("beyond.return", date=turn.formats.date(day)) for day in [task["return_date"]] if day]
    parts += [turn.phrase("beyond.seats", count=count) for count in [task["travellers"]] if count and count != 1]
    extra = task["extra"]
    if extra and extra.lower() != "return":
        parts.append(f'"{extra}"')
    elif extra and not task["return_date"]:
        parts.append(turn.phrase("beyond.round_trip"))
    return [turn.phrase("beyond", things=turn.formats.any_of(parts))] if parts else []


def _last_said(turn: Turn) -> str | None:
    return next((each.intent for each in reversed(turn.recent) if each.sender == turn.handle), None)


async def _report(turn: Turn, trip: Trip, key: str, *notes: str) -> Reply:
    """Stores the trip. A guess counts as accepted until it is corrected, and the last seat chosen is what counts."""
    await save(turn, trip)
    if trip.opening:
        reaction = "accept" if trip.seat == trip.guess else f"correct-to-{trip.seat}"
        acts = [f"book-{trip.guess}", reaction] if trip.guess else ["ask-seat", f"say-{trip.seat}"]
        await seats.learn(turn, trip.dialogue, [*trip.opening, *acts])
    return _reply(turn, trip, key, *notes)


def _reply(turn: Turn, trip: Trip, key: str, *notes: str) -> Reply:
    seat, day = turn.phrase(f"seat.{trip.seat}"), turn.formats.date(trip.date)
    said = turn.phrase(key, trip=_describe(turn, trip), seat=seat, destination=trip.destination, date=day)
    data = trip.model_dump(include={*DETAILS, "origin"}, exclude_none=True) | {"demonstration": True}
    return Reply(" ".join([said, *notes, turn.phrase("demonstration")]), data, intent=key)


def _listed(turn: Turn, trips: list[Trip], key: str) -> str:
    in_order = sorted(trips, key=lambda each: each.date)
    return turn.phrase(key, trip=turn.formats.all_of([_describe(turn, each) for each in in_order]))


def _describe(turn: Turn, trip: Trip) -> str:
    values = trip.model_dump() | {"seat": turn.phrase(f"seat.{trip.seat}"), "date": turn.formats.date(trip.date)}
    return turn.phrase("trip.from" if trip.origin else "trip", **values)
