"""The benchmark's parts. Each takes a running system and the options, and gives its figures as JSON."""

import asyncio
import contextlib
import os
import statistics
import subprocess
import sys

import orjson
from websockets.asyncio.client import connect

from bench.history import history
from bench.meter import LOADTESTS, cpu_seconds, in_turns, locust, memory_mb, percentiles, processes_of
from bench.replicas import quota, replicas
from bench.rivals import cost, live_rooms, rasa
from sabia.client import Client

SOCKETS = 10_000
# Name, users, and rounds of 10 s.
_LOADS = (("one", 1, 1), ("eight", 8, 1), ("loaded", 64, 4), ("saturated", 200, 3))
# A soak fails if a service grows by more than this in its second half. Redis keeps the rooms, and is left out.
SOAK_GROWTH_MB = 5


def rest(system, options):
    """Memory after one English d1. PSS counts a page that processes share once; RSS counts it in each."""
    locust("test1.py", system.url, [], users=1, seconds=2, warm_up=0)
    return {
        kind: {name: round(mb) for name, mb in memory_mb(processes_of(system), kind).items()} for kind in ("rss", "pss")
    }


def paper(system, options):
    """The paper's two tests, and d1 under load; with --rasa, the same messages to Rasa."""
    ours = processes_of(system)
    thinking = ["--think", "1,2", "--dialogues", "d1"]
    runs = {
        "test1": locust("test1.py", system.url, ours, users=1, seconds=6),
        "one_thinking": locust("test2.py", system.url, ours, users=1, seconds=20, warm_up=0, options=thinking),
        "eight_thinking": locust("test2.py", system.url, ours, users=8, seconds=14, warm_up=0, options=thinking),
    }
    figures = {}
    with contextlib.ExitStack() as stack:
        sides = {"": ("test2.py", system.url, ours)}
        if options.rasa:
            sides["rasa_"] = ("rasa.py", *stack.enter_context(rasa(options.rasa)))
            figures["rasa_rest_mb"] = round(memory_mb(sides["rasa_"][2]).total())
        for name, users, rounds in _LOADS:
            runs |= {prefix + name: run for prefix, run in in_turns(sides, users, rounds).items()}
    for name, run in runs.items():
        figures[name] = run.summary()
        if not name.startswith("rasa_"):
            concluding = [each["seconds"] for each in run.named("last reply") if len(each["responses"]) == 5]
            figures[name] |= {"responses": _responses(run), "concluding_ms": percentiles(concluding).get("p50")}
    return figures


def _responses(run):
    """By dialogue: each response's id, bot, and minimum, median and maximum milliseconds."""
    times = {}
    for sample in run.named("last reply"):
        for id_, bot, seconds in sample["responses"]:
            times.setdefault(sample["dialogue"], {}).setdefault((id_, bot), []).append(1000 * seconds)
    return {
        name: [
            [*key, *(round(pick(ms), 1) for pick in (min, statistics.median, max))] for key, ms in sorted(each.items())
        ]
        for name, each in times.items()
    }


def rooms(system, options):
    """A dialogue lasts up to 100 s, so the window is as long, to weigh every step alike."""
    return {
        str(count): locust(
            "scale.py", system.url, processes_of(system), users=count, seconds=100, spawn_rate=100
        ).summary()
        for count in options.rooms
    }


def crowded(system, options):
    return locust("crowded.py", system.url, processes_of(system), users=1020, seconds=30, warm_up=10).summary()


def storm(system, options):
    return locust("storm.py", system.url, processes_of(system), users=500, seconds=40, spawn_rate=100).summary()


def soak(system, options):
    run = locust("scale.py", system.url, processes_of(system), users=100, seconds=60 * options.soak_minutes)
    timeline = [
        [round(seconds / 60, 1), {name: round(mb, 1) for name, mb in memory.items()}] for seconds, memory in run.memory
    ]
    figures = run.summary() | {"memory_by_minute": timeline[::60]}
    (_, middle), (_, last) = timeline[len(timeline) // 2], timeline[-1]
    figures["growth_mb"] = {name: round(last[name] - middle[name], 1) for name in last}
    for name, grown in figures["growth_mb"].items():
        if name != "redis" and grown > SOAK_GROWTH_MB:
            figures["failures"][f"{name} grew by {grown} MB"] = 1
    return figures


def long_room(system, options):
    """CPU per turn over turns 101 to 300 of four rooms, and 901 to 1,100 of four others, ten turns of each in turn."""
    processes = processes_of(system)

    async def cpu_of(rooms, turns):
        before = cpu_seconds(processes)
        for number in range(turns):
            replies = await asyncio.gather(*(room.ask(f"invest {5000 + number} for 2 years") for room in rooms))
            if any(len(each) != 5 for each in replies):
                sys.exit("long-room: wrong replies")
        return 1000 * (cpu_seconds(processes) - before).total() / turns / len(rooms)

    async def measure():
        async with await Client.guest(system.url, "Ana") as ana:
            young, old = [[await ana.create_room() for _ in range(4)] for _ in range(2)]
            await cpu_of(old, 900)
            await cpu_of(young, 100)
            return [(await cpu_of(young, 10), await cpu_of(old, 10)) for _ in range(20)]

    early, late = map(statistics.mean, zip(*asyncio.run(measure()), strict=True))
    return {"cpu_ms_at_200": round(early, 2), "cpu_ms_at_1000": round(late, 2), "ratio": round(late / early, 2)}


def sockets(system, options):
    """The hub's growth from its rooms being created to their sockets being open. Each has its own person and room."""
    hub = [each for each in processes_of(system) if each[0] == "hub"]

    async def measure():
        async def own_room():
            async with await Client.guest(system.url, "Ana") as ana:
                return (await ana.create_room()).path, ana.token

        addresses = []
        while len(addresses) < SOCKETS:
            addresses += await asyncio.gather(*(own_room() for _ in range(20)))
        before = memory_mb(hub).total()

        async def listen(path, token):
            socket = await connect(f"ws{system.url[4:]}{path}/stream?after=1", compression=None, ping_interval=None)
            await socket.send(orjson.dumps({"type": "auth", "token": token, "signals": True}).decode())
            if [orjson.loads(await socket.recv())["type"] for _ in range(2)] != ["ready", "joined"]:
                sys.exit("sockets: a socket was refused")
            return socket

        opened = []
        for start in range(0, len(addresses), 100):
            opened += await asyncio.gather(*(listen(*each) for each in addresses[start : start + 100]))
        used = cpu_seconds(processes_of(system))
        await asyncio.sleep(5)
        idle_cores = (cpu_seconds(processes_of(system)) - used).total() / 5
        grown = memory_mb(hub).total() - before
        for socket in opened:
            socket.transport.abort()
        return {
            "sockets": len(opened),
            "kib_each": round(grown * 1e6 / 1024 / len(opened), 1),
            "idle_cores": round(idle_cores, 2),
        }

    return asyncio.run(measure())


def scaling(system, options):
    """One bot takes 100 ms, one grant at a time. Only its replicas are added."""
    folder = LOADTESTS / "slow-expert"
    env = os.environ | dict(system.env) | {"SABIA_APPS": str(folder)}
    env |= {"SABIA_NATS_URL": system.nats_url, "SABIA_REDIS_URL": system.redis_url}
    figures = {}
    with contextlib.ExitStack() as stack:
        for count, added in ((1, 0), (2, 1), (4, 2)):
            for _ in range(added):
                replica = subprocess.Popen(
                    [sys.executable, "-m", "sabia", "serve", "slow"], env=env, stderr=subprocess.PIPE
                )
                stack.callback(replica.kill)
                next(line for line in replica.stderr if b'"started"' in line)
            given = ["--dialogues", folder / "dialogue.yaml"]
            run = locust("test2.py", system.url, [], users=8, seconds=8, warm_up=1, options=given).summary()
            figures[str(count)] = {key: run[key] for key in ("turns_per_second", "failures")}
    return figures


PARTS = {
    "rest": rest,
    "paper": paper,
    "cost": cost,
    "rooms": rooms,
    "live-rooms": live_rooms,
    "replicas": replicas,
    "quota": quota,
    "long-room": long_room,
    "sockets": sockets,
    "crowded": crowded,
    "storm": storm,
    "scaling": scaling,
    "soak": soak,
    "history": history,
}
