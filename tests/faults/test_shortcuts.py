"""Work that is saved in the common case is still done when it matters."""

import uuid
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from sabia.apps import load_apps
from sabia.room.limits import Limits
from sabia.store import Redis, Rooms, keys
from sabia.store.tallies import count_again, note_seating
from sabia.v1 import bus_pb2 as pb
from sabia.v1.understanding_pb2 import Classification, Understanding
from sabia_enforcer.committer import Committer
from sabia_enforcer.intake import Intake
from sabia_enforcer.outage import Outages
from sabia_enforcer.rulebook import Rulebook


@pytest.fixture
async def enforcer(redis_url):
    redis, bus, understander = Redis(redis_url, ""), AsyncMock(), SimpleNamespace()
    rooms, rulebook = Rooms(redis), Rulebook({"cognia": load_apps()["cognia"]}, Limits())
    intake = Intake(bus, rooms, rulebook, Committer(rooms, bus, rulebook, 10), understander, Outages())

    async def propose(room, by, **kind):
        await intake.handle(pb.Proposal(room=room, actor=pb.Actor(id=by, name=by), **kind).SerializeToString())

    yield SimpleNamespace(redis=redis, rooms=rooms, understander=understander, propose=propose)
    await redis.close()


async def test_a_message_is_read_again_if_its_speaker_stops_being_alone(enforcer):
    room, asked = uuid.uuid4().hex, []

    async def understand(utterance, alone):
        asked.append(alone)
        await enforcer.propose(room, "bruno", join=pb.Join(invite="key"))
        weights = {} if alone else {"prior": -1}
        return Understanding(classification=Classification(speech_act="other", alone=alone, addressing=weights))

    enforcer.understander.understand = understand
    await enforcer.propose(room, "ana", create=pb.Create(app="cognia", language="en", invite="key"))
    await enforcer.propose(room, "ana", say=pb.Say(id="m", text="nice weather today"))
    (said,) = [event for event in await enforcer.rooms.events(room, 0, 100) if event.message.id == "m"]
    assert asked == [True, False]
    assert said.why.addressing.probability == pytest.approx(0.269, abs=0.001)


async def test_a_persons_tally_starts_from_a_count_and_never_falls_short(enforcer):
    redis, person = enforcer.redis, uuid.uuid4().hex
    for _ in range(3):
        await enforcer.propose(uuid.uuid4().hex, person, create=pb.Create(app="cognia", language="en", invite="key"))
    assert await note_seating(redis, person) is None
    assert await count_again(redis, person) == 4
    assert await note_seating(redis, person) == 5
    assert await redis.call("TTL", keys.tally(person)) > 0
