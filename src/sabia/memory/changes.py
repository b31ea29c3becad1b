"""The steps of the transactions that change one person's memory. Times are Unix seconds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sabia.memory import short_term
from sabia.memory.events import Event, Kind, Medium, Resource, Slept
from sabia.memory.facts import read_facts, write_facts
from sabia.memory.formulas import INITIAL_WEIGHT, activation
from sabia.memory.policies import Policy, consolidate
from sabia.memory.storage import HEADS, IMAGES, NAMES, SEGMENT_SIZE, SEGMENTS, Draft, Head, image_key, read_events

ERASE_BATCH = 2000


async def add(draft: Draft, event: Event, images: Sequence[bytes], name_key: str | None, now: float) -> int:
    head = draft.head
    id = head.events
    head.events += 1
    image_ids = [draft.add_image(content) for content in images]
    pictures = [Resource(Medium.IMAGE, image, image_key(image), INITIAL_WEIGHT[event.kind]) for image in image_ids]
    is_repeated = short_term.repeats(head.short_term, event.resources)
    event = replace(event, id=id, resources=(*event.resources, *pictures), rehearsed=is_repeated)
    if name_key:
        if earlier := (await draft.names()).get(name_key):
            await remove(draft, earlier[1])
        draft.put(NAMES, head.epoch, await draft.names() | {name_key: [event.name, id]})
    await _attend(draft, event, now)
    return id


async def rehearse(draft: Draft, id: int, now: float) -> bool:
    if event := await draft.event(id):
        await _attend(draft, replace(event, rehearsed=True), now)
    return event is not None


async def correct(draft: Draft, old: Event, new: Event, now: float) -> None:
    """The old words leave short-term memory too. The pictures stay."""
    pictures = [resource for resource in old.resources if resource.medium is Medium.IMAGE]
    draft.head.short_term = short_term.without(draft.head.short_term, old.id)
    await _attend(draft, replace(new, resources=(*new.resources, *pictures), rehearsed=True), now)


async def remove(draft: Draft, id: int) -> bool:
    if await draft.event(id) is None:
        return False
    draft.head.short_term = short_term.without(draft.head.short_term, id)
    await draft.write({id: None})
    return True


async def set_facts(draft: Draft, facts: Mapping[str, str | None], now: float) -> bool:
    """None deletes a fact. Says whether anything changed."""
    head = draft.head
    old = await read_facts(draft.data, draft.person)
    for label, value in facts.items():
        head.short_term = short_term.without(head.short_term, label)
        if value is not None:
            resource = Resource(Medium.WORD, value, f"={label}", INITIAL_WEIGHT[Kind.LEARNING])
            head.short_term = short_term.attend(head.short_term, [resource], label, now)
    new = {label: value for label, value in {**old, **facts}.items() if value is not None}
    await write_facts(draft.data, draft.person, new)
    return new != old


async def sleep_some(draft: Draft, policy: Policy, tick: float, now: float) -> Slept:
    """Consolidates the events of one segment that are new or in mind. The last one empties short-term memory."""
    head = draft.head
    number = min(_in_mind(head) | {head.consolidated}) // SEGMENT_SIZE
    segment = range(number * SEGMENT_SIZE, min((number + 1) * SEGMENT_SIZE, head.events))
    ids = [id for id in segment if id >= head.consolidated or id in _in_mind(head)]
    activations = {place.key: activation(now - place.since, tick) for place in head.short_term}
    events = await read_events(draft.data, head, ids)
    outcomes = {id: consolidate(event, activations, policy) for id, event in events.items()}
    await draft.write(outcomes)
    head.consolidated = max(head.consolidated, segment.stop)
    # Their words stay active meanwhile, since later events may hold them too.
    head.short_term = [place._replace(source=None) if place.source in ids else place for place in head.short_term]
    if head.consolidated == head.events and not _in_mind(head):
        head.short_term = []
    forgotten = sum(outcome is None for outcome in outcomes.values())
    return Slept(kept=len(outcomes) - forgotten, forgotten=forgotten)


def _in_mind(head: Head) -> set[int]:
    return {place.source for place in head.short_term if isinstance(place.source, int)}


async def erase_some(draft: Draft) -> bool:
    """Deletes one batch of records, newest first, and says whether that was all."""
    head, data = draft.head, draft.data
    await write_facts(data, draft.person, {})
    data.delete(NAMES, head.epoch)
    segments, images = max(head.segments - ERASE_BATCH, 0), max(head.images - ERASE_BATCH, 0)
    for number in range(segments, head.segments):
        data.delete(SEGMENTS, head.key(number))
    for number in range(images, head.images):
        data.delete(IMAGES, head.key(number))
    if not segments and not images:
        data.delete(HEADS, draft.person)
        return True
    head.events, head.images, head.short_term = min(head.events, segments * SEGMENT_SIZE), images, []
    head.consolidated = min(head.consolidated, head.events)
    draft.save_head()
    return False


async def _attend(draft: Draft, event: Event, now: float) -> None:
    draft.head.short_term = short_term.attend(draft.head.short_term, event.resources, event.id, now)
    await draft.write({event.id: event})
