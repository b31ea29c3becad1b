"""Reading the audit log."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel, Field

from sabia.store import audit
from sabia_hub.console.common import operator_router
from sabia_hub.routes.common import Operator, TheHub

router = operator_router()


class Entry(BaseModel):
    id: str
    at: datetime
    operator: str
    name: str
    organisation: str | None = Field(description="The token's, or else the room's.")
    action: str = Field(description="The route's `operationId`, or `stream` for a WebSocket.")
    read: bool = Field(description="False for a call that changes something.")
    target: dict[str, str] = Field(description="The room, app and so on that the call named.")
    status: int


class Entries(BaseModel):
    entries: list[Entry]


@router.get("/audit")
async def read_audit(
    hub: TheHub,
    operator: Operator,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    before: Annotated[str | None, Query(pattern=r"^[1-9]\d{0,14}-\d{1,9}$", description="An entry's `id`.")] = None,
) -> Entries:
    """List what operators have read and changed, the latest first."""
    return Entries(entries=[Entry(**each) for each in await audit.latest(hub.redis, operator.only_in, limit, before)])
