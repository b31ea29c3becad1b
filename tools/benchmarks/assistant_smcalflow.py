"""How well the assistant reads calendar requests that nobody here wrote.

    python tools/benchmarks/assistant_smcalflow.py turns.jsonl

The file has SMCalFlow's turns (Semantic Machines, 2020), one JSON object on each line, with `turn`, `user` and
`lispress`. Each first turn is said in a new in-memory room, and the task that the assistant takes up is compared with
the annotated program. Days and times are compared on requests to create, where the program states them plainly.
"""

import asyncio
import json
import re
import sys
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from sabia.model import Message
from sabia.sdk.testing import Chat
from sabia_assistant.records import DIALOGUES

NOW = datetime(2027, 1, 6, 5, tzinfo=UTC)
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
WRAPPERS = {"CreateCommitEvent": "create", "UpdateCommitEvent": "change", "DeleteCommitEvent": "cancel"}
KINDS = {
    "make_appointment": "create",
    "edit_appointment": "change",
    "reschedule_appointment": "change",
    "cancel_appointment": "cancel",
    "check_calendar": "query",
}
DAY = re.compile(r"\((?:Today|Tomorrow|NextDOW \((\w+)\)|MD (\d+)L? \((?!Next)(\w+)\))\)")
CLOCK = re.compile(r"\((?:Noon|(?:Number|HourMinute)([AP])[Mm] (\d+)L?(?: (\d+)L?)?)\)")
RELATIVE = re.compile(r"FindEvent|FindNumNext|FindLast|adjustBy|addDuration")


def kind_of(program: str) -> str | None:
    kinds = [kind for wrapper, kind in WRAPPERS.items() if wrapper in program]
    if not kinds and re.search("FindEventWrapper|FindNumNextEvent|FindLastEvent", program) and "Weather" not in program:
        return "query"
    return kinds[0] if len(kinds) == 1 else None


def day_of(program: str) -> date | None:
    found = list(DAY.finditer(program))
    if len({each[0] for each in found}) != 1:
        return None
    weekday, day, month = found[0].groups()
    today = NOW.date()
    if weekday:
        return today + timedelta(days=(WEEKDAYS.index(weekday) - today.weekday()) % 7 or 7)
    if month:
        named = datetime.strptime(f"{today.year} {month} {day}", "%Y %B %d").date()
        return named if named >= today else named.replace(year=today.year + 1)
    return today + timedelta(days="Tomorrow" in found[0][0])


def clock_of(program: str) -> time | None:
    found = CLOCK.search(program, max(program.find("Event.start"), 0))
    if not found or "Event.start" not in program:
        return None
    half, hour, minute = found.groups()
    return time(int(hour) % 12 + 12 * (half == "P"), int(minute or 0)) if half else time(12)


def moment_in(chat: Chat, replies: list[Message]) -> tuple[str, str]:
    """The day and time of the appointment that was booked, or of the one that is still being asked about."""
    if replies and (booked := replies[0].data.get("appointment")):
        return booked["start"][:10], booked["start"][11:16]
    for record in chat.memory.collections.get(("assistant", DIALOGUES), {}).values():
        for task in json.loads(record)["value"].get("stack", {}).get("tasks", ())[-1:]:
            values = task.get("values", {})
            return values.get("day", ""), values.get("time", "")
    return "", ""


async def main(turns: list[dict]) -> None:
    total: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for turn in turns:
        program = turn["lispress"]
        if turn["turn"] or not (kind := kind_of(program)):
            continue
        chat = Chat("assistant", now=NOW, time_zone="UTC")
        replies = await chat.say(turn["user"])
        checks = {kind: bool(replies) and KINDS.get(replies[0].data.get("task", "")) == kind}
        if kind == "create" and not RELATIVE.search(program):
            day, clock = moment_in(chat, replies)
            expected = {"day": (day_of(program), day), "time": (clock_of(program), clock)}
            checks |= {
                name: got != "" and str(wanted).startswith(got) for name, (wanted, got) in expected.items() if wanted
            }
            if "day" in checks and "time" in checks:
                checks["day and time"] = checks["day"] and checks["time"]
        total.update(checks.keys())
        right.update(name for name, is_right in checks.items() if is_right)
    kinds = ("create", "change", "cancel", "query")
    for name in (*kinds, "day", "time", "day and time"):
        print(f"{name:<13}{right[name] / total[name]:7.1%} of {total[name]}")
    print(f"{'mean recall':<13}{sum(right[kind] / total[kind] for kind in kinds) / len(kinds):7.1%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main([json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]))
