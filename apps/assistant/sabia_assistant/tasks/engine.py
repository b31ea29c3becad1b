"""The set of tasks, and the slots that several of them share. Handlers ask for what they lack, so none is required."""

from sabia.bridges import ModelSettings
from sabia.sdk.tasks import Slot, Tasks
from sabia_assistant.desk import Desk
from sabia_assistant.llm import endpoint_of
from sabia_assistant.settings import settings

tasks = Tasks[Desk](lambda: endpoint_of(settings()) or ModelSettings.read().endpoint(), notes_apart=True)

PEOPLE = Slot(required=False, several=True, known=True)
GROUP = Slot(required=False, known=True)
TEXT = Slot("draft", required=False)
