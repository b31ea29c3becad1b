"""The assistant's moves: welcome a person, serve their message, and bring them news."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import timedelta
from functools import partial

import structlog

from sabia.apps import Phrases
from sabia.sdk import Answer, Bot, Pass, Reply, Turn
from sabia_assistant import llm, push, records
from sabia_assistant.desk import Desk
from sabia_assistant.directory import Directory
from sabia_assistant.hearing.context import amended
from sabia_assistant.records import Appointment, Item
from sabia_assistant.session import at_desk
from sabia_assistant.settings import settings
from sabia_assistant.tasks import tasks
from sabia_assistant.tasks.news import tell
from sabia_assistant.tasks.people import small_talk

log = structlog.get_logger()

bot = Bot()
bot.checks.append(lambda app, handle: settings())

_PUSH_RETRY_SECONDS = (5, 60, 600, 3600)


@bot.move("welcome")
async def welcome(turn: Turn) -> Answer:
    async def greet(desk: Desk) -> list[Reply]:
        me, unread = desk.me, await desk.unread()
        hello = desk.say("welcome", name=me.nickname or me.name, official=me.name, tag=records.tag_of(me.id))
        return [hello, *([desk.say("welcome.unread", count=str(len(unread)))] if unread else [])]

    return await at_desk(turn, greet, alone=True)


@bot.move("assist")
async def assist(turn: Turn) -> Answer:
    directory = Directory(())

    async def serve(desk: Desk) -> list[Reply]:
        nonlocal directory
        directory, dialogue = desk.directory, desk.dialogue
        groups = [group.name for group in await desk.groups(left_too=True)]
        amend = partial(amended, dialogue.model_copy(deep=True), directory, groups)
        dialogue.topic, dialogue.is_crowded = "", False
        return await tasks.converse(turn, desk, lambda _: small_talk(desk), dialogue.stack, amend)

    async def reworded(reply: Reply) -> Reply:
        """Only reports of success are, and only in English, which is all that the checks can read."""
        data = dict(reply.data or {})
        key, values = data.pop("wording", ("", {}))
        if not (key and turn.language == "en" and (endpoint := llm.endpoint_of(settings()))):
            return replace(reply, data=data)
        template = await llm.paraphrase(endpoint, turn.phrase(key), directory, turn.seconds_left / 2)
        text = reply.text.replace(turn.phrase(key, **values), Phrases({key: template}).render(key, values))
        return replace(reply, text=text, data=data)

    return await asyncio.gather(*map(reworded, await at_desk(turn, serve)))


@bot.on("deliver")
async def deliver(turn: Turn) -> Answer:
    """An item has reached this person's inbox."""
    notice = turn.notice or {}

    async def bring(desk: Desk) -> list[Reply]:
        if not (stored := await desk.data.get(records.inbox_of(desk.me.id), notice["item"])):
            return []
        item = Item.model_validate(stored)
        if settings().assistant_webhook_url:
            event = {"id": item.id, "kind": item.kind, "unread": len(await desk.unread())}
            desk.data.notify("push", {"event": event, "attempt": 0})
        return [tell(desk, item, is_new=True)]

    return await at_desk(turn, bring)


@bot.on("remind")
async def remind(turn: Turn) -> Answer:
    notice = turn.notice or {}

    async def post(desk: Desk) -> list[Reply]:
        stored = await desk.data.get(records.calendar_of(desk.me.id), notice["appointment"])
        appointment = Appointment.model_validate(stored) if stored else None
        if not appointment or not appointment.confirmed or appointment.start.timestamp() != notice["start"]:
            return []
        # Each edit sets a reminder. They all come to the same item, which is posted once.
        item = records.reminder_id(appointment, desk.me.id)
        if not await desk.data.get(records.inbox_of(desk.me.id), item):
            desk.post([desk.me.id], "reminder", id=item, appointment=appointment)
        return []

    return await at_desk(turn, post)


@bot.on("push")
async def forward(turn: Turn) -> Answer:
    """In a turn of its own, so that a slow receiver delays nothing in the room."""
    notice = turn.notice or {}
    url, secret = settings().assistant_webhook_url, settings().assistant_webhook_secret
    if not (url and secret and turn.speaker.id):
        return None
    event = notice["event"] | {"user_id": turn.speaker.id, "organisation": turn.organisation, "room": turn.room}
    if await push.send(str(url), secret.get_secret_value(), event):
        return Pass("pushed")
    attempt = notice["attempt"]
    log.warning("webhook_failed", room=turn.room, attempt=attempt + 1)
    if attempt < len(_PUSH_RETRY_SECONDS):
        turn.notify(
            "push", {**notice, "attempt": attempt + 1}, at=turn.now + timedelta(seconds=_PUSH_RETRY_SECONDS[attempt])
        )
    return Pass("the webhook failed")
