"""The closed vocabulary of an app's norms: its facts with their values, and its selectors."""

from __future__ import annotations

from collections.abc import Mapping

from sabia.apps import App
from sabia.norms.schema import FactSpec, Value

BOOLEAN = ("false", "true")
ACTS = ("other", "question", "request", "inform", "greet", "thank", "bye", "cancel")
COURTESY = frozenset({"greet", "thank", "bye"})
# Why a message counts as meant for the bots; `sabia.room.addressing` has the rules.
CUES = ("none", "mention", "alone", "answer", "follow_up", "request", "courtesy")

BOT_SELECTORS = ("bots", "host", "mentioned", "topic_expert", "addressee")
PEOPLE_SELECTORS = ("sender", "mentioned_people")
RESERVED = frozenset({*BOT_SELECTORS, *PEOPLE_SELECTORS, "person", "bot", "system", "nobody", "everyone"})

# The enforcer makes these moves itself, with no grant.
JOIN, LEAVE = "join", "leave"
# A reply may bring bots in, or send notices, only under these moves.
INVITE, NOTIFY = "invite", "notify"

UNSURE = "unsure"
"""An app may have a fact of its own by this name, which then takes its place."""

HANDOFF_FACTS = {"handoff": ("none", "waiting", "overdue", "claimed"), "button": ("none", "open", "reserved")}
"""Only an app with a `handoff` has these. A press is of a `reserved` button if only some roles may press that."""

BUDGET_FACTS = {"budget": ("within", "room_spent", "organisation_spent")}
"""Only an app with `budgets` has this."""

DISTRESS = "distress"
"""The event, and the intent, of a statement of self-harm that is addressed to a bot."""

CHAIN_LIMIT = "max_bot_chain"
"""Stands in for a norm's id where the limit on bots' talk overruled the norm."""


def as_text(value: Value) -> str:
    return BOOLEAN[value] if isinstance(value, bool) else value


def domains(app: App, own: Mapping[str, FactSpec]) -> dict[str, tuple[str, ...]]:
    """Every fact and its values. The first value is the one that holds when the fact does not apply."""
    roles = app.manifest.roles
    acts = (*ACTS, *app.manifest.acts, *(intent.act for intent in app.intents.values()))
    built_in = {
        "from": ("system", *roles.people, *roles.bots),
        "to": ("room", "bots", "person"),
        "cue": CUES,
        "act": tuple(dict.fromkeys(acts)),
        "intent": tuple(dict.fromkeys(("other", *app.intents))),
        "mentions": ("nobody", "everyone", "person", *roles.bots),
        "topic_expert": ("none", "absent", "present"),
        "slots": ("complete", "missing"),
        "bare": BOOLEAN,
        "understood": BOOLEAN,
        UNSURE: BOOLEAN,
        "degraded": BOOLEAN,
        "people": ("one", "several"),
        "floor": ("nobody", "sender", "other"),
    }
    added = {name: tuple(map(as_text, fact.values)) or ("absent", "present") for name, fact in own.items()}
    built_in |= HANDOFF_FACTS if app.manifest.handoff else {}
    return built_in | (BUDGET_FACTS if app.manifest.budgets else {}) | added


def groups(app: App) -> dict[str, dict[str, tuple[str, ...]]]:
    """Words that stand for several values of a fact."""
    roles = app.manifest.roles
    return {"from": {"person": roles.people, "bot": roles.bots}, "mentions": {"bot": roles.bots}}


def selectors(app: App) -> tuple[str, ...]:
    roles = app.manifest.roles
    return tuple(dict.fromkeys((*BOT_SELECTORS, *roles.bots, *app.bots, *PEOPLE_SELECTORS, *roles.people)))


def binds_people(app: App, who: str) -> bool:
    """True for selectors of people who are to speak next; `sender` judges the message itself."""
    return who == "mentioned_people" or who in app.manifest.roles.people
