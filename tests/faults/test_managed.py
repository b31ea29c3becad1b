"""Servers as cloud providers and platform teams run them."""

import asyncio
import base64
import json
import os
import subprocess
import time
from functools import partial
from pathlib import Path
from urllib.parse import quote

import nkeys
import pytest
from structlog.testing import capture_logs

from sabia.assets import nats_server
from sabia.bus import Bus
from sabia.client import Client
from sabia.errors import Unavailable
from sabia.local.process import ProcessSpec
from sabia.local.readiness import nats_ready
from sabia.store import Redis
from sabia.store.durability import warn_if_unsafe
from sabia_enforcer.outage import Outages
from sabia_hub.redis_watch import RedisWatch
from sabia_hub.server_metrics import ServerMetrics
from tests.support import Stack, eventually
from tests.support.stack import SABIA
from tools.faults.proxy import Proxy

DICE = Path(__file__).parents[2] / "examples/dice"


async def test_a_failover_behind_one_address_is_noticed_and_followed(servers):
    await asyncio.to_thread(servers.start_pair)
    endpoint = Proxy(servers.redis["redis.1"])
    redis = Redis(servers.redis_url(endpoint.port))
    await redis.open()
    watch = RedisWatch(redis)
    watching = asyncio.create_task(watch.watch_forever())
    servers.command("redis.1", "FAILOVER")
    await eventually(lambda: servers.masters() == ["redis.2"] and not watch.is_well())
    with pytest.raises(Unavailable, match="cannot write"):
        await redis.call("SET", "key", "value")
    endpoint.point_at(servers.redis["redis.2"])
    await eventually(watch.is_well)
    assert await redis.call("SET", "key", "value") == b"OK"
    watching.cancel()
    await redis.close()
    endpoint.close()


@pytest.mark.parametrize("setting", ["appendonly no", "appendfsync everysec", "maxmemory-policy allkeys-lru", ""])
async def test_a_redis_that_could_lose_data_is_named_at_start_by_a_metric_and_by_the_doctor(servers, setting):
    url, named = servers.start_redis(setting), setting.split()[:1]
    redis = Redis(url)
    with capture_logs() as logs:
        await warn_if_unsafe(redis)
    assert [line["setting"] for line in logs] == named
    metrics = ServerMetrics(Bus("nats://127.0.0.1:1"), redis, url, {})
    await metrics.refresh()
    (unsafe,) = (each for each in metrics.collect() if each.name == "sabia_redis_unsafe")
    assert [sample.labels["setting"] for sample in unsafe.samples if sample.value] == named
    await redis.close()
    environment = os.environ | {"SABIA_REDIS_URL": url}
    done = await asyncio.to_thread(subprocess.run, [*SABIA, "doctor"], env=environment, capture_output=True, text=True)
    assert (done.returncode, all(name in done.stdout for name in named)) == (len(named), True)


def test_one_partitions_outage_postpones_no_other_partitions_deadlines(monkeypatch):
    clock = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr("sabia_enforcer.outage.now_ms", lambda: round(1000 * clock[0]))
    outages = Outages()
    for _ in range(10):
        clock[0] += 1
        outages.well(1)
        outages.well(2)
        outages.failed(2)
    assert [outages.grace_until(number) > 1000 * clock[0] for number in (0, 1, 2)] == [True, False, True]


def start_nats(supervisor, tmp_path, port, config):
    (tmp_path / "nats.conf").write_text(f'listen: "127.0.0.1:{port}"\n{config}')
    command = [str(nats_server()), "--config", str(tmp_path / "nats.conf")]
    supervisor.start([ProcessSpec("nats", command, partial(nats_ready, port))], 60)


async def assert_connects(url):
    bus = Bus(url)
    await asyncio.wait_for(bus.open(asyncio.Event()), 20)
    assert bus.connected
    await bus.close()


async def test_a_nats_password_may_hold_any_character(supervisor, tmp_path, unused_tcp_port):
    password = "a/b+c@d:e,f?g"
    start_nats(supervisor, tmp_path, unused_tcp_port, f'authorization {{ user: me, password: "{password}" }}')
    await assert_connects(f"nats://me:{quote(password, safe='')}@127.0.0.1:{unused_tcp_port}")


async def test_nats_takes_a_creds_file(supervisor, tmp_path, unused_tcp_port):
    kinds = (nkeys.PREFIX_BYTE_OPERATOR, nkeys.PREFIX_BYTE_ACCOUNT, nkeys.PREFIX_BYTE_USER)
    operator, account, user = (nkeys.from_seed(nkeys.encode_seed(os.urandom(32), kind)) for kind in kinds)

    def token(issuer, subject, kind, **claims):
        encode = lambda raw: base64.urlsafe_b64encode(raw).rstrip(b"=")  # noqa: E731
        body = {"iss": issuer.public_key.decode(), "sub": subject.public_key.decode()}
        body["nats"] = {"type": kind, "version": 2, **claims}
        signed = b".".join(encode(json.dumps(part).encode()) for part in ({"typ": "JWT", "alg": "ed25519-nkey"}, body))
        return (signed + b"." + encode(issuer.sign(signed))).decode()

    unlimited = dict.fromkeys(("subs", "data", "payload"), -1)
    account_token = token(operator, account, "account", limits=unlimited | {"conn": -1})
    config = f'operator: "{token(operator, operator, "operator")}"\nresolver: MEMORY\n'
    config += f'resolver_preload: {{ {account.public_key.decode()}: "{account_token}" }}'
    start_nats(supervisor, tmp_path, unused_tcp_port, config)
    parts = {"NATS USER JWT": token(account, user, "user", **unlimited), "USER NKEY SEED": user.seed.decode()}
    text = "".join(f"-----BEGIN {name}-----\n{part}\n------END {name}------\n\n" for name, part in parts.items())
    (tmp_path / "user.creds").write_text(text)
    await assert_connects(f"nats://127.0.0.1:{unused_tcp_port}?creds={tmp_path / 'user.creds'}")


@pytest.mark.parametrize("prefix", ["", "shared"], ids=["own prefixes", "one prefix by mistake"])
async def test_two_installations_on_one_nats_keep_their_own_rooms(servers, tmp_path, prefix):
    settings = {"SABIA_NATS_URL": servers.start_nats(), "SABIA_NATS_PREFIX": prefix, "SABIA_COMMIT_SECONDS": "60"}
    settings |= {"SABIA_DEFAULT_APP": "dice", "SABIA_RATE_LIMIT": "off"}
    one, other = (Stack(tmp_path / name, apps=[DICE], built_in=[], env=settings) for name in ("one", "other"))
    with one, other:
        for stack in (one, other):
            async with await Client.guest(stack.url, "Ana") as ana:
                made = await asyncio.gather(*(ana.create_room() for _ in range(8)))
                assert {room.id for room in await ana.rooms()} == {room.id for room in made}
        assert ("work_of_another_store" in one.logs() + other.logs()) == bool(prefix)
