"""Each task's declaration and handler. A handler changes nothing until it has all that it needs, and a yes."""

from sabia_assistant.tasks import appointments, feedback, groups, messages, people
from sabia_assistant.tasks.engine import tasks

__all__ = ["appointments", "feedback", "groups", "messages", "people", "tasks"]
