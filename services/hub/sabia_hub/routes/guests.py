"""Tokens for anyone, where the operator allows it."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from sabia.room.refusals import Code
from sabia.room.roster import MAX_NAME, clean_name
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Text, TheHub

router = APIRouter(tags=["People"])


class NewGuest(BaseModel):
    name: Text = Field(max_length=MAX_NAME, examples=["Ana"])
    time_zone: Text | None = Field(default=None, max_length=64, examples=["America/Sao_Paulo"])


class Guest(BaseModel):
    token: str
    user_id: str


@router.post("/v1/guests")
async def create_guest(guest: NewGuest, hub: TheHub, request: Request) -> Guest:
    """Get a token with nothing but a name."""
    if not hub.settings.guests:
        raise Problem(403, Code.FORBIDDEN, "Guest access is off. Use a token from your identity provider.")
    await hub.count_request(f"address {request.client.host if request.client else ''}")
    name = clean_name(guest.name)
    if not name:
        raise Problem(422, Code.INVALID, "name: it is blank.")
    user_id, token = hub.auth.new_guest(name, guest.time_zone)
    return Guest(token=token, user_id=user_id)
