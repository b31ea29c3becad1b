"""Which other sites' pages may call the hub, over HTTP and WebSocket alike."""

from __future__ import annotations

import re

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from sabia.errors import SabiaError
from sabia_hub.problems import Problem

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*://)(\*\.)?([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d+|:\*)?")
_DEFAULT_PORTS = {("http://", ":80"), ("https://", ":443")}
_PUBLIC_FILES = "/web/"
_PREFLIGHT_SECONDS = 7200


def origin_pattern(setting: str) -> re.Pattern[str]:
    """Matches, in full, the origins that a comma-separated list allows."""
    entries = setting.lower().replace(",", " ").split()
    return re.compile("|".join(_entry_pattern(entry.rstrip("/")) for entry in entries if entry != "none") or "(?!)")


def _entry_pattern(entry: str) -> str:
    if entry in ("*", "null"):
        return ".+" if entry == "*" else entry
    found = _ORIGIN.fullmatch(entry)
    if not found:
        raise SabiaError(
            f"SABIA_ORIGINS: {entry!r} is not an origin, such as https://example.com, https://*.example.com "
            "or http://localhost:*"
        )
    scheme, any_subdomain, host, port = found.groups("")
    if (scheme, port) in _DEFAULT_PORTS:
        port = ""
    subdomains = r"(?:[a-z0-9_-]+\.)+" if any_subdomain else ""
    return re.escape(scheme) + subdomains + re.escape(host) + (r"(?::\d+)?" if port == ":*" else port)


class Origins:
    """The hub's own pages always pass, and so does a client that is not a browser, which names no origin."""

    def __init__(self, app: ASGIApp, allowed: re.Pattern[str]) -> None:
        self._app = app
        self._allowed = allowed
        self._with_cors = CORSMiddleware(
            app,
            allow_origin_regex=allowed.pattern,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
            max_age=_PREFLIGHT_SECONDS,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        origin = _foreign_origin(Headers(scope=scope))
        if origin is None or scope["path"].startswith(_PUBLIC_FILES):
            await self._app(scope, receive, send)
        elif self._allowed.fullmatch(origin):
            await self._with_cors(scope, receive, send)
        elif scope["type"] == "websocket":
            # Closing before the handshake answers it with 403.
            await send({"type": "websocket.close"})
        else:
            detail = f"Pages from {origin[:200]} may not call this hub. Its operator can add them to SABIA_ORIGINS."
            await Problem(403, "origin", detail).response()(scope, receive, send)


def _foreign_origin(headers: Headers) -> str | None:
    """A proxy may have replaced Host. A page on another site can set none of these headers."""
    if (origin := headers.get("origin")) is None:
        return None
    hosts = (headers.get("host"), headers.get("x-forwarded-host"))
    return None if origin.partition("://")[2] in hosts or headers.get("sec-fetch-site") == "same-origin" else origin
