"""A reconnect storm: twice a minute, every user sends a message and drops their socket, all at the same moment.

Each connects again, resends that id, and must get exactly what they missed, with the message once. "resume" is the time
from the drop to the turn's last reply. So many at once are more than a hub admits, so they obey `Retry-After`.

locust -f loadtests/storm.py --host http://127.0.0.1:8000 --users 500 --spawn-rate 50
"""

import random
import time

from locust import events

from kit.hub import Busy, Failure, Stream
from kit.samples import record
from kit.talker import Talker


@events.init_command_line_parser.add_listener
def _options(parser):
    parser.add_argument("--storm-every", type=float, default=30, help="Seconds between storms.")


class PatientStream(Stream):
    """Sends its last message again, with the same id, when the hub refuses it for load."""

    def __init__(self, person, room, pause):
        self._pause = pause
        self._unacknowledged = None
        self._seen = set()
        super().__init__(person, room)

    def send(self, text, message_id=None):
        self._unacknowledged = (text, super().send(text, message_id))
        return self._unacknowledged[1]

    def receive(self, deadline):
        while time.time() < deadline:
            try:
                event = super().receive(deadline)
            except Busy as busy:
                if self._unacknowledged:
                    self._pause(busy)
                    self.send(*self._unacknowledged)
                continue
            if event and event.get("id"):
                if event["id"] in self._seen:
                    raise Failure("a message was stored twice")
                self._seen.add(event["id"])
                self._unacknowledged = None
            return event
        return None


class Reconnecting(Talker):
    pace = 10
    storm = 0

    def open_room(self, script):
        give_up = time.time() + self.max_wait
        while True:
            try:
                return PatientStream(*self.create_room(script), self._pause)
            except Busy as busy:
                if time.time() > give_up:
                    raise
                self._pause(busy)

    def next_due(self):
        """Storms go by the wall clock, so that distributed workers storm together."""
        every, due = self.environment.parsed_options.storm_every, super().next_due()
        coming = (max(time.time(), self.storm) // every + 1) * every
        if due + self.pace / 2 >= coming:
            due = self.due = self.storm = coming
        return due

    def turn(self, stream, step, due):
        if due != self.storm:
            return super().turn(stream, step, due)
        message_id = stream.send(step.say)
        stream.close()
        stream.connect()
        replies = stream.replies_to(stream.send(step.say, message_id), due + self.max_wait)
        record(self, "resume", due)
        # Users drift apart again before the next storm.
        self.due += random.uniform(0, self.pace)
        return replies

    def _pause(self, busy):
        started = time.time()
        time.sleep(busy.seconds * random.uniform(1, 2))
        record(self, "told to retry", started)
