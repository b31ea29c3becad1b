"""Write a bot.

A `Bot` is a set of handlers. When a norm gives the bot the floor, the platform sends it a grant, and one handler gets a
`Turn`: what was said, by whom, and what it means. The handler returns text, a `Reply`, several of them, or a pass. The
reply and everything that the handler changed are then committed together, or not at all. A handler may also yield
its text in pieces, which people see as a growing draft.
"""

from sabia.common.settings import EnvSettings
from sabia.common.text import fold, words
from sabia.language.examples import Example, app_examples
from sabia.model import Action, Attachment, FormField, Press
from sabia.room.distress import is_distress
from sabia.room.limits import MAX_ATTACHMENTS
from sabia.room.records import PANELS
from sabia.sdk.bot import Bot
from sabia.sdk.data import Data
from sabia.sdk.markdown import escape
from sabia.sdk.posts import search_news
from sabia.sdk.reply import Answer, Pass, Piece, Reply, Restart
from sabia.sdk.turn import Turn
from sabia.v1.understanding_pb2 import Entity, Unused

__all__ = [
    "MAX_ATTACHMENTS",
    "PANELS",
    "Action",
    "Answer",
    "Attachment",
    "Bot",
    "Data",
    "Entity",
    "EnvSettings",
    "Example",
    "FormField",
    "Pass",
    "Piece",
    "Press",
    "Reply",
    "Restart",
    "Turn",
    "Unused",
    "app_examples",
    "escape",
    "fold",
    "is_distress",
    "search_news",
    "words",
]
