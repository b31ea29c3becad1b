"""A crowded room: everyone listens, and one in 51 asks Cognia for a simulation every 10 s.

"delivery" is the time from a message's commit to a listener, by the two machines' clocks. Distributed workers each
fill a room of their own, unless --room gives them one.

locust -f loadtests/crowded.py --host http://127.0.0.1:8000 --users 1020 --spawn-rate 50
"""

import itertools
import random
import time
from datetime import datetime

from gevent.lock import Semaphore
from locust import User, events, task

from kit.hub import FAILURES, Failure, Person, Stream
from kit.samples import record

MAX_WAIT = 30
_numbers = itertools.count(1)
_opening = Semaphore()
_room = {}


@events.init_command_line_parser.add_listener
def _options(parser):
    parser.add_argument("--room", default="", help="ID,INVITE of a CognIA room that every worker joins.")
    parser.add_argument("--speak-every", type=float, default=10, help="Seconds between a speaker's messages.")


@events.test_start.add_listener
def _forget_the_last_runs_room(**_):
    _room.clear()


class Member(User):
    abstract = True
    stream = None

    def seat(self):
        person = Person(self.host, f"Member{next(_numbers)}")
        with _opening:
            if given := self.environment.parsed_options.room:
                _room.update(zip(("id", "invite"), given.split(","), strict=True))
            elif not _room:
                _room.update(person.create_room("cognia", "en"))
        return Stream(person, _room, after=person.join(_room))

    @task
    def take_part(self):
        started = time.time()
        try:
            self.stream = self.stream or self.seat()
            self.act(self.stream)
        except FAILURES as error:
            self.stream = None
            record(self, type(self).__name__.lower(), started, error=error)
            time.sleep(1)


class Listener(Member):
    weight = 50

    def act(self, stream):
        while event := stream.receive(time.time() + MAX_WAIT):
            if event["type"] == "message" and not event["bot"]:
                record(self, "delivery", datetime.fromisoformat(event["at"]).timestamp())
        raise Failure("nothing was delivered")


class Speaker(Member):
    weight = 1

    def act(self, stream):
        pace = self.environment.parsed_options.speak_every
        for due in itertools.count(time.time() + random.uniform(0, pace), pace):
            stream.idle_until(due)
            amount = random.randrange(3000, 200_000)
            replies = stream.replies_to(stream.send(f"@cognia I want to invest {amount} for 2 years"), due + MAX_WAIT)
            amounts = [reply["data"].get("amount") for reply, _ in replies]
            if amounts != [f"{amount}.00"] * 3 + [None, f"{amount}.00"]:
                raise Failure("wrong replies")
            record(self, "last reply", due, replies[-1][1])
