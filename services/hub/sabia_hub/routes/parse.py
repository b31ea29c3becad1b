"""What the parser and the intent service make of a text."""

from __future__ import annotations

from typing import Any

import orjson
from fastapi import APIRouter
from pydantic import BaseModel, Field

from sabia.apps import App
from sabia.common.clock import now_ms
from sabia.common.defaults import DEFAULT_APP
from sabia.room.addressing import weigh
from sabia.room.frames import interpret
from sabia.room.mentions import Mentions
from sabia.room.refusals import Code
from sabia.room.speech import text_fault
from sabia.v1 import understanding_pb2 as pb
from sabia.v1.room_pb2 import Room
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Caller, Text, TheHub

router = APIRouter(tags=["Understanding"])


class TextToParse(BaseModel):
    text: Text = Field(examples=["10 thousand for 40 months"])
    language: Text = "en"
    app: Text = DEFAULT_APP


class Frame(BaseModel):
    """A slot that is absent, ambiguous or given several times is null; `entities` has them all."""

    amount: str | None
    currency: str | None
    period: str | None
    template: str


class Entity(BaseModel):
    kind: str
    value: str | None
    currency: str | None
    text: str
    readings: list[str]
    start: int = Field(description="Where it is in `original`, in characters. `end` is just after it.")
    end: int


class Clause(BaseModel):
    start: int
    end: int
    form: str = Field(description="question, request or statement.")
    negation: str | None


class Unused(BaseModel):
    kind: str = Field(description="number, negation or clause.")
    text: str


class Parsed(BaseModel):
    original: str
    converted: str = Field(description="With numbers in digits.")
    start_pos: list[int] = Field(description="Where each number starts in `converted`.")
    end_pos: list[int] = Field(description="Where each number's last character is.")
    digits: list[int | float]
    tree: dict[str, Any] = Field(description='The dependency tree: {"like VERB ROOT": {"I PRON nsubj": {}}}.')
    topic: str | None = Field(description="The first of `topics`.")
    topics: list[str]
    intent: str | None = Field(description="Null when the text is out of the app's scope.")
    speech_act: str
    confidence: float
    frame: Frame
    entities: list[Entity]
    clauses: list[Clause]
    slots: dict[str, list[str]] = Field(description="The values that a room would take from the text.")
    unsure: bool = Field(description="Whether a bot would ask if one of `choices` was meant.")
    choices: list[str] = Field(description="With no intent, the nearest ones.")
    unused: list[Unused] = Field(description="What neither the intent nor a slot accounts for.")
    for_bots: float | None = Field(default=None, description="Among people, the chance by its words alone.")


@router.post("/v1/parse")
async def parse_text(body: TextToParse, hub: TheHub, who: Caller) -> Parsed:
    """Parse and classify a text, outside any room."""
    app = hub.app(body.app, body.language)
    if not app.manifest.understanding:
        raise Problem(422, Code.INVALID, f"{app.name} has understanding turned off.")
    if fault := text_fault(body.text, hub.limits):
        raise Problem.of(fault)
    hub.count_text(who, body.text)
    utterance = pb.Utterance(
        app=app.name,
        language=body.language,
        text=body.text,
        with_tree=True,
        now=now_ms(),
        time_zone=who.actor.time_zone,
    )
    understanding = await hub.understander.understand(utterance)
    parse, found = understanding.parse, understanding.classification
    room = Room(language=body.language)
    read = interpret(app, room, who.id, True, Mentions((), (), body.text), understanding).frame
    slots = {slot: list(read.slots[slot].values) for slot in read.given}
    return Parsed(
        original=body.text,
        converted=parse.converted,
        start_pos=[number.start for number in parse.numbers],
        end_pos=[number.end for number in parse.numbers],
        digits=[float(number.value) if "." in number.value else int(number.value) for number in parse.numbers],
        tree=orjson.loads(parse.tree or "{}"),
        topic=next(iter(parse.topics), None),
        topics=list(parse.topics),
        intent=found.intent or None,
        speech_act=found.speech_act,
        confidence=round(found.confidence, 4),
        frame=_frame(app, parse, slots),
        entities=[
            Entity(
                kind=each.kind,
                value=each.value or None,
                currency=each.currency or None,
                text=each.text,
                readings=list(each.readings),
                start=each.start,
                end=each.end,
            )
            for each in parse.entities
        ],
        clauses=[
            Clause(start=each.start, end=each.end, form=each.form, negation=each.negation or None)
            for each in parse.clauses
        ],
        slots=slots,
        unsure=read.close_call,
        choices=[each.intent for each in read.choices],
        unused=[Unused(kind=each.kind, text=each.text) for each in read.unused],
        for_bots=round(weigh(found.addressing, ())[0], 3) if found.addressing else None,
    )


def _frame(app: App, parse: pb.Parse, slots: dict[str, list[str]]) -> Frame:
    amounts = {(each.value, each.currency) for each in parse.entities if each.kind == "money"}
    periods = {each.value for each in parse.entities if each.kind == "duration"}
    money, duration = (_first_slot(app, kind) for kind in ("money", "duration"))
    if money in slots and len(amounts) != 1:
        # A room takes a bare number as the amount, or picks one of several; so does this.
        currencies = dict(amounts)
        amounts = {(value, currencies.get(value, "")) for value in slots[money]}
    amount, currency = amounts.pop() if len(amounts) == 1 else ("", "")
    if amount and money and not currency:
        currency = app.manifest.slots[money].currency or ""
    periods = periods if len(periods) == 1 else set(slots.get(duration, ()))
    period = periods.pop() if len(periods) == 1 else ""
    return Frame(amount=amount or None, currency=currency or None, period=period or None, template=parse.template)


def _first_slot(app: App, kind: str) -> str:
    return next((name for name, spec in app.manifest.slots.items() if spec.entity == kind), "")
