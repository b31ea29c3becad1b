"""Teaching from the review queue, and taking what was taught into the app's own files."""

from __future__ import annotations

import asyncio
import io
import zipfile
from functools import cache
from typing import Annotated

from fastapi import Path, Response
from pydantic import BaseModel, Field

from sabia.apps import App
from sabia.common.clock import as_datetime, now_ms
from sabia.language.examples import Example, app_examples
from sabia.language.examples.marks import read_marks, unmarked
from sabia.room.mentions import mentions_by_person
from sabia.room.refusals import Code
from sabia.store import taught
from sabia.store.activity import Flag, Flags
from sabia.store.examples import ExampleStore, example_id
from sabia_hub.console.common import TheApp, download, operator_router
from sabia_hub.console.files import addition_files
from sabia_hub.console.review import Spots, read_flagged
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, Text, TheHub
from sabia_hub.routes.examples import intent_names, refusals, require_unconfined

router = operator_router()


class Lesson(BaseModel):
    messages: Spots = Field(description="An item's. The first is taught, and all leave the queue.")
    text: Text | None = Field(default=None, description="By default, the message's. Mark slots as `[Lisbon](city)`.")
    intent: Text | None = Field(default=None, max_length=200)
    for_bots: bool | None = Field(default=None, description="Whether these words, among people, are for the bots.")


class Addition(BaseModel):
    id: str
    language: str
    text: str
    intent: str | None = None
    for_bots: bool | None = None


class Vocabulary(BaseModel):
    intents: list[str]
    slots: list[str]


class Teachable(BaseModel):
    languages: dict[str, Vocabulary] = Field(description="Empty for an app with understanding turned off.")
    may_teach: bool = Field(
        description="An operator who is confined to an organisation may not, and sees no additions."
    )
    additions: list[Addition]


@router.get("/additions")
async def list_additions(app: TheApp, hub: TheHub, operator: Operator) -> Teachable:
    """List what an app can be taught, and what operators have taught it."""
    languages, additions = {}, list[Addition]()
    for language in app.understood_languages:
        added = await ExampleStore(hub.redis, app.name, language).read()
        intents = await asyncio.to_thread(intent_names, app, language, added)
        languages[language] = Vocabulary(intents=sorted(intents), slots=await asyncio.to_thread(_slots, app, language))
        for id, example in added.examples.items():
            additions.append(Addition(id=f"example:{id}", language=language, text=example.text, intent=example.intent))
        for id, (text, for_bots) in added.addressed.items():
            additions.append(Addition(id=f"addressed:{id}", language=language, text=text, for_bots=for_bots))
    additions = [] if operator.confined else sorted(additions, key=lambda each: (each.language, each.text, each.id))
    return Teachable(languages=languages, may_teach=not operator.confined, additions=additions)


@router.post("/review/teach", status_code=204)
async def teach_review(app: TheApp, lesson: Lesson, hub: TheHub, operator: Operator) -> None:
    """Teach a message's intent, its slots or whom it is for. Deleting the message, or erasing its writer, undoes it."""
    require_unconfined(operator)
    if not app.manifest.understanding:
        raise Problem(422, Code.INVALID, f"{app.name} has understanding turned off.")
    if lesson.intent is None and lesson.for_bots is None:
        raise Problem(422, Code.INVALID, "Give `intent`, `for_bots` or both.")
    flags = [Flag(each.room, each.seq) for each in lesson.messages]
    found, _ = await read_flagged(hub, app, operator, flags)
    if not (found and found[0].flag == flags[0] and found[0].text):
        raise Problem(404, Code.NOT_FOUND, "That message is no longer there to be taught.")
    room, said, language = found[0].room, found[0].said, found[0].room.language
    # The intent service never sees the names that a message calls.
    roster = (await hub.rooms.load(room.id)).snapshot.roster
    text = lesson.text or unmarked(said.message.text)
    text = mentions_by_person(text, said.message.sender, roster, app, language).rest
    example, store = read_marks(text, ""), ExampleStore(hub.redis, app.name, language)
    if unknown := {mark.slot for mark in example.marks} - set(await asyncio.to_thread(_slots, app, language)):
        raise Problem(422, Code.INVALID, f"{app.name} has no slot {min(unknown)[:80]!r}.")
    if lesson.intent is not None and lesson.intent not in intent_names(app, language, await store.read()):
        raise Problem(422, Code.INVALID, f"{app.name} has no intent {lesson.intent[:80]!r}.")
    fields = [f"example:{example_id(text)}"] * (lesson.intent is not None)
    fields += [f"addressed:{example_id(example.text)}"] * (lesson.for_bots is not None)
    with refusals():
        if lesson.intent is not None:
            await store.add_example(Example(text, lesson.intent))
        if lesson.for_bots is not None:
            await store.add_addressed(example.text, for_bots=lesson.for_bots)
    await taught.tie(hub.redis, room, said, fields)
    await Flags(hub.redis, app.name).resolve([each.flag for each in found], now_ms())


@router.delete("/additions/{language}/{addition}", status_code=204)
async def delete_addition(
    app: TheApp,
    language: str,
    addition: Annotated[str, Path(pattern=r"^(example|addressed):[0-9a-f]{32}$")],
    hub: TheHub,
    operator: Operator,
) -> None:
    """Take back something that was taught."""
    require_unconfined(operator)
    if not await ExampleStore(hub.redis, hub.app(app.name, language).name, language).delete_fields([addition]):
        raise Problem(404, Code.NOT_FOUND, "There is no added example with that id.")


@router.get("/additions/export", response_class=Response)
async def export_additions(app: TheApp, hub: TheHub, operator: Operator) -> Response:
    """Download what operators have added, as a zip file to unpack in the app's folder."""
    require_unconfined(operator)
    added = {language: await ExampleStore(hub.redis, app.name, language).read() for language in app.languages}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in addition_files(app, added, f"{as_datetime(now_ms()):%Y%m%d_%H%M%S}").items():
            archive.writestr(name, text)
    return download(packed.getvalue(), f"{app.name}-additions.zip", "application/zip")


@cache
def _slots(app: App, language: str) -> list[str]:
    marked = {mark.slot for example in app_examples(app, language) for mark in example.marks}
    return sorted(marked | {name for name, slot in app.manifest.slots.items() if not slot.by_bots})
