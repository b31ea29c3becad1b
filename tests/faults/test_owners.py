"""Enforcers' ownership of rooms, on a real NATS: who gets a proposal as they come, fill up, fall silent and go."""

import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest

from sabia.bus import PROPOSALS, Bus, Proposer, Puller
from sabia.bus.backlog import backlog
from sabia.v1.bus_pb2 import Ack, Proposal
from sabia_enforcer.ownership import Ownership
from tests.support import eventually

ROOMS = [f"room{number}" for number in range(3000)]


class Enforcer:
    """The real queue and ownership, around a handler that only acknowledges."""

    def __init__(self, bus, capacity, store="ours"):
        self.bus, self.taken, self.may_work = bus, [], asyncio.Event()
        self.may_work.set()
        self.puller = Puller(bus, PROPOSALS, self.handle, capacity)
        self.ownership = Ownership(bus, SimpleNamespace(store_id=store), self.puller, lambda: True)
        self.id = self.ownership.id
        self.tasks = [asyncio.create_task(work) for work in (self.puller.run(), self.ownership.offer_forever())]

    async def handle(self, payload):
        self.taken.append(proposal := Proposal.FromString(payload))
        await self.may_work.wait()
        if proposal.reply_to:
            await self.bus.publish(proposal.reply_to, Ack(seq=1).SerializeToString())

    async def die(self):
        for task in self.tasks:
            task.cancel()
        await self.bus.close()


@pytest.fixture
async def system(servers):
    url, enforcers, strangers = servers.start_nats(), [], []

    async def connected():
        await (bus := Bus(url)).open(asyncio.Event())
        return bus

    def owners():
        return [proposer.owners.of(room) for room in ROOMS]

    async def add(capacity=512):
        enforcers.append(enforcer := Enforcer(await connected(), capacity))
        await eventually(lambda: enforcer.puller.ready and set(owners()) == {each.id for each in enforcers})
        return enforcer

    async def add_stranger():
        strangers.append(stranger := Enforcer(await connected(), 512, store="theirs"))
        await eventually(lambda: stranger.puller.ready and proposer.owners.is_queue_shared and proposer.owners.of(""))

    bus = await connected()
    await (proposer := Proposer(bus, lambda: "ours")).open()
    yield SimpleNamespace(bus=bus, proposer=proposer, add=add, add_stranger=add_stranger, owners=owners)
    for enforcer in enforcers + strangers:
        await enforcer.die()
    await bus.close()


async def test_shares_are_even_and_a_newcomer_moves_only_its_own(system):
    for _ in range(3):
        await system.add()
    before = system.owners()
    newcomer = await system.add()
    after = system.owners()
    assert all(650 < share < 850 for share in Counter(after).values())
    assert {now for now, was in zip(after, before, strict=True) if now != was} == {newcomer.id}
    await newcomer.ownership.leave()
    await eventually(lambda: system.owners() == before)


async def test_a_proposal_for_a_dead_owner_is_sent_to_another(system):
    first, second = await system.add(), await system.add()
    room = ROOMS[system.owners().index(first.id)]
    await system.proposer.propose(Proposal(room=room), 10)
    assert (len(first.taken), len(second.taken)) == (1, 0)
    await first.die()
    await system.proposer.propose(Proposal(room=room), 10)
    assert second.taken


async def test_later_copies_go_to_the_queue_unless_another_installation_takes_from_it(system):
    own = await system.add()
    queue = await system.bus.client.subscribe(PROPOSALS.subject)
    await system.proposer.send(Proposal(room="before", attempt=1))
    await eventually(lambda: own.taken)
    await system.add_stranger()
    await system.proposer.send(Proposal(room="after", attempt=1))
    await eventually(lambda: len(own.taken) == 2)
    await system.bus.client.publish(PROPOSALS.subject, Proposal(room="end").SerializeToString())
    queued = [Proposal.FromString((await queue.next_msg(30)).data).room for _ in range(2)]
    assert queued == ["before", "end"]


async def test_a_silent_owner_is_given_up(system):
    silent, other = await system.add(), await system.add()
    silent.tasks[1].cancel()
    await eventually(lambda: set(system.owners()) == {other.id})


async def test_what_a_full_owner_cannot_take_waits_in_the_queue_that_is_measured(system):
    enforcer = await system.add(capacity=8)
    enforcer.may_work.clear()
    for room in ROOMS[:100]:
        await system.proposer.send(Proposal(room=room))

    async def all_are_counted():
        waiting = await backlog(system.bus, PROPOSALS)
        return waiting and waiting.depth + len(enforcer.taken) == 100

    await eventually(all_are_counted)
    assert len(enforcer.taken) <= 16
    enforcer.may_work.set()
    await eventually(lambda: sorted(each.room for each in enforcer.taken) == sorted(ROOMS[:100]))
    await eventually(lambda: set(system.owners()) == {enforcer.id})
