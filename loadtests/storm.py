"""A reconnect storm: twice a minute, every user drops their socket at once, each in the middle of a turn.

Each must then get exactly what they missed. "resume" is the time from the drop to the turn's last reply.

locust -f loadtests/storm.py --host http://127.0.0.1:8000 --users 500 --spawn-rate 50
"""

import random
import time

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

    def turn(self, stream, step, due):
        # By the wall clock, so that distributed workers storm together.
        every = self.environment.parsed_options.storm_every
        self.storm = self.storm or (due // every + 1) * every
        if due + self.pace < self.storm:
            return super().turn(stream, step, due)
        stream.idle_until(self.storm)
        dropped, self.storm = max(self.storm, due), None
        self.due = dropped
        message_id = self._store(stream, step.say, dropped + self.max_wait)
        stream.close()
        stream.seq -= 1
        stream.connect()
        replies = stream.replies_to(message_id, dropped + self.max_wait)
        record(self, "resume", dropped)
        # The wait for the storm is not the hub's.
        return [(reply, arrived - (dropped - due)) for reply, arrived in replies]

    def _store(self, stream, text, deadline):
        """Sends until the message's own event arrives. So many at once are more than a hub admits."""
        while True:
            message_id = stream.send(text)
            try:
                while (event := stream.receive(deadline)) and event.get("id") != message_id:
                    pass
            except Busy as busy:
                if time.time() > deadline:
                    raise
                record(self, "told to retry", time.time())
                stream.idle_until(time.time() + busy.seconds * random.uniform(1, 2))
            else:
                return message_id
