import asyncio
from pathlib import Path

import pytest

from sabia.local.ports import Ports
from sabia.local.supervisor import Supervisor
from tests.support.dictation import SCRIBE
from tools.faults.balancer import Balancer
from tools.faults.clients import open_room
from tools.faults.rig import Rig
from tools.faults.servers import Servers


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    env = {"SABIA_LEASE_MS": "1000", "SABIA_STALLED_READER_SECONDS": "1"}
    with Rig(tmp_path_factory.mktemp("rig"), apps=[Path(__file__).with_name("lab"), SCRIBE], env=env) as running:
        yield running


@pytest.fixture
async def balancer(rig):
    await rig.whole()
    balancer = Balancer(rig)
    yield balancer
    balancer.close()


@pytest.fixture
async def live_room(balancer):
    """Opens a room whose people are listening."""
    listeners = []

    async def opened(*arguments, **options):
        room = await open_room(balancer, *arguments, **options)
        listeners.extend(asyncio.create_task(person.listen()) for person in room.people)
        return room

    yield opened
    for listener in listeners:
        listener.cancel()


@pytest.fixture
def supervisor(tmp_path):
    with Supervisor(tmp_path) as running:
        yield running


@pytest.fixture
def servers(tmp_path, supervisor):
    with Ports() as ports:
        yield Servers(tmp_path, ports, supervisor)
