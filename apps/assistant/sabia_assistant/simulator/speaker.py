"""Words a goal, and answers the assistant's questions about it."""

from __future__ import annotations

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from sabia_assistant.simulator import wording
from sabia_assistant.simulator.goals import Goal, Json

TYPO_RATE = 0.15
_FIRST_NAME_RATE = 0.4
_OFFERED = "%A, %B %d, %Y at %I:%M %p"


class Speaker:
    def __init__(self, goal: Goal, random: Random) -> None:
        self.goal = goal
        self.random = random
        self.given: set[str] = set()
        """The slots that have been said."""
        self._zone = ZoneInfo(goal.who.zone)
        self._unused: list[str] = []

    def request(self) -> str:
        """In other words each time."""
        goal = self.goal
        templates = wording.REQUESTS["send_anonymously" if goal.anonymous else goal.task]
        self._unused = self._unused or self.random.sample(templates, len(templates))
        template = self._unused.pop()
        if goal.task == "make_appointment":
            # Nobody is asked for these, so they are wanted only if they are said.
            for detail in {"place", "purpose"} - wording.slots_in(template):
                goal.values.pop(detail, None)
            if wording.slots_in(template) & {"place", "purpose"} - goal.values.keys():
                return self.request()
        self.given = set()
        return self.say(template)

    def answer(self, question: Json) -> str | None:
        """None if the goal has no answer to it."""
        slot = question["awaiting"]
        if slot == "agreement":
            # They read whether a message goes named, and take any other preview on trust.
            if question.get("anonymous", self.goal.anonymous) != self.goal.anonymous:
                return "anonymously" if self.goal.anonymous else "with my name"
            return self.random.choice(wording.AGREEMENTS)
        if question["choices"]:
            return self._choose(slot, question["choices"])
        slot = "people" if slot == "person" and self.goal.task == "make_group" else slot
        usable = [each for each in wording.ANSWERS.get(slot, ()) if wording.slots_in(each) <= self._values().keys()]
        if slot == "day" and self.goal.task == "reschedule_appointment":
            # A day alone would rightly keep the old time.
            usable = [each for each in usable if "time" in wording.slots_in(each)]
        return self.say(self.random.choice(usable)) if usable else None

    def say(self, template: str) -> str:
        self.given |= wording.slots_in(template)
        return wording.fill(template, self._values(), self.random, TYPO_RATE)

    def _choose(self, slot: str, labels: list[str]) -> str | None:
        goal = self.goal
        if slot == "time":
            number = self.random.randrange(len(labels))
            goal.start = self._moment_in(labels[number])
            return str(number + 1)
        if slot == "person":
            meant = {label for each in goal.others for label in (each.name, f"{each.name} {each.tag}")}
            fitting = [label in meant for label in labels]
        elif slot == "appointment" and goal.old_start:
            fitting = [self._moment_in(label) == goal.old_start for label in labels]
        else:
            fitting = [goal.values.get("question" if slot == "poll" else "group", "\0") in label for label in labels]
        if True in fitting:
            return self.random.choice(("{}", "number {}")).format(fitting.index(True) + 1)
        return goal.others[0].tag if slot == "person" and len(goal.others) == 1 else None

    def _moment_in(self, label: str) -> datetime:
        return datetime.strptime(label.split(" (")[0], _OFFERED).replace(tzinfo=self._zone)

    def _values(self) -> dict[str, str]:
        goal, values = self.goal, dict(self.goal.values)
        if goal.others:
            name = goal.others[0].name
            values["person"] = name.split()[0] if self.random.random() < _FIRST_NAME_RATE else name
            *first, last = (each.name for each in goal.others)
            values["people"] = f"{', '.join(first)} and {last}" if first else last
        if goal.start:
            values["day"] = wording.say_day(goal.start.date(), datetime.now(self._zone).date(), self.random)
            values["time"] = wording.say_time(goal.start.time(), self.random)
        return values
