"""A reconnect storm: twice a minute, every user drops their socket at once, each in the middle of a turn.

Each must then get exactly what they missed. "resume" is the time from the drop to the turn's last reply.

locust -f loadtests/storm.py --host http://127.0.0.1:8000 --users 500 --spawn-rate 50
"""

import random
import time
from functools import partial

from locust import events

from kit.hub import Busy
from kit.samples import record
from kit.talker import Talker


@events.init_command_line_parser.add_listener
def _options(parser):
    parser.add_argument("--storm-every", type=float, default=30, help="Seconds between storms.")


class Reconnecting(Talker):
    pace = 10
    storm = None

    def open_room(self, script):
        return self._patiently(partial(super().open_room, script), time.time() + self.max_wait)

    def turn(self, stream, step, due):
        # By the wall clock, so that distributed workers storm together.
        every = self.environment.parsed_options.storm_every
        self.storm = self.storm or (due // every + 1) * every
        if due + self.pace < self.storm:
            return self._patiently(partial(super().turn, stream, step, due), due + self.max_wait)
        stream.idle_until(self.storm)
        dropped, self.storm = max(self.storm, due), None
        self.due = dropped
        deadline = dropped + self.max_wait
        message_id = self._patiently(partial(_store, stream, step.say, deadline), deadline)
        stream.close()
        stream.seq -= 1
        stream.connect()
        replies = stream.replies_to(message_id, deadline)
        record(self, "resume", dropped)
        # The wait for the storm is not the hub's.
        return [(reply, arrived - (dropped - due)) for reply, arrived in replies]

    def _patiently(self, attempt, deadline):
        """So many at once are more than a hub admits. These users try again when they are told to."""
        while True:
            try:
                return attempt()
            except Busy as busy:
                if time.time() > deadline:
                    raise
                record(self, "told to retry", time.time())
                time.sleep(busy.seconds * random.uniform(1, 2))


def _store(stream, text, deadline):
    """Sends a message, and reads up to its own event."""
    message_id = stream.send(text)
    while (event := stream.receive(deadline)) and event.get("id") != message_id:
        pass
    return message_id
