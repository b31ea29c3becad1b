"""Turns a message into commands, by its learnt intent and slots and by what was just asked. It is pure."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from sabia.common.text import words
from sabia.sdk.tasks.answers import CONFIDENT, agrees, common_words, is_accounted_for, is_just, plain_answer
from sabia.sdk.tasks.commands import Cancel, Command, Edit, Fill, Hold, Resume, Start, Yes
from sabia.sdk.tasks.forms import in_forms
from sabia.sdk.tasks.said import Found, Said
from sabia.sdk.tasks.spec import TaskSpec
from sabia.sdk.tasks.stack import Request, Stack, Task
from sabia.sdk.tasks.stance import is_hesitant, only_speaks_of, takes_back
from sabia.sdk.tasks.values import other_words, read_values, unquoted
from sabia.v1.understanding_pb2 import Span

STEERING = ("agree", "disagree", "correct", "edit", "hold", "resume", "cancel")
"""The intents that `tasks: true` adds."""
# Words beside its values that an answer may have, and still be nothing else; and the words of a name.
_AROUND_VALUES, _SURE_NAME, _LONGEST_NAME = 2, 3, 8
_PAUSE = re.compile(r"\s*[,.;:!–—-]")


class Reader:
    def __init__(self, specs: Mapping[str, TaskSpec], stack: Stack, label: Callable[[str], str]) -> None:
        """`label` gives the words for `task.NAME` or `slot.NAME`."""
        self._specs, self._stack, self._label = specs, stack, label

    def commands(self, whole: Said, parts: Sequence[Said]) -> list[Command]:
        """Empty for a message that is about no task."""
        top = self._stack.top
        # News that came after a question is nearer, but may not be what is meant, so its request is shown first.
        is_after_news = top and top.paused and top.question and top.question.kind == "slot"
        if is_after_news and (offered := self._taken_offer(whole)):
            return [replace(start_of(offered), exact=False)]
        if top and (answer := plain_answer(whole, top, self._specs[top.name])):
            return [answer]
        if not top and (offered := self._taken_offer(whole)):
            return [start_of(offered)]
        is_apart = self._draft_ends_in_its_part(parts)
        if not is_apart and (starts := in_forms(self._specs, whole)):
            return [self._instead_of(start, whole) for start in starts]
        if len(parts) > 1 and self._holds_a_draft(whole) and not is_apart:
            parts = [replace(whole, unused=())]
        commands = [command for part in parts for command in self._read(part)]
        if top and self._opens_with_never_mind(whole) and any(isinstance(each, Start) for each in commands):
            return [Cancel(), *commands]
        return commands

    def _taken_offer(self, said: Said) -> Request | None:
        offer = self._stack.offer
        if word := next((word for word in offer if is_just(said, word)), ""):
            return offer[word]
        if "yes" in offer and not said.entities and agrees(said, "", Found()):
            return offer["yes"].model_copy(update={"exact": False})
        return offer["no"].model_copy(update={"exact": False}) if "no" in offer and said.intent == "disagree" else None

    def _instead_of(self, start: Start, said: Said) -> Command:
        """Halfway through a task, "cancel it" and "move it to Monday" are about that task."""
        top = self._stack.top
        if top is None:
            return start
        spec = self._specs[top.name]
        if start.task in spec.undone_by and not _changes(top, start.found):
            return Hold() if said.asks and not said.find("wants") else Cancel()
        is_about_it = start.task in spec.changed_by and start.found.values.keys() <= spec.slots.keys()
        if is_about_it and not top.paused:
            return Fill(start.found) if start.found else Edit(self._named_slot(said, spec))
        # What is typed at "what should I say?" may be meant as that text, so it is never done unseen.
        # Nor is a bare verb at a preview, which may be meant for that.
        may_answer = top.question and top.question.kind == "confirm" and not (start.found or top.paused)
        return replace(start, exact=False) if self._is_drafting(top) or may_answer else start

    def _read(self, said: Said) -> list[Command]:
        top = self._stack.top
        if top is None:
            return [Resume()] if said.intent == "resume" else list(filter(None, [self._start(said)]))
        spec = self._specs[top.name]
        found = read_values(spec, said)
        found.sure = found.sure and not is_hesitant(said)
        if self._is_drafting(top) and not self._leaves_the_draft(said, top):
            return [Fill(_whole_as(said, spec, found))]
        if self._withdraws(said, top, found):
            return [Cancel(self._named_task(said))]
        is_bare = bool(found) and len(other_words(said, found)) <= _AROUND_VALUES and not self._is_an_order(said)
        if said.intent != top.name and not (is_bare or self._is_a_name(said, spec)) and (start := self._start(said)):
            command = self._instead_of(start, said)
            return [*self._answer_beside(start, said, spec), command] if isinstance(command, Start) else [command]
        if said.intent == "resume":
            return [Resume(self._named_task(said) or self._task_before(top))]
        if self._is_a_name(said, spec) and said.awaited not in found.values and not found:
            return [Fill(_whole_as(said, spec, found))]
        if said.intent not in ("", top.name, *STEERING, "thank") and not is_bare:
            return []
        if _changes(top, found) or said.awaited in found.values:
            return [Fill(found)]
        if top.question and top.question.kind == "confirm" and agrees(said, top.name, found):
            return [Yes()] if is_accounted_for(said, top.name, found) else []
        slot = self._named_slot(said, spec)
        if said.awaited and said.intent == "correct" and not slot:
            # It reads like an answer, and its value was turned down or could not be read.
            return [Hold()] if said.is_negated else []
        if said.intent in ("edit", "disagree", "correct") or (slot and top.question and top.question.kind == "edit"):
            return [Edit(slot)]
        if said.enquires:
            return []
        return [Hold()] if said.intent in ("hold", top.name) or said.opens_with("wait") or is_hesitant(said) else []

    def _is_an_order(self, said: Said) -> bool:
        """ "Tell Ana hi" has few words beside a name, and yet it is no answer to "with whom?"."""
        is_request = said.intent in self._specs and any(clause.form == "request" for clause in said.clauses)
        return said.confidence == 1 or (is_request and said.confidence >= CONFIDENT)

    def _start(self, said: Said) -> Start | None:
        spec = self._specs.get(said.intent)
        if spec is None:
            return None
        drafts = [
            each.start for each in said.spans if each.slot in spec.slots and spec.slots[each.slot].kind == "draft"
        ]
        asked_for = spec.harmless or not only_speaks_of(said, min(drafts, default=None))
        return Start(spec.name, read_values(spec, replace(said, awaited="")), asked_for=asked_for)

    def _answer_beside(self, start: Start, said: Said, spec: TaskSpec) -> list[Command]:
        """The answer in "3pm, and show me the menu"."""
        left = read_values(spec, replace(said, entities=start.found.unused, spans=()))
        if said.awaited not in left.values:
            return []
        start.found.unused = left.unused
        return [Fill(replace(left, unused=[]))]

    def _withdraws(self, said: Said, top: Task, found: Found) -> bool:
        spec = self._specs[top.name]
        turns_it_down = said.negation and said.nearest in (top.name, *spec.changed_by)
        # A tagger finds some text in most sentences, so only another kind of value makes this a correction.
        texts = [name for name, slot in spec.slots.items() if slot.is_text]
        gives_up = said.intent == "cancel" or takes_back(said) or self._opens_with_never_mind(said)
        is_all = said.intent not in self._specs or said.intent in (top.name, *spec.undone_by)
        return bool((gives_up and is_all) or turns_it_down) and not _changes(top, found, texts)

    def _is_drafting(self, top: Task) -> bool:
        slot = self._specs[top.name].slots.get(top.question.slot) if top.question else None
        return bool(slot and slot.kind == "draft")

    def _leaves_the_draft(self, said: Said, top: Task) -> bool:
        """While free text is awaited, only what is plainly meant for the bot is anything else."""
        if unquoted(said.own_text) != said.own_text:
            return False
        if said.negation and said.nearest == top.name:
            return True
        if said.intent in ("cancel", "edit", "hold", "resume"):
            return said.confidence >= CONFIDENT or not said.spans
        if said.intent == "correct" and said.confidence >= CONFIDENT:
            slots = self._specs[top.name].slots
            named = {slots[span.slot].kind for span in said.spans if span.slot in slots}
            return named == {"text"}
        is_statement = all(clause.form == "statement" for clause in said.clauses) and said.confidence < 1
        is_request = said.intent not in ("", top.name, *STEERING, "greet", "thank", "bye")
        return is_request and said.confidence >= CONFIDENT and not is_statement

    def _is_a_name(self, said: Said, spec: TaskSpec) -> bool:
        """Whether the message may be just the name that was asked for. The classifier finds some intent in anything."""
        slot, count = spec.slots.get(said.awaited), len(words(said.own_text))
        if not (slot and slot.kind == "text" and 0 < count <= _LONGEST_NAME) or said.asks or said.is_negated:
            return False
        return not said.intent or (count <= _SURE_NAME and said.confidence < CONFIDENT)

    def _holds_a_draft(self, said: Said) -> bool:
        top, spec = self._stack.top, self._specs.get(said.intent)
        drafts = {name for name, slot in spec.slots.items() if slot.kind == "draft"} if spec else set()
        return bool(top and self._is_drafting(top)) or any(span.slot in drafts for span in said.spans)

    def _draft_ends_in_its_part(self, parts: Sequence[Said]) -> bool:
        """Whether the marks show that free text stops before a further request, and no colon says otherwise."""
        first, spec, top = parts[0], self._specs.get(parts[0].intent), self._stack.top
        if len(parts) < 2 or not spec or ": " in first.own_text or (top and self._is_drafting(top)):
            return False
        ends = [span.end for span in first.spans if span.slot in spec.slots and spec.slots[span.slot].kind == "draft"]
        return bool(ends) and max(ends) <= first.end and all(each.intent in self._specs for each in parts)

    def _opens_with_never_mind(self, said: Said) -> bool:
        first = said.words["never_mind"].spans(said.text)[:1]
        return any(len(words(said.text[: each.start])) <= 1 and _PAUSE.match(said.text, each.end) for each in first)

    def _named_task(self, said: Said) -> str:
        labels = {task.id: self._label(f"task.{task.name}") for task in self._stack.tasks}
        return _best_named(said, labels)

    def _task_before(self, top: Task) -> str:
        return "" if top.paused or len(self._stack.tasks) < 2 else self._stack.tasks[-2].id

    def _named_slot(self, said: Said, spec: TaskSpec) -> str:
        editable = [name for name, slot in spec.slots.items() if slot.editable]
        synonyms = {name: said.words[f"slot_{name}"].phrases for name in editable if f"slot_{name}" in said.words}
        labels = {name: " ".join([self._label(f"slot.{name}"), *synonyms.get(name, ())]) for name in editable}
        return _best_named(said, labels)


def start_of(request: Request) -> Start:
    return Start(request.task, Found(dict(request.values)), request.exact)


def _changes(task: Task, found: Found, ignored: Collection[str] = ()) -> bool:
    changed = {name for name, value in found.values.items() if task.values.get(name) != value}
    return bool((changed | found.doubts.keys()).difference(ignored))


def _whole_as(said: Said, spec: TaskSpec, found: Found) -> Found:
    """The whole message as the awaited slot's value, unless it restates the request around that value."""
    slot = spec.slots[said.awaited]
    if said.intent == spec.name and said.confidence >= CONFIDENT and said.awaited in found.values:
        return found
    value = unquoted(said.own_text) if slot.kind == "draft" else unquoted(said.own_text.rstrip(".!"))
    is_sure = slot.kind == "text" and len(words(value)) <= _SURE_NAME
    span = Span(slot=said.awaited, start=said.start, end=said.end, value=value, confidence=is_sure)
    return read_values(spec, replace(said, spans=[span], unused=()))


def _best_named(said: Said, labels: Mapping[str, str]) -> str:
    """The one whose label shares most words with the message, if there is one."""
    typed = set(words(said.own_text)) - common_words(said.words)
    shared = {key: len(typed & set(words(label))) for key, label in labels.items()}
    best = [key for key, count in shared.items() if count and count == max(shared.values())]
    return best[0] if len(best) == 1 else ""
