"""Arthur's moves. Each turn reads the scene, commits a plan for it, and then carries the plan out.

A request to forget or to share is a task, and goes to the SDK's engine first.
"""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sabia.bridges import ModelSettings
from sabia.errors import SabiaError
from sabia.memory import Memory
from sabia.sdk import Answer, Bot, Data, Pass, Turn, stock
from sabia.sdk.tasks import Said, parts_of
from sabia_arthur import faces
from sabia_arthur.dialogue import Plan, plan
from sabia_arthur.feelings import Feeling, feel
from sabia_arthur.panel import refresh_panel
from sabia_arthur.performer import Performer
from sabia_arthur.reading.facts import SLOT_ASKED
from sabia_arthur.requests import attend, move_on
from sabia_arthur.scene import ACQUAINTANCES, Acquaintance, Scene
from sabia_arthur.settings import settings
from sabia_arthur.speech import KEEP_PRIVATE

_FELT_FROM = 0.55
"""The confidence at which an intent, such as bad news, tells how someone feels."""

bot = Bot()
bot.checks.append(lambda app, handle: (settings(), ModelSettings.read()))
bot.checks.append(lambda app, handle: _memory(app.manifest.settings | app.bots[handle].settings))
bot.checks.append(lambda app, handle: _asks_to_share(app.manifest.settings | app.bots[handle].settings))


@bot.move("converse")
async def converse(turn: Turn) -> Answer:
    return await _respond(turn, addressed=True)


@bot.move("converse_plainly")
async def converse_plainly(turn: Turn) -> Answer:
    """With no intent or slot to go by, he still knows plain answers, exact forms and the words of his memories."""
    return await _respond(turn, addressed=True, degraded=True)


@bot.move("take_answer")
async def take_answer(turn: Turn) -> Answer:
    """Among several people, the message after his question may still be for one of them."""
    return await _respond(turn, addressed=False)


@bot.on("doze")
async def doze(turn: Turn) -> Answer:
    memory = _memory(turn.settings)
    if person := await memory.doze(turn):
        await refresh_panel(turn, memory.of(turn, person), dozed=True)
    return None


@bot.move("care")
async def care(turn: Turn) -> Answer:
    await move_on(turn)
    return replace(await stock.care(turn), data={"expression": "worry", "felt": "sadness", "polarity": -1})


def _memory(given: Mapping[str, Any]) -> Memory:
    return Memory.from_settings(given.get("memory"), alarm="doze")


def _asks_to_share(given: Mapping[str, Any]) -> bool:
    if (sharing := given.get("sharing", "announce")) not in ("announce", "ask"):
        raise SabiaError(f"The setting `sharing` is `announce` or `ask`, not {sharing!r}.")
    return bool(sharing == "ask")


async def _respond(turn: Turn, *, addressed: bool, degraded: bool = False) -> Answer:
    if not turn.speaker.id:
        return Pass("the speaker has left")
    memory = _memory(turn.settings)
    known = Acquaintance(**(await turn.look_up(ACQUAINTANCES, [turn.speaker.id])).get(turn.speaker.id, {}))
    asked = known.open[turn.room].topic.replace("visitor", "name") if turn.room in known.open else ""
    whole, parts = parts_of(turn, SLOT_ASKED.get(asked, asked))
    if turn.press and turn.press.id == KEEP_PRIVATE:
        whole = replace(whole, intent=KEEP_PRIVATE, confidence=1)
        parts = [whole]
    feeling = feel(turn.text, turn.senses.get("emotion"), whole.intent if whole.confidence >= _FELT_FROM else "")
    if reply := await attend(turn, memory.of(turn), known, whole, feeling, addressed=addressed):
        return reply
    scene, planned = await _decide(turn, memory, (whole, parts), feeling, addressed, degraded)
    if not planned.steps:
        if turn.room in known.tasks:
            await move_on(turn)
        return Pass("it does not answer his question")
    speech = await Performer(turn, memory, scene, planned, feeling, whole).perform()
    await refresh_panel(turn, memory.of(turn), events=speech.events)
    if planned.question and not scene.alone:
        # This makes the room take their next message for an answer.
        turn.ask("answer", "")
    return speech.reply(feeling, planned.question, asleep=planned.acquaintance.asleep)


async def _decide(
    turn: Turn, memory: Memory, said: tuple[Said, list[Said]], feeling: Feeling, addressed: bool, degraded: bool
) -> tuple[Scene, Plan]:
    """The transaction's result is the scene as it was, so a handler that runs again makes the same plan."""
    person, mind = turn.speaker.id, memory.of(turn)
    face = faces.read_face(turn.senses.get("face"))
    made: list[tuple[Scene, Plan]] = []

    async def decide(data: Data) -> Any:
        stored, facts, things = await asyncio.gather(data.get(ACQUAINTANCES, person, {}), mind.facts(), mind.names())
        sight = faces.sight_of(face, await data.get(faces.FACES, person) if face else None)
        known = Acquaintance.model_validate(stored)
        is_newcomer = sight == "new" and "name" not in facts and "no_name" not in known.asked
        scene = Scene(
            room=turn.room,
            alone=sum(not member.bot for member in turn.members) == 1,
            addressed=addressed,
            pictures=list(turn.attachments),
            sight=sight,
            lookalike=await _lookalike(turn, memory, data, face) if face and is_newcomer else "",
            facts=facts,
            things=things,
            acquaintance=known,
            asks_to_share=_asks_to_share(turn.settings),
            degraded=degraded,
        )
        planned = plan(scene, *said, feeling)
        made.append((scene, planned))
        if planned.steps:
            planned.acquaintance.spoke_at = turn.now.timestamp()
            # A request that was shown, and that this message did not confirm, is dropped.
            planned.acquaintance.tasks.pop(turn.room, None)
            data.put(ACQUAINTANCES, person, planned.acquaintance.model_dump(mode="json"), people=[person])
        if planned.acquaintance.face == "kept" and known.face != "kept":
            data.put(faces.FACES, person, face, people=[person])
        elif planned.acquaintance.face != "kept" and known.face == "kept":
            data.delete(faces.FACES, person)
        return scene.model_dump(mode="json")

    scene = Scene.model_validate(await turn.transact(decide))
    return made[-1] if made and made[-1][0] == scene else (scene, plan(scene, *said, feeling))


async def _lookalike(turn: Turn, memory: Memory, data: Data, face: Sequence[float]) -> str:
    person = await asyncio.to_thread(faces.nearest, face, await data.all(faces.FACES))
    if not person or (await data.get(ACQUAINTANCES, person, {})).get("private"):
        return ""
    return (await memory.of(turn, person).facts()).get("name", "")
