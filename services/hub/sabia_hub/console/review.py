"""The review queue. It stores only places, and reads each message as it is now."""

from __future__ import annotations

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, NamedTuple

from fastapi import Query
from pydantic import BaseModel, Field

from sabia.apps import App
from sabia.common.clock import as_datetime, now_ms
from sabia.errors import HistoryUnavailable
from sabia.language.examples.marks import unmarked
from sabia.room.review import Reason, reason_for
from sabia.store import keys
from sabia.store.activity import MOST_FLAGGED, Flag, Flags
from sabia.store.examples import MAX_TEXT, ExampleStore, example_id
from sabia.v1.room_pb2 import Event, Room
from sabia.v1.understanding_pb2 import Utterance
from sabia_hub.auth import Identity
from sabia_hub.console.common import TheApp, operator_router
from sabia_hub.console.grouping import alike
from sabia_hub.hub import Hub
from sabia_hub.routes.common import Operator, TheHub
from sabia_hub.routes.messages import MAX_SEQ

router = operator_router()

_READ_AT_ONCE = 100
_WORDINGS = 5


class Spot(BaseModel):
    room: str = Field(pattern=f"^{keys.ROOM_ID.pattern}$")
    seq: int = Field(ge=1, le=MAX_SEQ)


Spots = Annotated[list[Spot], Field(min_length=1, max_length=MOST_FLAGGED)]


class Item(BaseModel):
    reason: Reason
    language: str
    text: str = Field(description="The commonest wording. For a thumbs-down, what the bot was answering.")
    example: str = Field(description="`text`, written so that nothing in it reads as a slot's mark.")
    count: int
    others: list[str] = Field(description="A few of the other wordings.")
    at: datetime
    intent: str | None = Field(description="What it was taken for.")
    probability: float | None = Field(description="Among several people: that it was meant for the bots.")
    reply: str | None = Field(description="The bot's message that got a thumbs-down.")
    reply_format: str | None
    choices: list[str] = Field(default=[], description="The intents that it is nearest to now.")
    messages: list[Spot] = Field(description="The first has `text`. Give them back to teach or dismiss the item.")


class Review(BaseModel):
    items: list[Item] = Field(description="The most frequent first.")
    counts: dict[Reason, int] = Field(description="Of all items, by reason.")
    listed: bool = Field(description="False for an app with `list_not_understood: false`, which has no items.")
    complete: bool = Field(description="False while messages are left out because the database is down.")


class Dismissal(BaseModel):
    messages: Spots


class Flagged(NamedTuple):
    flag: Flag
    reason: Reason
    room: Room
    said: Event
    """The person's message. For a thumbs-down it is the one that opened the turn, and may be empty."""
    event: Event

    @property
    def text(self) -> str:
        return self.said.message.text


@router.get("/review")
async def list_review(
    app: TheApp,
    hub: TheHub,
    operator: Operator,
    reason: Reason | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 30,
) -> Review:
    """List what was not understood, unsure, nearly for the bots or given a thumbs-down, with like messages grouped."""
    if not app.manifest.list_not_understood:
        return Review(items=[], counts={}, listed=False, complete=True)
    flags = Flags(hub.redis, app.name)
    places = [*await flags.latest(operator.only_in), *await _not_understood(hub, app)]
    found, is_complete = await read_flagged(hub, app, operator, await flags.unresolved([*dict.fromkeys(places)]))
    taught = {language: (await ExampleStore(hub.redis, app.name, language).read()) for language in app.languages}
    found = [
        each
        for each in found
        if each.reason != "not_understood" or example_id(unmarked(each.text)) not in taught[each.room.language].examples
    ]
    items = await asyncio.to_thread(_grouped, found)
    shown = [item for item in items if reason in (None, item.reason)][:limit]
    if app.manifest.understanding:
        await asyncio.gather(*(_suggest(hub, app, item) for item in shown if item.text))
    return Review(items=shown, counts=Counter(item.reason for item in items), listed=True, complete=is_complete)


@router.post("/review/dismiss", status_code=204)
async def dismiss_review(app: TheApp, body: Dismissal, hub: TheHub, operator: Operator) -> None:
    """Take messages out of the queue, and teach nothing."""
    found, _ = await read_flagged(hub, app, operator, [Flag(each.room, each.seq) for each in body.messages])
    await Flags(hub.redis, app.name).resolve([each.flag for each in found], now_ms())


async def _not_understood(hub: Hub, app: App) -> list[Flag]:
    """These are noted in their own commit, so they show at once, and are there in a store from an earlier release."""
    calls = (hub.redis.call("LRANGE", keys.unclear(number, app.name), 0, -1) for number in range(keys.PARTITIONS))
    places = [entry.decode().split() for entries in await asyncio.gather(*calls) for entry in entries]
    return [Flag(room, int(seq)) for room, seq in places if app.manifest.understanding]


async def read_flagged(hub: Hub, app: App, operator: Identity, flags: Sequence[Flag]) -> tuple[list[Flagged], bool]:
    """Those that the operator may see and that still deserve review, and whether all could be read."""
    states: dict[str, asyncio.Future[Room]] = {}
    is_complete = True

    async def read(flag: Flag) -> Flagged | None:
        nonlocal is_complete
        if flag.room not in states:
            states[flag.room] = asyncio.ensure_future(hub.rooms.state(flag.room))
        try:
            room = await states[flag.room]
            if room.app != app.name or room.language not in app.languages or not operator.reaches(room.organisation):
                return None
            if (event := await hub.rooms.event(*flag)) is None or (reason := reason_for(event)) is None:
                return None
            said = await hub.rooms.event(flag.room, event.turn) if event.message.bot else event
        except HistoryUnavailable:
            is_complete = False
            return None
        return Flagged(flag, reason, room, said if said and not said.message.bot else Event(), event)

    found: list[Flagged] = []
    for start in range(0, len(flags), _READ_AT_ONCE):
        found += filter(None, await asyncio.gather(*map(read, flags[start : start + _READ_AT_ONCE])))
    return found, is_complete


def _grouped(found: Sequence[Flagged]) -> list[Item]:
    kinds: dict[tuple[Reason, str], list[Flagged]] = defaultdict(list)
    for each in sorted(found, key=lambda each: (each.event.at, each.event.seq), reverse=True):
        kinds[each.reason, each.room.language].append(each)
    items = [
        _item([some[position] for position in group])
        for (_, language), some in kinds.items()
        for group in alike([each.text or each.event.message.text for each in some], language)
    ]
    return sorted(items, key=lambda item: (item.count, item.at), reverse=True)


def _item(group: Sequence[Flagged]) -> Item:
    times = Counter(example_id(each.text) for each in group)
    at, group = group[0].event.at, sorted(group, key=lambda each: -times[example_id(each.text)])
    wordings = {example_id(each.text): each.text for each in group}
    first = group[0]
    why = first.said.why
    return Item(
        reason=first.reason,
        language=first.room.language,
        text=first.text,
        example=unmarked(first.text),
        count=len(group),
        others=[*wordings.values()][1 : 1 + _WORDINGS],
        at=as_datetime(at),
        intent=first.said.message.intent or None,
        probability=round(why.addressing.probability, 3) if why.HasField("addressing") else None,
        reply=first.event.message.text if first.event.message.bot else None,
        reply_format=first.event.message.format or None,
        messages=[Spot(room=each.flag.room, seq=each.flag.seq) for each in group[:MOST_FLAGGED]],
    )


async def _suggest(hub: Hub, app: App, item: Item) -> None:
    utterance = Utterance(app=app.name, language=item.language, text=item.text[:MAX_TEXT], now=now_ms())
    found = (await hub.understander.understand(utterance)).classification
    item.choices = [*dict.fromkeys(filter(None, [found.intent, *(choice.intent for choice in found.choices)]))]
