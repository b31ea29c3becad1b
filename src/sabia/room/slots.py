"""Reads slot values from a message's entities, and doubts the ones that should get a question."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from sabia.apps.manifest import SlotSpec
from sabia.errors import SabiaError
from sabia.periods import Period
from sabia.room.wording import Wording
from sabia.v1.room_pb2 import Doubt
from sabia.v1.understanding_pb2 import Entity

MAX_ALTERNATIVES = 3
# A bare whole number up to this could be days, months or years.
_LONGEST_BARE_PERIOD = 360
_QUOTED = 40


@dataclass
class Reading:
    values: dict[str, list[str]] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def touched(self) -> set[str]:
        return {*self.values, *(doubt.slot for doubt in self.doubts)}

    def add(self, slot: str, spec: SlotSpec, entity: Entity) -> None:
        if doubt := _doubt(spec, entity):
            self.doubt(slot, entity, *doubt)
        elif entity.value not in self.values.setdefault(slot, []):
            self.values[slot].append(entity.value)
            if len(self.values[slot]) == MAX_ALTERNATIVES + 1:
                self.doubt(slot, entity, "too_many", [str(MAX_ALTERNATIVES)])

    def doubt(self, slot: str, entity: Entity, kind: str, values: Sequence[str] = ()) -> None:
        if all(doubt.slot != slot for doubt in self.doubts):
            self.doubts.append(Doubt(slot=slot, kind=kind, text=entity.text[:_QUOTED], values=values))


def read_slots(
    specs: Mapping[str, SlotSpec],
    entities: Sequence[Entity],
    wanted: Sequence[str] = (),
    awaited: str = "",
    known: Collection[str] = (),
) -> Reading:
    """A bare number goes to the `awaited` slot, else to a `wanted` one whose value is not `known` yet."""
    reading = Reading()
    preferred = [name for name in (awaited, *wanted, *specs) if name in specs]
    for entity in entities:
        slot = next((name for name in preferred if specs[name].entity == entity.kind), None)
        if slot:
            reading.add(slot, specs[slot], entity)
    explicit = reading.touched
    open_slots = [name for name in dict.fromkeys((awaited, *wanted)) if name in specs and name not in explicit]
    for entity in entities:
        if entity.kind == "number" and not any(specs[name].entity == "number" for name in explicit):
            fits = [name for name in open_slots if _could_be(specs[name], entity)]
            likely = [name for name in fits if name == awaited] or [name for name in fits if name not in known]
            _place_number(reading, specs, entity, likely[:1] or fits)
    for doubt in reading.doubts:
        reading.values.pop(doubt.slot, None)
    return reading


def doubt_the_unread(
    reading: Reading, specs: Mapping[str, SlotSpec], wording: Wording, entities: Sequence[Entity], wanted: Sequence[str]
) -> None:
    """Where the message speaks of a slot and no value was read, the last value must not stand in for it."""
    kinds = {entity.kind for entity in entities}
    gave_nothing = not reading.touched
    for slot in wanted:
        kind = specs[slot].entity
        if slot in reading.values:
            given = next((entity for entity in entities if entity.kind == kind), None)
            if given and kind == "money" and wording.is_recurring(given):
                reading.doubt(slot, given, "recurring")
            elif wording.has(f"not_{kind}"):
                reading.doubt(slot, Entity(), "unread")
        elif (
            (
                wording.has(f"vague_{kind}")
                and (kind == "duration" or not (reading.values or wording.has("vague_duration")))
            )
            or (kind == "duration" and kinds & {"date", "year", "count"})
            or (gave_nothing and "age" in kinds)
        ):
            reading.doubt(slot, Entity(), "unread")
    for doubt in reading.doubts:
        reading.values.pop(doubt.slot, None)


def _could_be(spec: SlotSpec, number: Entity) -> bool:
    if spec.entity == "duration":
        return number.value.isdigit() and len(number.value) < 4 and 0 < int(number.value) <= _LONGEST_BARE_PERIOD
    return spec.entity in ("money", "percent")


def _place_number(reading: Reading, specs: Mapping[str, SlotSpec], number: Entity, slots: Sequence[str]) -> None:
    if not slots:
        return
    slot, spec = slots[0], specs[slots[0]]
    if len(slots) > 1:
        reading.doubt(slot, number, "which_slot", [number.value])
    elif spec.entity == "duration":
        reading.doubt(slot, number, "unit")
    else:
        value = f"{Decimal(number.value):.2f}" if number.value and spec.entity == "money" else number.value
        reading.add(slot, spec, Entity(kind=spec.entity, value=value, text=number.text, readings=number.readings))


def _doubt(spec: SlotSpec, entity: Entity) -> tuple[str, Sequence[str]] | None:
    if spec.currency and entity.currency not in ("", spec.currency):
        return "currency", [entity.currency]
    if not entity.value:
        return "ambiguous", entity.readings
    if spec.min is not None and entity.value.startswith("-") and not spec.min.startswith("-"):
        return "negative", []
    try:
        if spec.min is not None and _size(spec.entity, entity.value) < _bound(spec.entity, spec.min):
            return "too_small", [spec.min]
        if spec.max is not None and _size(spec.entity, entity.value) > _bound(spec.entity, spec.max):
            return "too_large", [spec.max]
    except (SabiaError, ArithmeticError):
        return "too_large", [spec.max or ""]
    return None


@lru_cache(maxsize=256)
def _bound(kind: str, declared: str) -> Decimal:
    return _size(kind, declared)


def _size(kind: str, value: str) -> Decimal:
    if kind == "duration":
        # Hours and minutes alone count as no days at all.
        return Decimal(0 if value.startswith("PT") else Period.parse(value.partition("T")[0]).approximate_days)
    return Decimal(value.replace("-", "").replace(":", "") if kind in ("date", "time") else value)
