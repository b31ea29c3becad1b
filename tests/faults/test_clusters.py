"""The store on replicated Redis, and the queues on a NATS cluster."""

import asyncio
import os
import signal
from contextlib import aclosing, suppress
from functools import partial

import pytest

from sabia.bus import Bus, Puller, Queue
from sabia.errors import SabiaError, Unavailable
from sabia.store import Redis, keys
from sabia.store.address import Node, parse_address
from sabia.store.timers import claim_due
from tests.support import eventually
from tools.faults.rig import wait_for


class Store(Redis):
    aclose = Redis.close

    async def insist(self, *command):
        async def answered():
            with suppress(Unavailable):
                return [await self.call(*command)]

        return (await eventually(answered))[0]


def stop(supervisor, name, how=signal.SIGKILL):
    process = supervisor.process(name)
    process.kept_down = True
    os.kill(process.pid, how)


@pytest.mark.parametrize("layout", ["sentinel", "cluster"])
async def test_acknowledged_writes_outlive_their_master(servers, supervisor, layout):
    names = [keys.log(f"room{number}") for number in range(60)]
    async with aclosing(Store(getattr(servers, f"start_{layout}")())) as store:
        await asyncio.gather(*(store.insist("SET", name, name) for name in names))
        assert await store.keys_like("*room*") == sorted(names)
        stop(supervisor, servers.masters()[0])
        assert await asyncio.gather(*(store.insist("GET", name) for name in names)) == [n.encode() for n in names]
        assert await claim_due(store, 1) == ([], [], True)


async def test_a_write_that_no_replica_holds_is_neither_acknowledged_nor_read(servers, supervisor):
    master = servers.start_redis()
    servers.start_redis(f"replicaof 127.0.0.1 {servers.redis['redis.1']}")
    async with aclosing(Store(f"{master}?wait=1")) as writer, aclosing(Store(f"{master}?wait=1")) as reader:
        await writer.insist("SET", "key", "old")
        assert await reader.insist("GET", "key") == b"old"
        stop(supervisor, "redis.2", signal.SIGSTOP)
        for attempt in (partial(writer.call, "SET", "key", "new"), partial(reader.call, "GET", "key")):
            with pytest.raises(Unavailable, match="0 replicas answered"):
                await attempt()
        stop(supervisor, "redis.2", signal.SIGCONT)
        assert await reader.insist("GET", "key") == b"new"


async def test_a_queue_works_whichever_node_of_three_is_down(servers, supervisor):
    bus, received = Bus(servers.start_nats(3)), set()

    async def handle(payload):
        received.add(payload)

    async def arrives(payload):
        await bus.publish("jobs", payload)
        return payload in received

    await bus.open(asyncio.Event())
    pulling = asyncio.create_task(Puller(bus, Queue("jobs"), handle, 8).run())
    await eventually(partial(arrives, b"first"))
    for name in servers.nats:
        process = supervisor.process(name)
        stop(supervisor, name)
        await wait_for(lambda process=process: process.pid is None, "its end")
        await eventually(partial(arrives, name.encode()))
        process.kept_down = False
        await wait_for(process.spec.ready, "its return")
    pulling.cancel()
    await bus.close()
    assert len(received) == 4


def test_an_address_names_sentinels_credentials_and_tls():
    address = parse_address(
        "rediss+sentinel://ana:p%40ss@one,[::1]:7/main/2?wait=2&sentinel_password=s&ssl_ca_certs=ca"
    )
    assert (address.nodes, address.master, address.wait) == ([Node("one", 26379), Node("::1", 7)], "main", 2)
    assert {"username": "ana", "password": "p@ss", "db": 2, "ssl_ca_certs": "ca"}.items() <= address.options.items()
    assert {"username": None, "password": "s", "ssl_ca_certs": "ca"}.items() <= address.sentinel_options.items()


@pytest.mark.parametrize(
    "url",
    ["http://:hush@h", "redis+ring://h", "redis+sentinel://:hush@h", "redis://h?wait=all", "redis://h?wiat=1", "h:1"],
)
def test_a_bad_address_is_named_without_its_password(url):
    with pytest.raises(SabiaError, match="SABIA_REDIS_URL") as refusal:
        Redis(url)
    assert "hush" not in str(refusal.value)
