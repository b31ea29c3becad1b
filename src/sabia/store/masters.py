"""Follows the masters of a replicated Redis, as its sentinels or its cluster's nodes name them."""

from __future__ import annotations

import asyncio
import binascii
import contextlib
import ssl
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import structlog
from redis.asyncio.connection import SSLConnection
from redis.exceptions import ResponseError

from sabia.errors import Unavailable
from sabia.store.address import Address, Node
from sabia.store.link import Command, Link, first_key, hash_tag

log = structlog.get_logger()

_SLOTS = 16384
_EVERY_SECONDS = 0.5
_ASK_SECONDS = 0.5


class Shard(NamedTuple):
    first_slot: int
    last_slot: int
    master: Node


class _CertifiedAs(SSLConnection):
    """Nodes name each other by IP address, and a certificate may hold only the DNS name that the URL gives."""

    def __init__(self, *, certified_as: str, **options: Any) -> None:
        super().__init__(**options)
        self._certified_as, self._name = certified_as, self.host

    def _connection_arguments(self) -> Mapping[str, Any]:
        return {**super()._connection_arguments(), "server_hostname": self._name}

    async def _connect(self) -> None:
        try:
            await super()._connect()  # type: ignore[no-untyped-call]
        except ssl.SSLCertVerificationError:
            self._name = self._certified_as if self._name == self.host else self.host
            await super()._connect()  # type: ignore[no-untyped-call]


def _options_for(master: Node, address: Address) -> dict[str, Any]:
    options = address.options | master._asdict()
    if options.get("connection_class") is SSLConnection:
        options |= {"connection_class": _CertifiedAs, "certified_as": address.nodes[0].host}
    return options


class Masters:
    """Routes each command to the master of its key. Under Sentinel, one master has every slot."""

    def __init__(self, address: Address) -> None:
        self._address = address
        options = address.sentinel_options if address.kind == "sentinel" else address.options
        self._guides = [(node, Link(options | node._asdict())) for node in address.nodes]
        self._links: dict[Node, Link] = {}
        self._shards: Sequence[Shard] = ()
        self._follower: asyncio.Task[None] | None = None
        self._asked = asyncio.Event()
        self._fault = ""

    @property
    def healthy(self) -> bool:
        """One master is enough: the rooms of the others wait, and the rest go on."""
        return any(link.healthy for link in self._links.values())

    def answers_within(self, seconds: float) -> bool:
        return any(link.answers_within(seconds) for link in self._links.values())

    def all_answer_within(self, seconds: float) -> bool:
        return bool(self._links) and all(link.answers_within(seconds) for link in self._links.values())

    def call(self, command: Command) -> asyncio.Future[Any]:
        if link := self._link(command):
            return link.call(command)
        return asyncio.ensure_future(self._call_once_known(command))

    async def links(self) -> list[Link]:
        """One for each master."""
        await self.call(("PING",))
        return list(self._links.values())

    async def close(self) -> None:
        if self._follower:
            self._follower.cancel()
        for link in (*self._links.values(), *(guide for _, guide in self._guides)):
            await link.close()

    def _link(self, command: Command) -> Link | None:
        slot = binascii.crc_hqx(hash_tag(first_key(command) or "").encode(), 0) % _SLOTS
        for first, last, master in self._shards:
            if first <= slot <= last:
                return self._links[master]
        return None

    async def _call_once_known(self, command: Command) -> Any:
        if self._follower is None:
            self._follower = asyncio.create_task(self._follow())
        await self._asked.wait()
        if link := self._link(command):
            return await link.call(command)
        raise Unavailable(f"No master of Redis is known: {self._fault or 'the slot of this key is not served'}")

    async def _follow(self) -> None:
        while True:
            for _ in range(len(self._guides)):
                try:
                    async with asyncio.timeout(_ASK_SECONDS):
                        shards = await self._ask(*self._guides[0])
                except (Unavailable, ResponseError, TimeoutError) as error:
                    self._note(str(error) or "no answer in time")
                    self._guides.append(self._guides.pop(0))
                else:
                    await self._adopt(shards)
                    break
            # A guide that is cut off from its peers goes on naming the old master, so another is asked next.
            if not all(link.healthy for link in self._links.values()):
                self._guides.append(self._guides.pop(0))
            self._asked.set()
            await asyncio.sleep(_EVERY_SECONDS)

    async def _ask(self, node: Node, guide: Link) -> list[Shard]:
        if self._address.kind == "sentinel":
            named = await guide.call(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._address.master))
            if not named:
                raise Unavailable(f"the sentinels know no master named {self._address.master!r}")
            return [Shard(0, _SLOTS - 1, Node(named[0].decode(), int(named[1])))]
        # A node that does not know its own address gives none.
        return [
            Shard(first, last, Node(master[0].decode() if master[0] else node.host, master[1]))
            for first, last, master, *_ in await guide.call(("CLUSTER", "SLOTS"))
        ]

    async def _adopt(self, shards: Sequence[Shard]) -> None:
        former, address = self._links, self._address
        self._links = {
            master: former.pop(master) if master in former else Link(_options_for(master, address), address.wait)
            for master in {shard.master for shard in shards}
        }
        self._shards, self._fault = shards, ""
        for node, link in former.items():
            log.info("redis_master_replaced", host=node.host, port=node.port)
            with contextlib.suppress(TimeoutError, OSError):
                await link.close()

    def _note(self, fault: str) -> None:
        if fault != self._fault and not self._shards:
            log.warning("redis_master_unknown", error=fault)
        self._fault = fault
