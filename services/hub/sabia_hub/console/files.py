"""Writes an app's own kinds of file from what operators have added, and the YAML of every download.

People's text goes only into YAML and JSON strings, so it reads back as it was, and is never a formula.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import orjson
import yaml

from sabia.apps import App
from sabia.common import yamlfile
from sabia.language.examples.added import Additions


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
            files[f"{language}/examples_added_{stamp}.yaml"] = as_yaml(dict(examples))
        if added.addressed:
            rooms = (_transcript(language, *each) for each in sorted(added.addressed.values()))
            files[f"{language}/transcripts_added_{stamp}.jsonl"] = "".join(rooms)
        intents |= {name: {"act": each.act} for name, each in added.intents.items() if name not in app.intents}
        edges |= {name: {"intent": name, "answer": f"added.{name}"} for name, it in added.intents.items() if it.answer}
    for language, added in additions.items() if edges else ():
        # An edge holds in every language, so one that has no answer of its own gets another's.
        answers = [(name, it.answer) for each in (*additions.values(), added) for name, it in each.intents.items()]
        files[f"{language}/replies/added_{stamp}.yaml"] = as_yaml({f"added.{name}": it for name, it in answers if it})
    if intents:
        files["intents.yaml"] = as_yaml(_own(app, "intents.yaml") | intents)
    if edges:
        flow = _own(app, "flow.yaml")
        files["flow.yaml"] = as_yaml(flow | {"edges": [*edges.values(), *flow.get("edges", ())]})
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


def as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1_000_000)
