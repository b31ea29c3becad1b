"""The baseline: d1's messages to a Rasa bot's REST channel, each pass as a new conversation. Any reply will do."""

import time
import uuid

from locust import FastHttpUser, task

from kit.dialogues import dialogue
from kit.hub import Failure
from kit.samples import record


class RasaUser(FastHttpUser):
    @task
    def play(self):
        sender = uuid.uuid4().hex
        for step in dialogue("d1").steps:
            due = time.time()
            response = self.client.post("/webhooks/rest/webhook", json={"sender": sender, "message": step.say})
            error = None if response.status_code == 200 and response.json() else Failure("no reply")
            for name in ("first reply", "last reply"):
                record(self, name, due, error=error)
