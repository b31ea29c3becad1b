"""Writes an app's own kinds of file: a dialogue from a room, and examples from what operators have added.

People's text goes only into YAML and JSON strings, so it reads back as it was, and is never a formula.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
import yaml

from sabia.apps import App
from sabia.common import yamlfile
from sabia.language.examples.added import Additions
from sabia.room.powers import role_by_invite
from sabia.v1.room_pb2 import Event, Message, Room

# Figures, dates and names in a reply may differ on another day, so only its opening words are expected.
_OPENING = re.compile(r"[^\d\n]{1,40}(?=\s|$)")
_SPECIAL = re.compile(r"[\\^$.*+?()\[\]{}|]")


def dialogue_file(app: App, room: Room, events: Sequence[Event]) -> str | None:
    """None if it would have no step. What was deleted or erased is left out, with the replies to it."""
    people: dict[str, Message] = {}
    replies: dict[int, list[Message]] = defaultdict(list)
    for event in events:
        if event.message.bot and not event.message.deleted:
            replies[event.turn].append(event.message)
        elif event.HasField("joined") and not (member := event.joined.member).bot:
            people.setdefault(member.id, Message(name=member.name, role=member.role))
    steps = []
    for event in events:
        message, step = event.message, dict[str, Any]()
        if notice := event.notice if event.notice.text else None:
            data = {"intent": notice.intent, "data": orjson.loads(notice.data or "{}")}
            step["notice"] = {"text": notice.text} | {key: value for key, value in data.items() if value}
        elif message.text.strip() and not message.bot:
            step["by"] = people.setdefault(message.sender, message).name
            step |= {"press": message.press.id} if message.press.id else {"say": message.text}
            step |= {"values": dict(message.press.values)} if message.press.values else {}
        if step:
            steps.append(step | {"expect": _expected(app, replies[event.seq])})
    if not steps:
        return None
    names = [person.name for person in people.values()]
    # Giving roles takes a backend's rights, so they are written only where an invite would not give the same.
    usual = [app.manifest.roles.people[0], *[role_by_invite(app)] * len(names)]
    roles = {person.name: person.role for person in people.values()}
    is_usual = [*roles.values()] == usual[: len(names)]
    cast = {"people": names, "roles": None if is_usual else roles}
    header = {"app": app.name, "language": room.language} | {key: it for key, it in cast.items() if it}
    return _yaml(header | {"steps": steps})


def _expected(app: App, replies: Sequence[Message]) -> list[dict[str, Any]]:
    expected = []
    for reply in replies:
        bot = app.bots.get(reply.sender)
        is_outside = bot is None or (bot.run or "").startswith("sabia.bridges")
        opening = None if is_outside else _OPENING.match(reply.text)
        pattern = {"matches": "^" + _SPECIAL.sub(r"\\\g<0>", opening[0])} if opening else {}
        expected.append({"from": reply.sender} | pattern)
    # Several bots may race.
    return [{"any_order": expected}] if len({reply.sender for reply in replies}) > 1 else expected


def addition_files(app: App, additions: Mapping[str, Additions], stamp: str) -> dict[str, str]:
    """By their paths in the app's folder. `stamp` keeps the new files apart from those of an earlier export."""
    files: dict[str, str] = {}
    intents: dict[str, Any] = {}
    edges: dict[str, Any] = {}
    for language, added in additions.items():
        examples: dict[str, list[str]] = defaultdict(list)
        for example in sorted(added.examples.values(), key=lambda each: (each.intent, each.text)):
            examples[example.intent].append(example.text)
        if examples:
            files[f"{language}/examples_added_{stamp}.yaml"] = _yaml(dict(examples))
        if added.addressed:
            rooms = (_transcript(language, *each) for each in sorted(added.addressed.values()))
            files[f"{language}/transcripts_added_{stamp}.jsonl"] = "".join(rooms)
        intents |= {name: {"act": each.act} for name, each in added.intents.items() if name not in app.intents}
        edges |= {name: {"intent": name, "answer": f"added.{name}"} for name, it in added.intents.items() if it.answer}
    for language, added in additions.items() if edges else ():
        # An edge holds in every language, so one that has no answer of its own gets another's.
        answers = [(name, it.answer) for each in (*additions.values(), added) for name, it in each.intents.items()]
        files[f"{language}/replies/added_{stamp}.yaml"] = _yaml({f"added.{name}": it for name, it in answers if it})
    if intents:
        files["intents.yaml"] = _yaml(_own(app, "intents.yaml") | intents)
    if edges:
        flow = _own(app, "flow.yaml")
        files["flow.yaml"] = _yaml(flow | {"edges": [*edges.values(), *flow.get("edges", ())]})
    return files


def _transcript(language: str, text: str, for_bots: bool) -> str:
    """A transcript needs two people, so a second one follows with a line that is not counted."""
    said = {"by": "A", "want": "speak" if for_bots else "silent", "text": text}
    room = {"language": language, "messages": [said, {"by": "B", "want": "either", "text": "ok"}]}
    return orjson.dumps(room).decode() + "\n"


def _own(app: App, name: str) -> dict[str, Any]:
    path = app.folders[-1] / name
    return (yamlfile.load(path).data or {}) if path.is_file() else {}


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _quoted(dumper: _Dumper, text: str) -> yaml.Node:
    """Only a plain word goes without quotes. Between them, a line break and any odd space are written as escapes."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if re.fullmatch(r"\w[\w.-]*", text) else '"')


_Dumper.add_representer(str, _quoted)


def _yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1_000_000)
