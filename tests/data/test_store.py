"""Commits, repairs and large rosters, on a real Redis."""

import asyncio
import os
import subprocess
import uuid

import pytest

from sabia.apps import load_apps
from sabia.norms.load import load_norms
from sabia.room.change import Rules
from sabia.room.limits import Limits
from sabia.room.step import step
from sabia.store import Redis, Rooms, keys
from sabia.store.commit import Committed, Conflict, Damaged, commit
from sabia.store.erasure import expire_rooms
from sabia.store.rooms import NO_ROOM
from sabia.v1 import bus_pb2 as pb
from sabia.v1.room_pb2 import Event, Mark
from tests.support.stack import SABIA


class Room:
    def __init__(self, redis):
        app = load_apps()["travel"]
        self.rules = Rules(app, load_norms(app), Limits())
        self.redis, self.id, self.stored = redis, uuid.uuid4().hex, NO_ROOM

    def change(self, by, **kind):
        proposal = pb.Proposal(room=self.id, actor=pb.Actor(id=by, name=by), **kind)
        return step(self.rules, self.stored.snapshot, proposal, 5)

    async def do(self, by, **kind):
        change = self.change(by, **kind)
        ids = {keys.digest(by, kind["say"].id): change.seq} if "say" in kind else {}
        outcome = await commit(self.redis, self.id, self.stored, [change], ids)
        self.stored = outcome.stored
        return outcome

    async def say(self, text):
        return await self.do("ana", say=pb.Say(id=text, text=text))

    async def log(self):
        return await Rooms(self.redis).events(self.id, 0, 1000)


@pytest.fixture
async def room(redis_url):
    room = Room(Redis(redis_url))
    await room.do("ana", create=pb.Create(app="travel", language="en", invite="i"))
    yield room
    await expire_rooms(room.redis, 5)
    await room.redis.close()


async def doctor(redis_url, *options):
    environment = os.environ | {"SABIA_REDIS_URL": redis_url}
    command = [*SABIA, "doctor", *options]
    return await asyncio.to_thread(subprocess.run, command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("was_acknowledged", [False, True])
async def test_a_half_commit_that_came_back_stops_the_room_until_it_is_repaired(room, redis_url, was_acknowledged):
    await room.say("one")
    before, torn = len(await room.log()), room.change("ana", say=pb.Say(id="torn", text="torn"))
    await room.say("two")
    await room.say("three")
    events = await room.log()
    damaged = [*events[:before], *torn.events, *events[before:]]
    await room.redis.call("DEL", keys.log(room.id))
    await room.redis.call("RPUSH", keys.log(room.id), *(event.SerializeToString() for event in damaged))
    if was_acknowledged:
        await room.redis.call("HSET", keys.ids(room.id), keys.digest("ana", "torn"), torn.seq)

    with pytest.raises(Damaged):
        await room.say("four")
    found = await doctor(redis_url)
    assert (found.returncode, f"Room {room.id} is damaged" in found.stdout) == (1, True)
    assert await room.log() == damaged
    repaired = await doctor(redis_url, "--repair")
    assert (repaired.returncode, "is repaired" in repaired.stdout) == (0, True), repaired.stdout + repaired.stderr

    assert isinstance(await room.say("four"), Conflict)
    assert isinstance(await room.say("four"), Committed)
    log = await room.log()
    assert [event.seq for event in log] == list(range(1, len(log) + 1))
    texts = {event.message.text: event.seq for event in log if event.message.text}
    assert list(texts) == ["one", "two", "three", *["torn"] * was_acknowledged, "four"]
    assert {text: await Rooms(room.redis).seq_of(room.id, keys.digest("ana", text)) for text in texts} == texts


async def test_a_log_that_is_short_of_its_state_is_filled_up(room, redis_url):
    await room.say("one")
    await room.redis.call("RPOP", keys.log(room.id))
    assert "the log lacked: 1" in (await doctor(redis_url, "--repair")).stdout
    assert len(await room.log()) == room.stored.snapshot.room.seq


async def test_a_large_roster_is_whole_for_every_reader_though_joins_do_not_rewrite_it(room):
    stale, rewrites, roster = room.stored, 0, None
    for number in range(400):
        await room.do(f"person-{number}", join=pb.Join(invite="i"))
        earlier, roster = roster, await room.redis.call("HGET", keys.room(room.id), "roster")
        rewrites += number >= 200 and roster != earlier
    assert 0 < rewrites < 5
    members = list(room.stored.snapshot.roster.members)
    assert len(members) - 1 == 401 == await room.redis.call("SCARD", keys.people(room.id))
    assert list((await Rooms(room.redis).load(room.id)).snapshot.roster.members) == members
    room.stored = stale
    assert list((await room.say("late")).stored.snapshot.roster.members) == members

    # The first release does not know of newcomers, and reads a room only while it has none.
    assert await room.redis.call("HGET", keys.room(room.id), "format") == b"2"
    await room.do("person-399", remove=pb.Remove(member="person-399"))
    assert await room.redis.call("HMGET", keys.room(room.id), "format", "newcomers") == [b"1", b""]
    assert list((await Rooms(room.redis).load(room.id)).snapshot.roster.members) == members[:-1]


async def test_a_large_room_of_the_first_release_stays_readable_by_it_through_an_upgrade(room):
    room.stored.snapshot.room.ClearField("newcomers_from")
    for number in range(210):
        await room.do(f"person-{number}", join=pb.Join(invite="i"))
    assert await room.redis.call("HMGET", keys.room(room.id), "format", "newcomers") == [b"1", None]
    assert room.stored.snapshot.room.newcomers_from == 5 + 7 * 24 * 3600 * 1000


async def test_a_repair_finishes_an_erasure_whose_tombstones_a_damaged_log_misplaced(room, redis_url):
    await room.do("bruno", join=pb.Join(invite="i"))
    before, torn = len(await room.log()), room.change("ana", say=pb.Say(id="torn", text="torn"))
    await room.say("mine")
    await room.do("bruno", say=pb.Say(id="secret", text="secret"))
    events = await room.log()
    damaged = [*events[:before], *torn.events, *events[before:]]
    secret = next(event for event in events if event.message.text == "secret")
    damaged.insert(before, Event(seq=secret.seq, erased=Mark()))
    await room.redis.call("DEL", keys.log(room.id))
    await room.redis.call("RPUSH", keys.log(room.id), *(event.SerializeToString() for event in damaged))
    await room.redis.call("HDEL", keys.person(keys.partition(room.id), "bruno"), room.id)

    assert "is repaired" in (await doctor(redis_url, "--repair")).stdout
    assert [event.message.text for event in await room.log() if event.message.text] == ["mine"]


async def test_retention_leaves_no_trace_of_a_person_who_had_left(room):
    await room.do("bruno", join=pb.Join(invite="i"))
    await room.do("bruno", remove=pb.Remove(member="bruno"))
    assert await Rooms(room.redis).of_person("bruno", past_too=True) == [room.id]
    await expire_rooms(room.redis, 5)
    assert await Rooms(room.redis).of_person("bruno", past_too=True) == []


async def test_a_message_writes_nothing_for_each_member(room):
    async def cost_of(text):
        """The commands that Redis runs, also inside scripts, and the bytes that it is sent."""
        await room.redis.call("CONFIG", "RESETSTAT")
        await room.say(text)
        lines = (await room.redis.call("INFO", "stats")).decode().splitlines()
        stats = dict(line.split(":") for line in lines if ":" in line)
        return int(stats["total_commands_processed"]), int(stats["total_net_input_bytes"])

    await room.do("bo", join=pb.Join(invite="i"))
    few_commands, few_bytes = await cost_of("Bo, one")
    for number in range(300):
        await room.do(f"person {number}", join=pb.Join(invite="i"))
    commands, sent = await cost_of("Bo, two")
    assert commands == few_commands
    assert sent < few_bytes + 300
