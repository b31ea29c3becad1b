"""Many rooms each stream one long reply, beside a quick room, on a system of its own.

Run: python tools/benchmarks/streaming.py [--rooms 500] [--seconds 20] [--replicas 2] [--hogs 8]
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from pathlib import Path

import httpx
import orjson
import psutil
import uvloop
from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import ClientConnection, connect

from sabia.apps import load_apps
from sabia.client import Client, Room
from sabia.local.system import LocalSystem

_APP = """
name: streaming
understanding: false
bots:
  writer: {name: Writer, role: assistant, run: "bot.py:bot", extra_time: 300}
"""
# The first piece is the time at which it was yielded. Each run of the handler leaves a line in a file.
_BOT = """
import asyncio, os, time
from sabia.sdk import Bot

bot = Bot()
runs = open(os.environ["RUNS"], "a", buffering=1)

@bot.move("answer")
async def answer(turn):
    print(turn.key, file=runs)
    start = time.time()
    yield f"{start} "
    for number in range(1, int(turn.text)):
        await asyncio.sleep(start + number / 20 - time.time())
        yield "word "
"""
_PIECES_PER_SECOND = 20
_QUESTION = "I want to invest 5000 for 2 years"
_THINK_SECONDS = 0.2
_USUAL_SECONDS = 5


@dataclass
class Streamed:
    began: float
    ended: float
    first_delta: float
    """From the handler's first piece to its arrival."""
    first_text: float
    """From sending the question to the first piece's arrival."""
    deltas: int
    is_whole: bool
    """There was one message, with every piece, and the deltas were its start."""


async def open_socket(stack: AsyncExitStack, client: Client) -> ClientConnection:
    guest = await client.call("POST", "/v1/guests", {"name": "Ana"})
    client.token = guest["token"]
    room = await client.create_room("streaming")
    address = f"ws{client.url.removeprefix('http')}{room.path}/stream"
    socket = await stack.enter_async_context(connect(address, compression=None, proxy=None, ping_interval=None))
    await socket.send(orjson.dumps({"type": "auth", "token": client.token, "signals": True}).decode())
    await socket.recv()
    return socket


async def stream(socket: ClientConnection, pieces: int, after: float) -> Streamed:
    await asyncio.sleep(after)
    question = orjson.dumps({"type": "say", "id": "question", "text": str(pieces)}).decode()
    asked, began = time.time(), 0.0
    deltas: list[str] = []
    messages: list[str] = []
    await socket.send(question)
    while (frame := orjson.loads(await socket.recv()))["type"] != "turn_closed":
        if frame["type"] == "error":
            await asyncio.sleep(frame["retry_after"])
            await socket.send(question)
        elif frame["type"] == "delta":
            began = began or time.time()
            deltas.append(frame["text"])
        elif frame["type"] == "message" and frame["bot"]:
            messages.append(frame["text"])
    if not deltas:
        raise SystemExit("A room got no delta at all.")
    is_whole = [len(each.split()) for each in messages] == [pieces] and messages[0].startswith("".join(deltas).strip())
    return Streamed(began, time.time(), began - float(deltas[0].split()[0]), began - asked, len(deltas), is_whole)


async def talk(room: Room, turns: list[tuple[float, float]]) -> None:
    """Adds each turn's start and length, until it is cancelled."""
    while True:
        started = time.time()
        await room.ask(_QUESTION)
        turns.append((started, time.time() - started))
        await asyncio.sleep(_THINK_SECONDS)


def counted(system: LocalSystem, name: str, **labels: str) -> float:
    pages = (
        httpx.get(each["metrics"], trust_env=False) for each in system.processes() if each["service"] == "enforcer"
    )
    samples = (
        each for page in pages for family in text_string_to_metric_families(page.text) for each in family.samples
    )
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def cpu_seconds(system: LocalSystem) -> Counter[str]:
    used = Counter({"this benchmark": time.process_time()})
    for entry in system.processes():
        used[entry["service"]] += sum(psutil.Process(entry["pid"]).cpu_times()[:2])
    return used


def starving(count: int) -> ExitStack:
    hogs = ExitStack()
    for _ in range(count):
        hogs.callback(hogs.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"])).kill)
    return hogs


def spread(seconds: list[float]) -> str:
    high = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {1000 * statistics.median(seconds):.0f}, p95 {1000 * high:.0f}, most {1000 * max(seconds):.0f} ms"


async def run(system: LocalSystem, runs: Path, options: argparse.Namespace) -> None:
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(Client(system.url, ""))
        sockets = [await open_socket(stack, client) for _ in range(options.rooms)]
        quick = await (await stack.enter_async_context(await Client.guest(system.url, "Bruno"))).create_room("cognia")
        await quick.ask("I have 2 children")  # Waits for spaCy to load.
        turns: list[tuple[float, float]] = []
        talking = asyncio.create_task(talk(quick, turns))
        await asyncio.sleep(_USUAL_SECONDS)
        talking.cancel()
        await asyncio.sleep(1)
        commits, usual_turns = counted(system, "sabia_commits_total", outcome="committed"), len(turns)
        quick_grants = counted(system, "sabia_grants_total", app="cognia")
        talking = asyncio.create_task(talk(quick, turns))
        cpu, started = cpu_seconds(system), time.time()
        with starving(options.hogs):
            pieces, gap = round(options.seconds * _PIECES_PER_SECOND), options.ramp / options.rooms
            done = await asyncio.gather(*(stream(each, pieces, place * gap) for place, each in enumerate(sockets)))
        cpu, ended, load = cpu_seconds(system) - cpu, time.time(), os.getloadavg()[0]
        await asyncio.sleep(_USUAL_SECONDS)
        talking.cancel()
        await asyncio.sleep(1)
    # The quick room commits once for each question and for each grant. In each turn, two experts may share a commit.
    quick_grants = counted(system, "sabia_grants_total", app="cognia") - quick_grants
    commits = counted(system, "sabia_commits_total", outcome="committed") - commits - (len(turns) - usual_turns)
    twice = sum(count > 1 for count in Counter((await asyncio.to_thread(runs.read_text)).split()).values())
    print(f"{sum(each.is_whole for each in done)} of {len(done)} replies were whole; {twice} handlers ran twice.")
    least, most = (commits - quick_grants) / len(done), (commits - quick_grants + len(turns) - usual_turns) / len(done)
    print(f"Commits a turn: {least:.2f} to {most:.2f}.")
    print(f"From the first piece to its delta: {spread([each.first_delta for each in done])}.")
    print(f"From the question to the first delta: {spread([each.first_text for each in done])}.")
    print(f"A reply of {pieces} pieces came in {statistics.median(each.deltas for each in done):.0f} deltas.")
    all_from, all_to = max(each.began for each in done), min(each.ended for each in done)
    usual = statistics.median(took for at, took in turns if not started <= at <= ended)
    for name, start, end in (("the whole run", started, ended), ("all rooms at once", all_from, all_to)):
        if beside := [took for at, took in turns if start <= at <= end]:
            median = statistics.median(beside)
            print(
                f"The quick room, over {name} ({end - start:.0f} s): median {1000 * median:.0f} ms, "
                f"{median / usual:.2f} times its usual {1000 * usual:.0f} ms."
            )
    shares = ", ".join(f"{service} {used / (ended - started):.0%}" for service, used in cpu.most_common(6))
    print(f"Of one core: {shares}. Load average: {load:.1f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=20, help="the length of each reply")
    parser.add_argument("--ramp", type=float, default=5, help="the seconds over which the rooms ask")
    parser.add_argument("--replicas", type=int, default=1)
    parser.add_argument("--hogs", type=int, default=0, help="busy processes that starve the system of CPU")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        app, runs = Path(folder, "streaming"), Path(folder, "runs")
        app.mkdir()
        (app / "app.yaml").write_text(_APP)
        (app / "bot.py").write_text(_BOT)
        skipped = ",".join(name for name in load_apps() if name != "cognia")
        env = {"SABIA_SKIP_APPS": skipped, "SABIA_RATE_LIMIT": "off", "RUNS": str(runs)}
        with LocalSystem(data=Path(folder, "data"), apps=[app], replicas=options.replicas, env=env) as system:
            uvloop.run(run(system, runs, options))


if __name__ == "__main__":
    main()
