"""`sabia doctor`."""

from __future__ import annotations

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

import nats.errors
import typer
from redis.exceptions import ResponseError

from sabia.bus import Bus
from sabia.cli.data import Data
from sabia.local.stored import database_of, redis_of
from sabia.room.limits import MAX_REPLY_BYTES
from sabia.store import Redis
from sabia.store.durability import ADVICE, masters_info, unsafe_settings
from sabia.store.repair import all_rooms, find_damage, repair

_NATS_SECONDS = 5


def doctor(
    data: Data = None,
    mend: Annotated[bool, typer.Option("--repair", help="Put damaged rooms' logs back in order.")] = False,
) -> None:
    """Check every stored room, and the settings of Redis and of SABIA_NATS_URL. Exits with 1 if a fault remains."""
    with redis_of(data, must_exist=True) as url:
        faults = asyncio.run(_examine(Redis(url, database_of(data)), mend))
    print(f"Faults that remain: {faults}." if faults else "No fault remains.")
    raise typer.Exit(1 if faults else 0)


async def _examine(redis: Redis, mend: bool) -> int:
    try:
        await redis.open()
        faults = 0
        for checks in (_redis_faults(redis), _nats_faults(), _room_faults(redis, mend)):
            async for fault in checks:
                print(fault)
                faults += 1
        return faults
    finally:
        await redis.close()


async def _redis_faults(redis: Redis) -> AsyncIterator[str]:
    try:
        for setting in await unsafe_settings(redis, await masters_info(redis)):
            yield ADVICE[setting]
    except ResponseError as error:
        print(f"Redis's settings were not checked: {error}")


async def _nats_faults() -> AsyncIterator[str]:
    if not (url := os.environ.get("SABIA_NATS_URL")):
        return
    bus = Bus(url)
    with suppress(TimeoutError):
        await asyncio.wait_for(bus.open(asyncio.Event()), _NATS_SECONDS)
    if not bus.connected:
        yield "NATS cannot be reached at SABIA_NATS_URL."
        return
    if bus.client.max_payload <= MAX_REPLY_BYTES:
        yield f"NATS takes {bus.client.max_payload:,} bytes at once, so it drops long replies. Set `max_payload: 1MB`."
    try:
        await bus.client.jsm(timeout=_NATS_SECONDS).account_info()
    except nats.errors.Error:
        yield "JetStream is off for this account of NATS, so a frozen replica goes on getting work. Turn it on."
    await bus.close()


async def _room_faults(redis: Redis, mend: bool) -> AsyncIterator[str]:
    rooms = await all_rooms(redis)
    for room in rooms:
        while (damage := await find_damage(redis, room)) and mend and not await repair(redis, damage):
            pass
        if damage and mend:
            _, dropped, missing, moved = damage.mended
            print(
                f"Room {room} is repaired. Events of unfinished commits that were dropped: {dropped}. "
                f"Messages that were moved to the end: {len(moved)}. Events that the log lacked: {missing}."
            )
        elif damage:
            found = f"its state knows of {damage.state.seq} events in order, and its log has {len(damage.events)}"
            yield f"Room {room} is damaged: {found}. Run `sabia doctor --repair`."
    print(f"Rooms checked: {len(rooms)}.")
