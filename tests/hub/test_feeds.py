"""What a hub keeps of a room in memory."""

from types import SimpleNamespace

from sabia.v1.bus_pb2 import Events
from sabia.v1.room_pb2 import Event, Mark, Message
from sabia_hub.feeds import Feed


async def test_a_busy_rooms_erased_text_leaves_memory():
    async def stored(room, after, limit):
        return [Event(seq=1, erased=Mark())]

    feed = Feed("room", SimpleNamespace(events=stored))
    kinds = []
    for seq in (1, 2, 3):
        published = Events(events=[Event(seq=seq, message=Message(text="secret"))])
        await feed.receive(SimpleNamespace(data=published.SerializeToString()))
        kinds.append((await feed.after(0))[0].type)
        feed.age()
    assert kinds == ["message", "message", "erased"]
