"""Who is calling, by their JSON Web Token."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import jwt

from sabia import tokens
from sabia.v1.bus_pb2 import Actor
from sabia_hub.problems import Problem
from sabia_hub.settings import HubSettings

GUESTS = "guests"
"""The organisation of every guest."""
_MAX_ID = 256


@dataclass(frozen=True)
class Identity:
    actor: Actor
    scopes: frozenset[str]
    expires: float

    @property
    def id(self) -> str:
        return self.actor.id

    def require_person(self) -> None:
        if self.actor.bot:
            raise Problem(403, "forbidden", "A bot's token works only under /v1/bots.")


class Authenticator:
    def __init__(self, settings: HubSettings) -> None:
        self._settings = settings
        self._secret = settings.jwt_secret.get_secret_value()
        self._decode = lru_cache(maxsize=8192)(self._decode_anew)

    async def verify(self, token: str) -> Identity:
        identity = self._decode(token)
        if identity.expires <= time.time():
            raise _refused("it has expired")
        return identity

    def new_guest(self, name: str, time_zone: str | None) -> tuple[str, str]:
        """A user id and its token."""
        user_id = f"guest:{secrets.token_hex(12)}"
        seconds = self._settings.guest_days * 86_400
        return user_id, tokens.sign(self._secret, user_id, name, seconds, org=GUESTS, zoneinfo=time_zone)

    def _decode_anew(self, token: str) -> Identity:
        try:
            claims = jwt.decode(token, self._secret, [tokens.ALGORITHM], options={"require": ["sub", "exp"]})
        except (jwt.PyJWTError, UnicodeError) as error:
            raise _refused(str(error)) from None
        if not 0 < len(claims["sub"]) <= _MAX_ID:
            raise _refused(f"its subject must have 1 to {_MAX_ID} characters")
        actor = Actor(
            id=claims["sub"],
            name=str(claims.get("name") or claims["sub"])[:_MAX_ID],
            organisation=str(claims.get("org", GUESTS))[:_MAX_ID],
            time_zone=self._time_zone(claims.get("zoneinfo")),
            bot="bot_of" in claims,
            app=str(claims.get("bot_of", "")),
        )
        return Identity(actor, frozenset(str(claims.get("scope", "")).split()), float(claims["exp"]))

    def _time_zone(self, claimed: Any) -> str:
        try:
            return ZoneInfo(claimed).key
        except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
            return self._settings.time_zone.key


def _refused(cause: str) -> Problem:
    return Problem(401, "unauthorized", f"The token is not valid: {cause[:1].lower()}{cause[1:]}.")
