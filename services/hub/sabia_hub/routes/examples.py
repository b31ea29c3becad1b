"""An operator teaches an app while it runs: sees what was not understood, and adds examples and intents."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, ConfigDict, Field

from sabia.apps import App
from sabia.apps.manifest import IntentSpec, Name
from sabia.language.examples import OUT_OF_SCOPE, Example, app_examples
from sabia.language.examples.added import AddedIntent, Additions
from sabia.language.examples.record import tidy
from sabia.norms.vocabulary import ACTS
from sabia.room.refusals import Code
from sabia.store.examples import ExampleRefused, ExampleStore
from sabia_hub.auth import Identity
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, Text, TheHub

router = APIRouter(prefix="/v1/apps/{app}", tags=["Understanding"])

_MAX_ANSWER = 2000


class NewExample(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Text = Field(examples=["can the bank keep my money?"])
    intent: Text = Field(description="One of the app's, an added one, or `oos` for what the bots should leave alone.")


class StoredExample(BaseModel):
    id: str
    text: str
    intent: str


class Examples(BaseModel):
    examples: list[StoredExample]


class NewIntent(BaseModel):
    model_config = ConfigDict(extra="forbid")

    act: Name | None = Field(default=None, description="The speech act. By default `question`, or the app's own.")
    answer: Text = Field(default="", max_length=_MAX_ANSWER, description="What the app's host says to it.")
    examples: list[Text] = Field(default=[], max_length=200, description="Added to those that it has.")


class StoredIntent(BaseModel):
    name: str
    act: str
    answer: str | None
    examples: int = Field(description="How many were added.")


class Intents(BaseModel):
    intents: list[StoredIntent]


class Missed(BaseModel):
    room: str
    seq: int
    at: datetime
    text: str


class NotUnderstood(BaseModel):
    messages: list[Missed]


def require_unconfined(operator: Identity) -> None:
    if operator.confined:
        raise Problem(403, Code.FORBIDDEN, "An app's examples serve every organisation, so this token may name none.")


async def _store(app: str, language: str, hub: TheHub, operator: Operator) -> ExampleStore:
    require_unconfined(operator)
    return ExampleStore(hub.redis, hub.app(app, language).name, language)


Store = Annotated[ExampleStore, Depends(_store)]


@router.post("/languages/{language}/examples", status_code=201)
async def add_example(app: str, language: str, body: NewExample, hub: TheHub, store: Store) -> StoredExample:
    """Add an example. The same words again replace its intent. Every replica uses it within seconds."""
    known = intent_names(hub.app(app), language, await store.read())
    if body.intent not in known:
        detail = f"{app} has no intent {body.intent[:80]!r}. Create it with PUT /v1/apps/{app}/languages/{language}"
        raise Problem(422, Code.INVALID, f"{detail}/intents/NAME.")
    with refusals():
        stored = await store.add_example(Example(body.text, body.intent))
    return StoredExample(id=stored, text=tidy(body.text), intent=body.intent)


@router.get("/languages/{language}/examples")
async def list_examples(store: Store) -> Examples:
    """List the examples that operators added."""
    added = sorted((await store.read()).examples.items(), key=lambda item: (item[1].intent, item[1].text))
    return Examples(examples=[StoredExample(id=id, text=each.text, intent=each.intent) for id, each in added])


@router.delete("/languages/{language}/examples/{id}", status_code=204)
async def delete_example(id: str, store: Store) -> None:
    """Delete an added example."""
    if not await store.delete_example(id):
        raise Problem(404, Code.NOT_FOUND, "There is no added example with that id.")


@router.put("/languages/{language}/intents/{name}")
async def put_intent(app: str, name: str, body: NewIntent, hub: TheHub, store: Store) -> StoredIntent:
    """Add an intent, or set the answer of one that exists."""
    own = hub.app(app).intents.get(name)
    act = body.act or (own or IntentSpec()).act
    if name == OUT_OF_SCOPE:
        raise Problem(422, Code.INVALID, f"{OUT_OF_SCOPE} marks text that is out of scope; it takes only examples.")
    if own and act != own.act:
        raise Problem(422, Code.INVALID, f"The app's intents.yaml gives {name} the act {own.act}.")
    if act not in (acts := _acts(hub.app(app))):
        raise Problem(422, Code.INVALID, f"{app} has no speech act {act!r}. It has: {', '.join(sorted(acts))}.")
    intent = AddedIntent(act, body.answer.strip())
    with refusals():
        await store.put_intent(name, intent, body.examples)
    return _describe(name, intent, await store.read())


@router.get("/languages/{language}/intents")
async def list_intents(store: Store) -> Intents:
    """List the intents that operators added."""
    additions = await store.read()
    return Intents(intents=[_describe(name, intent, additions) for name, intent in sorted(additions.intents.items())])


@router.delete("/languages/{language}/intents/{name}", status_code=204)
async def delete_intent(name: str, store: Store) -> None:
    """Delete an added intent, and its added examples."""
    if not await store.delete_intent(name):
        raise Problem(404, Code.NOT_FOUND, "There is no added intent of that name.")


@router.get("/not-understood")
async def list_not_understood(
    app: str, hub: TheHub, operator: Operator, limit: Annotated[int, Query(ge=1, le=200)] = 50
) -> NotUnderstood:
    """List recent messages to the app's bots that were not understood, newest first."""
    messages = [
        Missed(room=room, seq=event.seq, at=datetime.fromtimestamp(event.at / 1000, UTC), text=event.message.text)
        for room, event in await hub.rooms.unclear(hub.app(app).name, limit, operator.only_in)
    ]
    return NotUnderstood(messages=messages)


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except ExampleRefused as refused:
        raise Problem(422, Code.INVALID, str(refused)) from None


def intent_names(app: App, language: str, additions: Additions) -> set[str]:
    declared = (example.intent for _, example in additions.all_examples())
    return {OUT_OF_SCOPE, *app.intents, *_intents_in_files(app, language), *additions.intents, *declared}


@cache
def _intents_in_files(app: App, language: str) -> set[str]:
    return {example.intent for example in app_examples(app, language)}


def _acts(app: App) -> set[str]:
    return {*ACTS, *app.manifest.acts, *(intent.act for intent in app.intents.values())}


def _describe(name: str, intent: AddedIntent, additions: Additions) -> StoredIntent:
    count = sum(example.intent == name for example in additions.examples.values())
    return StoredIntent(name=name, act=intent.act, answer=intent.answer or None, examples=count)
