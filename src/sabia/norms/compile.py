"""Turns norm files into `Norms`, refusing any word that the app does not know."""

from __future__ import annotations

import difflib
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sabia.apps import App
from sabia.apps.manifest import milliseconds
from sabia.common.yamlfile import Document
from sabia.norms import vocabulary
from sabia.norms.model import Norm, Norms, Verdict
from sabia.norms.schema import FactSpec, NormsFile, NormSpec, Permission, ToolNormSpec
from sabia.norms.tools import check_tool_norms, norms_for


@dataclass(frozen=True)
class _Written:
    """A norm as it stands in its file."""

    spec: NormSpec
    document: Document
    index: int

    def error(self, problem: str, *location: str) -> Exception:
        return self.document.error(("norms", self.index, *location), f"{self.spec.id}: {problem}")

    def require(self, word: str, kind: str, known: Iterable[str], *location: str) -> None:
        choices = list(known)
        if word not in choices:
            close = difflib.get_close_matches(word, choices, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"there are: {', '.join(choices)}"
            raise self.error(f"{word!r} is not {kind}; {hint}", *location)


def compile_norms(app: App, documents: Sequence[Document]) -> Norms:
    """Later documents add to earlier ones, and replace the norms whose ids they repeat."""
    written: dict[str, _Written] = {}
    own_facts: dict[str, FactSpec] = {}
    tools: dict[str, ToolNormSpec] = {}
    chain = NormsFile().max_bot_chain
    for document in documents:
        file = document.validate(NormsFile)
        _check_facts(app, file, document)
        own_facts |= file.facts
        if "max_bot_chain" in file.model_fields_set:
            chain = file.max_bot_chain
        _merge(written, file, document)
        check_tool_norms(app, file.tools, document)
        tools |= {spec.id: spec for spec in file.tools}
    domains = vocabulary.domains(app, own_facts)
    domains["intent"] += _declared_intents(written.values(), domains["intent"])
    norms = tuple(_compile(app, each, domains, written) for each in written.values())
    meaning = [chain, sorted(own_facts.items()), sorted(_meaning(each.spec) for each in written.values())]
    meaning += sorted(spec.model_dump_json() for spec in tools.values())
    version = hashlib.sha256(repr(meaning).encode()).hexdigest()[:12]
    sources = tuple(document.source for document in documents)
    by_bot = {bot: own for bot in app.bots if (own := norms_for(app, bot, tools.values()))}
    return Norms(norms, domains, own_facts, chain, version, sources, tools=by_bot)


def _meaning(spec: NormSpec) -> str:
    """A key that came after the first release counts only where it is used, so that a file keeps its version."""
    unused: dict[str, Any] = {} if spec.overrides_all else {"overrides_all": True}
    unused |= {key: {"pick"} for key in ("oblige", "permit") if not getattr(getattr(spec, key), "pick", None)}
    return spec.model_dump_json(exclude=unused)


def _declared_intents(written: Iterable[_Written], known: Sequence[str]) -> tuple[str, ...]:
    """Intents that norms name and `intents.yaml` lacks, which a bot or an operator may declare later.

    A name that is nearly a known one is left out, and so is refused as a misspelling.
    """
    given = [each.spec.when.get("intent", ()) for each in written]
    names = dict.fromkeys(name for each in given for name in (each if isinstance(each, tuple) else (each,)))
    return tuple(
        name for name in names if isinstance(name, str) and not difflib.get_close_matches(name, known, cutoff=0.85)
    )


def _check_facts(app: App, file: NormsFile, document: Document) -> None:
    for name, fact in file.facts.items():
        if name in vocabulary.domains(app, {}) and name != vocabulary.UNSURE:
            raise document.error(("facts", name), f"{name!r} is a built-in fact")
        if fact.present and fact.present not in app.manifest.roles.bots:
            raise document.error(("facts", name), f"{fact.present!r} is not a role of bots in app.yaml")


def _merge(written: dict[str, _Written], file: NormsFile, document: Document) -> None:
    for dropped in file.drop:
        if written.pop(dropped, None) is None:
            raise document.error(("drop",), f"the extended app has no norm {dropped!r}")
    for index, spec in enumerate(file.norms):
        each = _Written(spec, document, index)
        if spec.id in written and written[spec.id].document is document:
            raise each.error("this id is used twice")
        written[spec.id] = each


def _compile(app: App, written: _Written, domains: Mapping[str, Sequence[str]], ids: Mapping[str, _Written]) -> Norm:
    spec = written.spec
    key, verdict = next(
        pair
        for pair in (("oblige", Verdict.OBLIGED), ("permit", Verdict.PERMITTED), ("forbid", Verdict.FORBIDDEN))
        if getattr(spec, pair[0])
    )
    effect = getattr(spec, key)
    written.require(effect.who, "a role, a bot or a selector", vocabulary.selectors(app), key)
    _check_people(app, written, key, effect.who)
    for other in spec.overrides:
        written.require(other, "another norm", (each for each in ids if each != spec.id), "overrides")
    for other in spec.after:
        written.require(other, "a norm", ids, "after")
    if spec.event == "handoff" and not app.manifest.handoff:
        raise written.error("app.yaml has no `handoff`, so this event never comes", "event")
    granted = isinstance(effect, Permission)
    if granted and spec.event == "room_ended" and effect.do != (vocabulary.LEAVE,):
        raise written.error("nobody speaks in a room that has ended; the only move is `leave`", key)
    if granted and effect.pick and (effect.who == "sender" or vocabulary.binds_people(app, effect.who)):
        raise written.error("`pick` chooses among bots, not people", key, "pick")
    if granted and effect.pick == "relevance" and not app.descriptions:
        raise written.error("`pick: relevance` needs a `description` for the bots in app.yaml", key, "pick")
    return Norm(
        id=spec.id,
        verdict=verdict,
        who=effect.who,
        event=None if spec.after else spec.event,
        after={norm: frozenset([on] if isinstance(on, str) else on) for norm, on in spec.after.items()},
        when=_conditions(app, written, domains),
        moves=effect.do if granted else (),
        within_ms=milliseconds(effect.within) if granted else 0,
        overrides=frozenset(spec.overrides).union(_the_rest(spec, ids) if spec.overrides_all else ()),
        because=spec.because or f"The norm {spec.id} applies.",
        paper=spec.paper,
        source=written.document.source,
        line=written.document.line("norms", written.index),
        pick=effect.pick if granted else None,
    )


def _the_rest(spec: NormSpec, written: Mapping[str, _Written]) -> list[str]:
    return [id_ for id_, each in written.items() if not each.spec.overrides_all and spec.id not in each.spec.overrides]


def _check_people(app: App, written: _Written, key: str, who: str) -> None:
    if who == "sender" and (key == "oblige" or written.spec.after or written.spec.event != "message"):
        raise written.error("`sender` is for norms that forbid or permit the message itself", key)
    if vocabulary.binds_people(app, who) and key != "oblige":
        raise written.error(f"to {key} people to speak, write `who: sender` with `when: {{from: ROLE}}`", key)


def _conditions(app: App, written: _Written, domains: Mapping[str, Sequence[str]]) -> dict[str, frozenset[str]]:
    conditions = {}
    for fact, given in written.spec.when.items():
        written.require(fact, "a fact", domains, "when", fact)
        groups = vocabulary.groups(app).get(fact, {})
        values: set[str] = set()
        for value in map(vocabulary.as_text, given if isinstance(given, tuple) else (given,)):
            written.require(value, f"a value of {fact}", (*domains[fact], *groups), "when", fact)
            values.update(groups.get(value, (value,)))
        conditions[fact] = frozenset(values)
    return conditions
