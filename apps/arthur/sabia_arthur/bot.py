"""Arthur's moves. Each turn reads the scene, commits a plan for it, and then carries the plan out."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sabia.memory import Memory
from sabia.sdk import Answer, Bot, Data, Pass, Turn, stock
from sabia_arthur import faces
from sabia_arthur.dialogue import Plan, plan
from sabia_arthur.feelings import Feeling, feel
from sabia_arthur.panel import refresh_panel
from sabia_arthur.performer import Performer
from sabia_arthur.scene import ACQUAINTANCES, Acquaintance, Scene
from sabia_arthur.settings import settings

bot = Bot()
bot.checks.append(lambda app, handle: settings())
bot.checks.append(lambda app, handle: _memory(app.manifest.settings | app.bots[handle].settings))


@bot.move("converse")
async def converse(turn: Turn) -> Answer:
    return await _respond(turn, addressed=True)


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
    return replace(await stock.care(turn), data={"expression": "worry", "felt": "sadness", "polarity": -1})


def _memory(given: Mapping[str, Any]) -> Memory:
    return Memory.from_settings(given.get("memory"), alarm="doze")


async def _respond(turn: Turn, *, addressed: bool) -> Answer:
    if not turn.speaker.id:
        return Pass("the speaker has left")
    memory = _memory(turn.settings)
    feeling = feel(turn.text, turn.senses.get("emotion"))
    scene, planned = await _decide(turn, memory, feeling, addressed)
    if not planned.steps:
        return Pass("it does not answer his question")
    speech = await Performer(turn, memory, scene, planned, feeling).perform()
    await refresh_panel(turn, memory.of(turn))
    if planned.question and not scene.alone:
        # This makes the room take their next message for an answer.
        turn.ask(planned.question, "")
    return speech.reply(feeling, planned.question, asleep=planned.acquaintance.asleep)


async def _decide(turn: Turn, memory: Memory, feeling: Feeling, addressed: bool) -> tuple[Scene, Plan]:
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
        )
        planned = plan(scene, turn.text, feeling)
        made.append((scene, planned))
        if planned.steps:
            planned.acquaintance.spoke_at = turn.now.timestamp()
            data.put(ACQUAINTANCES, person, planned.acquaintance.model_dump(), people=[person])
        if planned.acquaintance.face == "kept" and known.face != "kept":
            data.put(faces.FACES, person, face, people=[person])
        elif planned.acquaintance.face != "kept" and known.face == "kept":
            data.delete(faces.FACES, person)
        return scene.model_dump()

    scene = Scene.model_validate(await turn.transact(decide))
    return made[-1] if made and made[-1][0] == scene else (scene, plan(scene, turn.text, feeling))


async def _lookalike(turn: Turn, memory: Memory, data: Data, face: Sequence[float]) -> str:
    person = await asyncio.to_thread(faces.nearest, face, await data.all(faces.FACES))
    return (await memory.of(turn, person).facts()).get("name", "") if person else ""
