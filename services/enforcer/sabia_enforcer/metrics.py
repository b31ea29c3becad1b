"""The enforcer's metrics, counted from what is committed. Labels come from apps' data, never from what people write."""

from collections.abc import Iterable, Sequence
from functools import cache

import structlog
from prometheus_client import Counter, Histogram

from sabia.apps import App
from sabia.norms.vocabulary import CHAIN_LIMIT
from sabia.room.change import Change
from sabia.room.failures import BOT_FAILED
from sabia.room.review import outcome_of
from sabia.runtime.metrics import SECONDS, stage
from sabia.v1.room_pb2 import Absence, Room

log = structlog.get_logger()

COMMITS = Counter("sabia_commits", "Attempts to commit, by outcome.", ["outcome"])
FOREIGN = Counter("sabia_proposals_foreign", "Proposals of another installation that shares this NATS prefix.")
DROPPED = Counter("sabia_proposals_dropped", "Copies of proposals that had expired, or were already in hand.")
UNDERSTAND_SECONDS = stage("understand")
COMMIT_SECONDS = stage("commit")
_COMMITTED = COMMITS.labels("committed")

# Each of these takes label values, and gives their series. The cache is several times quicker than `labels`.
_turn_seconds = cache(
    Histogram("sabia_turn_seconds", "From an answered turn's start to its close.", ["app"], buckets=SECONDS).labels
)
_first_reply_seconds = cache(
    Histogram("sabia_first_reply_seconds", "From a turn's start to its first reply.", ["app"], buckets=SECONDS).labels
)
_messages = cache(Counter("sabia_messages", "People's messages, by what was made of them.", ["app", "outcome"]).labels)
_decisions = cache(Counter("sabia_decisions", "Verdicts on members, by norm.", ["app", "norm", "verdict"]).labels)
_grants = cache(Counter("sabia_grants", "Bots' grants, by how they ended.", ["app", "bot", "outcome"]).labels)
_resent = cache(Counter("sabia_grants_resent", "Grants sent again, after their lease ran out.", ["app", "bot"]).labels)
_unanswered = cache(
    Counter("sabia_unanswered", "Accepted messages that got an apology in place of an answer.", ["app", "cause"]).labels
)

_MESSAGE_OUTCOMES = ("understood", "not_understood", "degraded", "not_for_bots")
_GRANT_OUTCOMES = ("replied", "passed", "timeout", "error", "refused", "removed", "stopped")


def start_at_zero(apps: Iterable[App]) -> None:
    """Prometheus sees no increase in a series that is born at 1, so an alert would miss the first failures."""
    for app in apps:
        _turn_seconds(app.name)
        _first_reply_seconds(app.name)
        _unanswered(app.name, BOT_FAILED)
        _unanswered(app.name, "degraded")
        for outcome in _MESSAGE_OUTCOMES:
            _messages(app.name, outcome)
        for bot in app.bots:
            _resent(app.name, bot)
            for outcome in _GRANT_OUTCOMES:
                _grants(app.name, bot, outcome)


def committed(before: Room, changes: Sequence[Change]) -> None:
    if changes:
        _COMMITTED.inc()
    for change in changes:
        _count(before, change)
        before = change.room


def _count(before: Room, change: Change) -> None:
    app = change.room.app
    reply = None
    for event in change.events:
        kind = event.WhichOneof("kind")
        if kind == "message" and event.message.bot:
            reply = event
        elif kind == "message":
            _messages(app, outcome := outcome_of(event)).inc()
            if outcome == "degraded" and event.why.facts.get("to") == "bots":
                _unanswered(app, outcome).inc()
        elif kind == "notice" and event.notice.intent == BOT_FAILED and event.turn != event.seq:
            _unanswered(app, BOT_FAILED).inc()
        elif kind == "passed":
            _count_absence(change.rules.app, change.room.id, event.passed)
        if event.HasField("why"):
            for decision in event.why.decisions:
                if norm := decision.norm:
                    _decisions(app, norm, decision.verdict).inc()
    # A change spends at most one grant, however many messages it holds.
    if reply is not None:
        _grants(app, reply.message.sender, "replied").inc()
        for turn in before.turns:
            if turn.seq == reply.turn and not turn.answered:
                _first_reply_seconds(app).observe((change.now - turn.opened_at) / 1000)
    for grant in change.grants:
        if grant.attempt:
            _resent(app, grant.bot).inc()
    for turn in change.closed:
        if turn.answered:
            _turn_seconds(app).observe((change.now - turn.opened_at) / 1000)


def _count_absence(app: App, room: str, absence: Absence) -> None:
    """A bot may give any reason for passing, so only the platform's own words become labels."""
    if absence.member in app.bots and absence.reason != CHAIN_LIMIT:
        word = absence.reason.partition(":")[0]
        _grants(app.name, absence.member, word if word in _GRANT_OUTCOMES[1:] else "passed").inc()
        if word == "timeout":
            log.warning("grant_timed_out", app=app.name, bot=absence.member, room=room, norm=absence.cause.norm)
