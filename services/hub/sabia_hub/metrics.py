"""The hub's metrics. No label holds a path, a room or a person."""

from functools import cache

from prometheus_client import Counter

from sabia.runtime.metrics import stage

_SENDS = Counter(
    "sabia_sends",
    "People's attempts to say something: accepted, refused (the sender's doing) or failed (the service's).",
    ["outcome"],
)
ACCEPTED, REFUSED, FAILED = (_SENDS.labels(outcome) for outcome in ("accepted", "refused", "failed"))
ACCEPT_SECONDS = stage("accept")

_REFUSALS = Counter("sabia_refusals", "Problems told to clients, over HTTP or a WebSocket.", ["status", "code"])
refusals = cache(_REFUSALS.labels)
