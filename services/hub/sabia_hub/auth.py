"""Who is calling, by their JSON Web Token."""

from __future__ import annotations

import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import jwt

from sabia.common import tokens
from sabia.v1.bus_pb2 import Actor
from sabia_hub.claims import find, organisations, shown_name, values
from sabia_hub.problems import Problem
from sabia_hub.settings import HubSettings
from sabia_hub.signing_keys import ALGORITHMS, SigningKeys

GUESTS = "guests"
"""The organisation of every guest, and of a token that names none."""
_OFF = "none"
_MAX_ID = 256
_TOKENS_KEPT = 8192
# A provider's clock may run a little ahead. Expiry gets no such allowance.
_LEEWAY_SECONDS = 30


def account_of(organisation: str, user_id: str) -> str:
    return f"{len(organisation)}:{organisation}:{user_id}"


def user_id_fault(user_id: str) -> str | None:
    if not 0 < len(user_id) <= _MAX_ID:
        return f"must have 1 to {_MAX_ID} characters"
    # No URL could name such a person, so nobody could remove or erase them.
    return "cannot be `.` or `..`, or have a line break" if user_id in (".", "..") or "\n" in user_id else None


@dataclass(frozen=True)
class Identity:
    actor: Actor
    scopes: frozenset[str]
    expires: float
    confined: bool = False
    """The token names its organisation. An operator's or a bot's that names none spans them all."""

    @property
    def id(self) -> str:
        return self.actor.id

    @property
    def account(self) -> str:
        """What limits are counted by. The same user id in another organisation is another person."""
        return account_of(self.actor.organisation, self.id) + ("\nservice" if self.actor.service else "")

    @property
    def only_in(self) -> str | None:
        return self.actor.organisation if self.confined else None

    def reaches(self, organisation: str) -> bool:
        return self.only_in in (None, organisation)

    def oversees(self, organisation: str) -> bool:
        """Whether they may read that organisation's rooms without being in them."""
        is_its_backend = self.actor.service and self.actor.organisation == organisation
        return is_its_backend or ("operator" in self.scopes and self.reaches(organisation))

    def require_person(self) -> None:
        if self.actor.bot:
            raise Problem(403, "forbidden", "A bot's token works only under /v1/bots.")


class TokenExpired(Problem):
    def __init__(self, cause: str) -> None:
        super().__init__(401, "unauthorized", _refused(cause).detail)


class Authenticator:
    def __init__(self, settings: HubSettings) -> None:
        self._settings = settings
        self.secrets = [each.get_secret_value() for each in (settings.jwt_secret, settings.jwt_previous_secret) if each]
        """The first signs, and each verifies."""
        self.keys = SigningKeys(settings) if settings.jwks_url else None
        self._verified: OrderedDict[str, tuple[Identity, jwt.PyJWK | None]] = OrderedDict()

    async def verify(self, token: str) -> Identity:
        identity, key = self._verified.get(token, (None, None))
        if identity is None or (key and self.keys and self.keys.current(key.key_id) is not key):
            identity, _ = self._verified[token] = await self._verify_anew(token)
            if len(self._verified) > _TOKENS_KEPT:
                self._verified.popitem(last=False)
        if identity.expires <= time.time():
            raise TokenExpired("it has expired")
        return identity

    def new_guest(self, name: str, time_zone: str | None) -> tuple[str, str]:
        """A user id and its token."""
        settings = self._settings
        user_id = f"guest:{secrets.token_hex(12)}"
        claims = {"org": GUESTS, "zoneinfo": time_zone, "iss": settings.jwt_issuer, "aud": settings.jwt_audience}
        return user_id, tokens.sign(self.secrets[0], user_id, name, settings.guest_days * 86_400, **claims)

    async def _verify_anew(self, token: str) -> tuple[Identity, jwt.PyJWK | None]:
        try:
            header = jwt.get_unverified_header(token)
            if header.get("alg") == tokens.ALGORITHM:
                return self._identity(self._decode_with_secrets(token), ours=True), None
            if not self.keys or header.get("alg") not in ALGORITHMS:
                raise _refused("its algorithm is not accepted here")
            key = await self.keys.find(header.get("kid"))
            if key is None:
                raise _refused("its key is not one of the identity provider's")
            return self._identity(self._decode_providers(token, key.key, header["alg"]), ours=False), key
        except jwt.ExpiredSignatureError as error:
            raise TokenExpired(str(error)) from None
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise _refused(str(error) if isinstance(error, jwt.PyJWTError) else "it is malformed") from None

    def _decode_with_secrets(self, token: str) -> dict[str, Any]:
        try:
            return self._decode(token, self.secrets[0], tokens.ALGORITHM)
        except jwt.InvalidSignatureError:
            return self._decode(token, self.secrets[-1], tokens.ALGORITHM)

    def _decode_providers(self, token: str, key: Any, algorithm: str) -> dict[str, Any]:
        try:
            return self._decode(token, key, algorithm)
        except jwt.MissingRequiredClaimError as missing:
            if missing.claim != "aud":
                raise
            # Cognito's access tokens name their client in place of an audience.
            claims = self._decode(token, key, algorithm, verify_aud=False)
            if (claims.get("token_use"), claims.get("client_id")) != ("access", self._settings.jwt_audience):
                raise
            return claims

    def _decode(self, token: str, key: Any, algorithm: str, *, verify_aud: bool = True) -> dict[str, Any]:
        return jwt.decode(
            token,
            key,
            [algorithm],
            options={"require": ["sub", "exp"], "verify_aud": verify_aud},
            audience=self._settings.jwt_audience,
            issuer=self._settings.jwt_issuer,
            leeway=_LEEWAY_SECONDS,
        )

    def _identity(self, claims: dict[str, Any], *, ours: bool) -> Identity:
        if fault := user_id_fault(claims["sub"]):
            raise _refused(f"its subject {fault}")
        organisation = claims.get("org") if ours else self._providers_organisation(claims)
        bot_claim = "bot_of" if ours else self._settings.jwt_bot_claim
        bot = bot_claim != _OFF and bot_claim in claims
        actor = Actor(
            id=claims["sub"],
            name=shown_name(claims, ours=ours)[:_MAX_ID],
            organisation=str(organisation or (GUESTS if ours else claims["iss"]))[:_MAX_ID],
            time_zone=self._time_zone(claims.get("zoneinfo")),
            bot=bot,
            app=str(claims[bot_claim]) if bot else "",
        )
        scopes = values(claims, "scope") if ours else self._providers_scopes(claims)
        actor.service = "service" in scopes and not bot
        return Identity(actor, scopes, float(claims["exp"]), confined=bool(organisation))

    def _providers_organisation(self, claims: dict[str, Any]) -> str | None:
        claim = self._settings.jwt_org_claim
        named = organisations(find(claims, claim))
        if len(named) > 1:
            raise _refused(f"its claim `{claim}` names several organisations, which is ambiguous. Sign in to one")
        if not named and self._settings.jwt_org_required:
            raise _refused(f"its claim `{claim}` names no organisation")
        return next(iter(named), None)

    def _providers_scopes(self, claims: dict[str, Any]) -> frozenset[str]:
        """Only what the settings grant. A provider's own scopes mean nothing here, since a client may ask for any."""
        settings = self._settings
        held = values(claims, settings.jwt_operator_claim) if settings.jwt_operator_claim != _OFF else frozenset()
        needed = {"operator": settings.jwt_operator_value, "service": settings.jwt_service_value}
        return frozenset(scope for scope, value in needed.items() if value in held)

    def _time_zone(self, claimed: Any) -> str:
        try:
            return ZoneInfo(claimed).key
        except (ZoneInfoNotFoundError, ValueError, TypeError, OSError):
            return self._settings.time_zone.key


def _refused(cause: str) -> Problem:
    return Problem(401, "unauthorized", f"The token is not valid: {cause[:1].lower()}{cause[1:]}.")
