"""Whether a message would count as meant for the bots, asked ahead of the step that decides it."""

from __future__ import annotations

from sabia.apps import App
from sabia.room.change import Snapshot
from sabia.room.distress import tells_of_distress
from sabia.room.frames import interpret
from sabia.room.mentions import Mentions
from sabia.v1.understanding_pb2 import Understanding


def is_worth_consulting(
    app: App, snapshot: Snapshot, sender: str, mentions: Mentions, understanding: Understanding, now: int
) -> bool:
    """People's talk with each other never goes to a language model, nor do distress and awaited answers."""
    if not understanding.classification.consultable or tells_of_distress(mentions.rest, understanding):
        return False
    alone = len(snapshot.roster.people) == 1
    meaning = interpret(app, snapshot.room, sender, alone, mentions, understanding, now)
    return meaning.address.to == "bots" and not meaning.frame.intent
