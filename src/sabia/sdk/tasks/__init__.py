"""Carry out requests that take several messages.

A task is declared with its slots. Each message is read as commands: start, fill, pick, yes, no, edit, hold, cancel and
resume. A pure reducer applies them to the speaker's stack of unfinished tasks. The task on top then asks for what it
lacks, shows what it is about to do, or runs its handler. Every question has an id, and a button answers that question
and no other.
"""

from sabia.sdk.tasks.answers import is_just
from sabia.sdk.tasks.engine import Tasks
from sabia.sdk.tasks.said import Found, Said, parts_of
from sabia.sdk.tasks.spec import Slot
from sabia.sdk.tasks.stack import Ask, Option, Refuse, Request, Stack, Task
from sabia.v1.understanding_pb2 import Span

__all__ = [
    "Ask",
    "Found",
    "Option",
    "Refuse",
    "Request",
    "Said",
    "Slot",
    "Span",
    "Stack",
    "Task",
    "Tasks",
    "is_just",
    "parts_of",
]
