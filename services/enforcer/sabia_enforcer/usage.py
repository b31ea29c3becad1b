"""Counts the tokens that bots report: as a metric, and in Redis against an organisation's budget."""

from __future__ import annotations

import contextlib

from prometheus_client import Counter

from sabia.apps import App
from sabia.apps.manifest import milliseconds
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.store import Redis, keys
from sabia.v1.bus_pb2 import Reply
from sabia_enforcer.tally import TALLY

_TOKENS = Counter("sabia_model_tokens", "Tokens of language models, as bots report them.", ["app", "bot", "kind"])


async def organisation_tokens(redis: Redis, app: App, organisation: str) -> int:
    key = _key(app, organisation)
    return int(await redis.call("GET", key) or 0) if key else 0


async def count(redis: Redis, app: App, organisation: str, bot: str, reply: Reply) -> None:
    """Call this once the reply is committed. A crash just before it loses that reply's count, and nothing else."""
    _TOKENS.labels(app.name, bot, "prompt").inc(reply.prompt_tokens)
    _TOKENS.labels(app.name, bot, "completion").inc(reply.completion_tokens)
    TALLY.used(app, organisation, bot, reply)
    if (key := _key(app, organisation)) and app.manifest.budgets:
        with contextlib.suppress(Unavailable):
            await redis.call("SET", key, 0, "NX", "PX", milliseconds(app.manifest.budgets.per))
            await redis.call("INCRBY", key, reply.prompt_tokens + reply.completion_tokens)


def _key(app: App, organisation: str) -> str | None:
    budgets = app.manifest.budgets
    return keys.tokens(app.name, organisation, budgets.period(now_ms())) if budgets and budgets.organisation else None
