"""What SABIA_REDIS_URL says: the kind of deployment, where it is, and how to connect."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import parse_url

from sabia.errors import SabiaError

_SCHEMES = "redis://, redis+sentinel:// or redis+cluster://, with rediss for TLS"


class Node(NamedTuple):
    host: str
    port: int


@dataclass(frozen=True)
class Address:
    kind: str
    """`sentinel`, `cluster`, or empty for one server."""
    nodes: list[Node]
    master: str
    """The name that the sentinels know the master by."""
    wait: int
    """Replicas that must hold a write before anybody learns of it."""
    options: dict[str, Any] = field(repr=False)
    sentinel_options: dict[str, Any] = field(repr=False)


def parse_address(url: str) -> Address:
    try:
        return _parse(url)
    except ValueError:
        # The parser's own words may quote the password.
        raise SabiaError(f"SABIA_REDIS_URL is not valid. It must be {_SCHEMES}, then host:port.") from None


def _parse(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    transport, _, kind = scheme.partition("+")
    if kind not in ("", "sentinel", "cluster"):
        raise ValueError
    if not kind:
        options: dict[str, Any] = dict(parse_url(url))
        return Address("", [], "", _wait(options, 0), options, {})

    authority, path, query = _split(rest)
    credentials, at, hosts = authority.rpartition("@")
    nodes = [_node(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(",")]
    master, _, database = path.partition("/") if kind == "sentinel" else ("", "", path)
    if kind == "sentinel" and not master:
        raise SabiaError("SABIA_REDIS_URL must name the master, as in redis+sentinel://host:26379/mymaster.")
    options = dict(parse_url(f"{transport}://{credentials}{at}host/{database}?{query}"))
    del options["host"]
    wait = _wait(options, 1)
    own = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    return Address(kind, nodes, unquote(master), wait, options, options | own | {"db": 0})


def _split(rest: str) -> tuple[str, str, str]:
    location, _, query = rest.partition("?")
    authority, _, path = location.partition("/")
    return authority, path, query


def _node(text: str, default_port: int) -> Node:
    parts = urlsplit(f"//{text.strip()}")
    if not parts.hostname:
        raise ValueError
    return Node(parts.hostname, parts.port or default_port)


def _wait(options: dict[str, Any], default: int) -> int:
    wait = str(options.pop("wait", default))
    if not wait.isdecimal():
        raise SabiaError("SABIA_REDIS_URL: wait must be a number of replicas, such as wait=1.")
    return int(wait)
