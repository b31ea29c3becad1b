"""The faults. Each one breaks something, holds it broken for `seconds`, and mends it."""

from __future__ import annotations

import asyncio
import resource
import shutil
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from redis.exceptions import OutOfMemoryError

from sabia.store import archiving
from tools.faults.rig import Rig, wait_for

_BALLAST = b"x" * 100_000
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"


class Fault(NamedTuple):
    name: str
    inflict: Callable[[Rig, float], Awaitable[float | None]]
    """Gives the moment from which service is due again: None where a spare should have served all along."""


def catalogue(rig: Rig) -> list[Fault]:
    """Every fault that this rig's layout allows. A clustered layout gets those of its cluster, and the enforcer's."""
    faults = [Fault("kill the database", _kill_database)] if rig.postgres else []
    if rig.topology == "single":
        is_archiving = rig.postgres and rig.links and not rig.has_earlier
        faults += [Fault("kill between copy and trim", _kill_before_trim)] if is_archiving else []
        return [*_single(rig), *faults]
    faults += [Fault("kill archiver.1", partial(_kill, "archiver.1"))] if rig.postgres else []
    faults.append(Fault("kill enforcer.1", partial(_kill, "enforcer.1")))
    if rig.topology == "endpoint":
        return [*faults, Fault("fail over behind one endpoint", partial(_outage, _switch_master))]
    if rig.topology == "nats-cluster":
        for name in rig.servers.nats:
            faults += (Fault(f"kill {name}", partial(_kill, name)), Fault(f"pause {name}", partial(_pause, name)))
        return [*faults, Fault("wipe nats.2", partial(_wipe, "nats.2"))]
    faults += (Fault(f"{how} a master", partial(_fail_over, how)) for how in ("kill", "pause"))
    if rig.topology == "sentinel":
        faults.append(Fault("kill sentinel.1", partial(_kill, "sentinel.1")))
    return [*faults, Fault("pause a replica", _pause_replica)]


def _single(rig: Rig) -> list[Fault]:
    faults = []
    for spec in rig.services:
        # Kills go to one replica and pauses to the other, so that both have their share.
        verb, inflict = ("kill", _kill) if spec.replica == 1 else ("pause", _pause)
        faults.append(Fault(f"{verb} {spec.name}", partial(inflict, spec.name)))
    for name in ("hub.2", "enforcer.2", "mediator.cognia.2", "parser.2"):
        faults.append(Fault(f"drain {name}", partial(_kill, name, number=signal.SIGTERM)))
    for name in ("nats.1", "redis.1"):
        faults.append(Fault(f"kill {name}", partial(_outage, partial(_kill, name))))
        faults.append(Fault(f"pause {name}", partial(_outage, partial(_pause, name))))
    faults += (Fault(f"cut {name}", partial(_cut, name)) for name in rig.links)
    return [
        *faults,
        Fault("wipe nats.1", partial(_outage, partial(_wipe, "nats.1"))),
        Fault("fill redis.1", partial(_outage, _fill_redis)),
        Fault("tear redis.1's last write", partial(_outage, _cut_power)),
        Fault("exhaust redis.1's disk", partial(_outage, _fill_disk)),
        Fault("kill between commit and publish", _kill_before_publish),
        Fault("lose a commit's reply", _lose_commit_reply),
    ]


async def _outage(inflict: Callable[[Rig, float], Awaitable[None]], rig: Rig, seconds: float) -> float:
    await inflict(rig, seconds)
    return time.monotonic()


async def _kill(name: str, rig: Rig, seconds: float, number: signal.Signals = signal.SIGKILL) -> None:
    await rig.kill(name, number)
    await asyncio.sleep(seconds)
    await rig.revive(name)


async def _pause(name: str, rig: Rig, seconds: float) -> None:
    rig.send(name, signal.SIGSTOP)
    await asyncio.sleep(seconds)
    rig.send(name, signal.SIGCONT)


async def _cut(name: str, rig: Rig, seconds: float) -> None:
    rig.links[name].cut()
    await asyncio.sleep(seconds)
    rig.links[name].restore()


async def _wipe(name: str, rig: Rig, seconds: float) -> None:
    await rig.kill(name)
    shutil.rmtree(rig.data / name / "jetstream")
    await asyncio.sleep(seconds)
    await rig.revive(name)


async def _fill_redis(rig: Rig, seconds: float) -> None:
    command = partial(rig.servers.command, "redis.1")

    def fill() -> None:
        used = int(command("INFO", "memory").partition(b"used_memory:")[2].split()[0])
        command("CONFIG", "SET", "maxmemory", used + 1_000_000)
        with suppress(OutOfMemoryError):
            while True:
                command("RPUSH", "ballast", _BALLAST)
        # Redis frees buffers as its load falls, which would end the fault early.
        command("CONFIG", "SET", "maxmemory", used // 2)

    await asyncio.to_thread(fill)
    await asyncio.sleep(seconds)
    await asyncio.to_thread(command, "CONFIG", "SET", "maxmemory", 0)
    await asyncio.to_thread(command, "DEL", "ballast")


def _append_only_file(rig: Rig) -> Path:
    return max((rig.data / "redis.1/appendonlydir").glob("*.incr.aof"), key=lambda path: path.stat().st_mtime)


async def _cut_power(rig: Rig, seconds: float) -> None:
    """The file ends in most of a commit that was never acknowledged, and every other time in zeros too."""
    await rig.kill("redis.1")
    file = _append_only_file(rig)
    written = file.read_bytes()
    start = written.rindex(_MULTI, 0, written.rindex(b"RPUSH"))
    commit = written[start : written.index(_EXEC, start)]
    file.write_bytes(written + commit[:-30] + bytes(4096 * (len(written) % 2)))
    await asyncio.sleep(seconds)
    await rig.revive("redis.1")


async def _fill_disk(rig: Rig, seconds: float) -> None:
    """A limit on the size of its files stops Redis in the middle of a write, and again after each restart."""
    process, size = rig.supervisor.process("redis.1"), _append_only_file(rig).stat().st_size + 300
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        _limit_files(process.pid, size)
        await asyncio.sleep(0.01)
    _limit_files(process.pid, resource.RLIM_INFINITY)
    await rig.revive("redis.1")


def _limit_files(pid: int | None, size: int) -> None:
    with suppress(ProcessLookupError):
        if pid:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def _switch_master(rig: Rig, seconds: float) -> None:
    """The old master becomes a replica, and keeps its clients. Only new connections reach the new one."""
    (old,) = await asyncio.to_thread(rig.servers.masters)
    (new,) = rig.servers.redis.keys() - {old}
    await asyncio.to_thread(rig.servers.command, old, "FAILOVER")
    await wait_for(lambda: rig.servers.masters() == [new], "a failover")
    await asyncio.sleep(seconds)
    rig.links["endpoint"].point_at(rig.servers.redis[new])


async def _kill_before_publish(rig: Rig, seconds: float) -> None:
    """Grants are the first thing published after a commit. They are held on the link, and lost with the enforcer."""
    link = rig.links["enforcer.1>nats"]
    link.cut_at(b"PUB sabia.grants.", delivered=False)
    await wait_for(link.sprung.is_set, "a commit with a grant")
    await rig.kill("enforcer.1")
    link.restore(lose=True)
    await asyncio.sleep(seconds)
    await rig.revive("enforcer.1")


async def _kill_database(rig: Rig, seconds: float) -> None:
    """Rooms in use are to go on all along."""
    await asyncio.to_thread(rig.postgres.kill)
    await asyncio.sleep(seconds)
    await asyncio.to_thread(rig.postgres.start)


async def _kill_before_trim(rig: Rig, seconds: float) -> None:
    """The script that ends a pass is sent only after the database has committed."""
    link = rig.links["archiver.1>redis"]
    link.cut_at(archiving._FINISH.sha.encode(), delivered=False)
    await wait_for(link.sprung.is_set, "a pass of the archiver")
    await rig.kill("archiver.1")
    link.restore(lose=True)
    await asyncio.sleep(seconds)
    await rig.revive("archiver.1")


async def _lose_commit_reply(rig: Rig, seconds: float) -> None:
    link = rig.links["enforcer.1>redis"]
    link.cut_at(b"RPUSH", delivered=True)
    await wait_for(link.sprung.is_set, "a commit")
    await asyncio.sleep(seconds)
    link.restore(lose=True)


async def _fail_over(how: str, rig: Rig, seconds: float) -> float:
    """The master stays away until another has taken over, and for `seconds` more."""
    masters = await asyncio.to_thread(rig.servers.masters)
    victim = masters[int(seconds * 1000) % len(masters)]
    if how == "kill":
        await rig.kill(victim)
    else:
        rig.send(victim, signal.SIGSTOP)
    await wait_for(lambda: len(rig.servers.masters(but=victim)) == len(masters), "a failover")
    promoted_at = time.monotonic()
    await asyncio.sleep(seconds)
    if how == "pause":
        rig.send(victim, signal.SIGCONT)
    await rig.revive(victim)
    return promoted_at


async def _pause_replica(rig: Rig, seconds: float) -> None:
    masters = await asyncio.to_thread(rig.servers.masters)
    await _pause(min(rig.servers.redis.keys() - masters), rig, seconds)
