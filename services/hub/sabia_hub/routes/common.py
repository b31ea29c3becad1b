"""What a route can ask for: the hub, and the caller."""

from __future__ import annotations

from typing import Annotated, Any

import orjson
from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer
from pydantic import AfterValidator

from sabia.room.refusals import needs_service, service_is_no_member
from sabia_hub.audit import CALLER
from sabia_hub.auth import Identity
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


class _Authenticated(HTTPBearer):
    """Documents the bearer scheme, and gives the verified caller."""

    def __init__(self, *, bots_too: bool) -> None:
        super().__init__(scheme_name="token", bearerFormat="JWT")
        self._bots_too = bots_too

    async def __call__(self, request: HTTPConnection) -> Any:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Problem(401, "unauthorized", "Send a token, as `Authorization: Bearer TOKEN`.")
        hub: Hub = request.app.state.hub
        who = await hub.auth.verify(token.strip())
        await hub.count_request(who.account, service=who.actor.service)
        request.scope[CALLER] = who
        if not self._bots_too:
            who.require_person()
        return who


TheHub = Annotated[Hub, Depends(_hub)]
Caller = Annotated[Identity, Depends(_Authenticated(bots_too=False))]
AnyCaller = Annotated[Identity, Depends(_Authenticated(bots_too=True))]


async def _operator(who: Caller) -> Identity:
    if "operator" not in who.scopes:
        raise Problem(403, "forbidden", "This needs a token with the scope `operator`.")
    return who


Operator = Annotated[Identity, Depends(_operator)]


async def _service(who: Caller) -> Identity:
    if not who.actor.service:
        raise Problem.of(needs_service())
    return who


async def _person(who: Caller) -> Identity:
    if who.actor.service:
        raise Problem.of(service_is_no_member())
    return who


Backend = Annotated[Identity, Depends(_service)]
Person = Annotated[Identity, Depends(_person)]


def _encodable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("it has half of a surrogate pair, which is not a character") from None
    return text


Text = Annotated[str, AfterValidator(_encodable)]


def encoded(document: dict[str, Any] | None, limit: int) -> str:
    """An object from a request, as it is stored. It raises a `ValueError`, for pydantic to report."""
    try:
        text = orjson.dumps(document) if document else b""
    except orjson.JSONEncodeError as error:
        raise ValueError(f"it cannot be kept as JSON: {error}") from None
    if len(text) > limit:
        raise ValueError(f"it is larger than the limit of {limit:,} bytes")
    return text.decode()


def json_object(limit: int) -> AfterValidator:
    def check(document: dict[str, Any] | None) -> dict[str, Any] | None:
        encoded(document, limit)
        return document

    return AfterValidator(check)


def json_response(body: dict[str, Any], status: int = 200) -> Response:
    """Skips the validation of a body that the hub has just built."""
    return Response(orjson.dumps(body), status, media_type="application/json")
