"""A bare number after a simulation ("and 24?"): the planner says whether to ask what it is, or to assume."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sabia.apps.manifest import SlotSpec
from sabia.periods import Period
from sabia.sdk import Turn
from sabia.sdk.planning import Planner, asking_domain

Slots = dict[str, Sequence[str]]

_PRIOR_WEIGHT = 4
_EVENTS_BACK = 100


class Reading(NamedTuple):
    slot: str
    value: str


def readings(number: str, specs: Mapping[str, SlotSpec]) -> dict[str, Reading]:
    """What a whole number can stand for, within each slot's limits."""
    every = {
        "amount": Reading("amount", f"{number}.00"),
        "days": Reading("period", f"P{number}D"),
        "months": Reading("period", f"P{number}M"),
        "years": Reading("period", f"P{number}Y"),
    }
    return {name: reading for name, reading in every.items() if _is_within(reading, specs[reading.slot])}


async def assume(turn: Turn) -> Slots | None:
    """The slots to simulate, or None if the person is to be asked."""
    number = turn.doubts[0].values[0]
    options = readings(number, turn.app.manifest.slots)
    if len(options) < 2 or not _is_only_doubt(turn):
        return None
    last: Slots = {}
    for slot in ("amount", "period"):
        last[slot] = list(turn.values(slot)) or await _last_simulated(turn, slot)
    if not all(last.values()):
        return None
    planner = _planner(turn, number, options)
    act = (await planner.decide(turn)).act
    note = {"number": number, "dialogue": turn.key, "act": act}
    if act == "ask":
        turn.remember(follow_up=note)
        return None
    slot, value = options[act.removeprefix("assume-")]
    # A good guess gets no comment, so it counts as accepted unless it is corrected.
    await planner.learn(turn, turn.key, [act, "accept"])
    turn.remember(follow_up=note | {"replaced": last[slot]})
    slots = last | {slot: [value]}
    for name, values in slots.items():
        turn.set_slot(name, *values)
    return slots


async def settle(turn: Turn) -> Slots:
    """Learns from the next simulation what the number was. Gives back the slot that a wrong guess overwrote."""
    note = turn.notes["follow_up"]
    turn.remember(follow_up=None)
    options = readings(note["number"], turn.app.manifest.slots)
    given = turn.grant.frame.given
    meant = [name for name, reading in options.items() if reading.slot in given and _has(turn, reading)]
    guess = note["act"].removeprefix("assume-")
    if len(meant) != 1 or meant[0] == guess:
        return {}
    reply = f"answer-{meant[0]}" if note["act"] == "ask" else f"correct-to-{meant[0]}"
    await _planner(turn, note["number"], options).learn(turn, note["dialogue"], [note["act"], reply])
    wrong = options.get(guess)
    if wrong is None or wrong.slot in given or not _has(turn, wrong):
        return {}
    turn.set_slot(wrong.slot, *note["replaced"])
    return {wrong.slot: note["replaced"]}


async def _last_simulated(turn: Turn, slot: str) -> list[str]:
    """A slot in doubt is not in the turn, so read the speaker's last simulation, or the room's if they had none."""
    seq = turn.grant.trigger.seq
    messages = await turn.history(seq, _EVENTS_BACK)
    own_turns = {message.seq for message in messages if message.sender == turn.speaker.id}
    stated = [message for message in messages if message.bot and slot in message.data]
    sees_whole_room = seq <= _EVENTS_BACK
    stated = [message for message in stated if message.turn in own_turns] or (stated if sees_whole_room else [])
    latest = max((message.turn or 0 for message in stated), default=0)
    return list(dict.fromkeys(str(message.data[slot]) for message in stated if message.turn == latest))


def _is_only_doubt(turn: Turn) -> bool:
    """With any reading, the simulation would be complete, and for every expert."""
    numbers = [entity for entity in turn.entities if entity.kind == "number"]
    mentioned = [turn.app.bots.get(member) for member in turn.grant.trigger.message.mentions]
    for_one_expert = any(bot and bot.role == "expert" for bot in mentioned)
    return len(turn.missing) == len(numbers) == 1 and not for_one_expert


def _planner(turn: Turn, number: str, options: Mapping[str, Reading]) -> Planner:
    """People mean different things by 5, 24 and 300, so each length of number has its own counts."""
    costs = float(turn.settings["question_cost"]), float(turn.settings["correction_cost"])
    return _made(f"follow-up-{len(number)}-digits", tuple(options), *costs)


@lru_cache(maxsize=32)
def _made(name: str, options: tuple[str, ...], question: float, correction: float) -> Planner:
    return Planner(name, asking_domain(options, question=question, correction=correction, prior_weight=_PRIOR_WEIGHT))


def _has(turn: Turn, reading: Reading) -> bool:
    return [_size(reading.slot, value) for value in turn.values(reading.slot)] == [_size(*reading)]


def _is_within(reading: Reading, spec: SlotSpec) -> bool:
    least, most = (_size(reading.slot, limit or reading.value) for limit in (spec.min, spec.max))
    return least <= _size(*reading) <= most


def _size(slot: str, value: str) -> float:
    return Period.parse(value.partition("T")[0]).approximate_days if slot == "period" else float(value)
