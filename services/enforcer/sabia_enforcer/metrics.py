"""The enforcer's metrics. Labels come from apps' data, never from what people write."""

from collections.abc import Sequence

from prometheus_client import Counter, Histogram

from sabia.room.change import Change

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

COMMITS = Counter("sabia_commits", "Attempts to commit, by outcome.", ["outcome"])
DROPPED = Counter("sabia_proposals_dropped", "Copies of proposals that had expired, or were already in hand.")
TURN_SECONDS = Histogram("sabia_turn_seconds", "From a turn's first event to its close.", ["app"], buckets=_SECONDS)
_STAGES = Histogram("sabia_stage_seconds", "Time in one stage of a message's path.", ["stage"], buckets=_SECONDS)
UNDERSTAND_SECONDS = _STAGES.labels("understand")
COMMIT_SECONDS = _STAGES.labels("commit")
_COMMITTED = COMMITS.labels("committed")


def committed(changes: Sequence[Change]) -> None:
    _COMMITTED.inc()
    for change in changes:
        for turn in change.closed:
            if turn.answered:
                TURN_SECONDS.labels(change.room.app).observe((change.now - turn.opened_at) / 1000)
