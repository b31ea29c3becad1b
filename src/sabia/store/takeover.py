"""Ties a Redis to its database, once no replica is left that would overlook the database."""

from __future__ import annotations

from sabia.common.clock import now_ms
from sabia.errors import SabiaError
from sabia.store import keys
from sabia.store.connection import NAME, Redis
from sabia.store.rooms import database_of

# The first release does not name its connections. One that last ran any of these commands is some other tool's.
_TOOLS = {
    "NULL",
    "info",
    "dbsize",
    "keys",
    "scan",
    "memory",
    "client",
    "config",
    "slowlog",
    "latency",
    "cluster",
    "role",
}
_TOOLS |= {"command", "exists", "type", "monitor", "hello", "auth"}
_PROBE_SECONDS = 2
_PAGE = 1000


async def unready_replicas(redis: Redis) -> list[str]:
    """The addresses of the connections that seem to be an earlier release's, or those of a replica with no database."""
    own = dict(_fields((await redis.call("CLIENT", "INFO")).decode()))
    clients = [dict(_fields(line)) for line in (await redis.call("CLIENT", "LIST")).decode().splitlines()]
    return [
        client["addr"]
        for client in clients
        if client["db"] == own["db"]
        and client["id"] != own["id"]
        and (client["name"] == NAME or (not client["name"] and _is_a_service(client)))
    ]


async def require_own_database(redis: Redis) -> bool:
    """Whether this Redis has been tied to a database. Raises if that is another than the one that is set."""
    if (tied := await redis.call("GET", keys.DATABASE_KEY)) is None:
        return False
    if tied.decode() != await database_of(redis).read(lambda sql, link: sql.identity(link)):
        raise SabiaError("This Redis keeps its history in another database than the one in SABIA_DATABASE_URL.")
    return True


async def take_over(redis: Redis) -> None:
    """From here on, the first release refuses this Redis. Rooms that it wrote are listed for the archiver."""
    identity = await database_of(redis).read(lambda sql, link: sql.identity(link))
    # A full Redis refuses any write, so nothing is written that is there already.
    if await redis.call("GET", keys.FORMAT_KEY) != b"%d" % keys.ARCHIVED_FORMAT:
        await redis.call("SET", keys.FORMAT_KEY, keys.ARCHIVED_FORMAT)
    if not await require_own_database(redis):
        await redis.call("SET", keys.DATABASE_KEY, identity, "NX")
        await require_own_database(redis)
    if not await redis.call("EXISTS", keys.LISTED_KEY):
        for number in range(keys.PARTITIONS):
            await _list_rooms(redis, number)
        await redis.call("SET", keys.LISTED_KEY, 1)


async def _list_rooms(redis: Redis, number: int) -> None:
    cursor = None
    while cursor != b"0":
        cursor, pairs = await redis.call("ZSCAN", keys.rooms(number), cursor or 0, "COUNT", _PAGE)
        if pairs:
            await redis.call("ZADD", keys.archive(number), "NX", *(e for room in pairs[::2] for e in (now_ms(), room)))


def _fields(line: str) -> list[tuple[str, str]]:
    return [(name, value) for name, _, value in (each.partition("=") for each in line.split())]


def _is_a_service(client: dict[str, str]) -> bool:
    is_plain = not set(client["flags"]) & set("SMPO")
    return is_plain and int(client["age"]) >= _PROBE_SECONDS and client["cmd"].partition("|")[0] not in _TOOLS
