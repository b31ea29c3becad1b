"""An app's figures, from the counts that the enforcers keep."""

from __future__ import annotations

from collections import Counter
from datetime import datetime
from typing import Annotated, Literal

from fastapi import Query
from pydantic import BaseModel, Field

from sabia.apps import App
from sabia.common.clock import as_datetime, now_ms
from sabia.store.activity import DAY, HOUR, MOST_DAYS, read_counts
from sabia_hub.auth import Identity
from sabia_hub.console.common import TheApp, operator_router
from sabia_hub.hub import Hub
from sabia_hub.routes.common import Operator, TheHub

router = operator_router()

Days = Annotated[int, Query(ge=1, le=MOST_DAYS, description="One day is given by the hour, and more by the UTC day.")]
_TOP = 10
_FAILING = 0.1
_OUTCOMES = ("understood", "not_understood", "degraded", "unrated", "not_for_bots")
_FAILURES = ("timeout", "error", "refused")
_KINDS = ("prompt", "completion")


class Period(BaseModel):
    start: datetime
    messages: dict[str, int] = Field(description="People's. `unrated` are those to the bots of an app with no intents.")
    tokens: dict[str, int]


class BotHealth(BaseModel):
    id: str
    state: Literal["idle", "healthy", "failing"] = Field(description="By its grants in this hour and the last.")
    grants: dict[str, int] = Field(description="By how they ended.")
    mean_ms: int | None = Field(description="From the start of a turn to the bot's reply.")
    tokens: dict[str, int]


class Overview(BaseModel):
    periods: list[Period]
    understood: float | None = Field(description="The share of the messages to the bots.")
    intents: dict[str, int] = Field(description=f"The top {_TOP}.")
    bots: list[BotHealth]


async def periods(hub: Hub, app: App, operator: Identity, days: int) -> dict[int, Counter[str]]:
    """The counts by the start of each hour or day, up to the present one."""
    step, count = (HOUR, 24) if days == 1 else (DAY, days)
    starts = [(now_ms() // step - back) * step for back in reversed(range(count))]
    return dict(zip(starts, await read_counts(hub.redis, app.name, operator.only_in, step, starts), strict=True))


@router.get("/overview")
async def read_overview(app: TheApp, hub: TheHub, operator: Operator, days: Days = 1) -> Overview:
    """Get an app's messages, top intents, bots' health and use of language models."""
    counted = await periods(hub, app, operator, days)
    hours = counted if days == 1 else await periods(hub, app, operator, 1)
    total, lately = sum(counted.values(), Counter[str]()), sum([*hours.values()][-2:], Counter[str]())
    intents = Counter({name.removeprefix("intent "): n for name, n in total.items() if name.startswith("intent ")})
    rated = sum(total[f"message {outcome}"] for outcome in _OUTCOMES[:3])
    return Overview(
        periods=[
            Period(
                start=as_datetime(start),
                messages={outcome: counts[f"message {outcome}"] for outcome in _OUTCOMES},
                tokens={kind: sum(counts[f"tokens {bot} {kind}"] for bot in app.bots) for kind in _KINDS},
            )
            for start, counts in counted.items()
        ],
        understood=total["message understood"] / rated if rated else None,
        intents=dict(intents.most_common(_TOP)),
        bots=[_health(bot, total, lately) for bot in app.bots],
    )


def _health(bot: str, total: Counter[str], lately: Counter[str]) -> BotHealth:
    endings = ("replied", "passed", *_FAILURES)
    given, failed = (sum(lately[f"bot {bot} {each}"] for each in some) for some in (endings, _FAILURES))
    replies = total[f"bot {bot} replied"]
    return BotHealth(
        id=bot,
        state="idle" if not given else "failing" if failed >= _FAILING * given else "healthy",
        grants={ending: total[f"bot {bot} {ending}"] for ending in endings},
        mean_ms=round(total[f"ms {bot}"] / replies) if replies else None,
        tokens={kind: total[f"tokens {bot} {kind}"] for kind in _KINDS},
    )
