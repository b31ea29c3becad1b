"""Writes that a script runs after its checks, laid out as `commit.lua` and `records.lua` read them."""

from pathlib import Path

from sabia.store import keys
from sabia.store.connection import Argument, Script
from sabia.v1.bus_pb2 import Effect
from sabia.v1.room_pb2 import Event


def room_script(source: str) -> Script:
    """One that can call `run`. Its first keys are those that `room_commands` starts with."""
    return Script(Path(__file__).with_name("commands.lua").read_text() + source)


def room_commands(room: str) -> "Commands":
    return Commands(keys.room(room), keys.ids(room), keys.log(room))


class Commands:
    def __init__(self, *first_keys: str) -> None:
        self.keys = {key: index for index, key in enumerate(first_keys, 1)}
        self.arguments: list[Argument] = []

    def index(self, key: str) -> int:
        return self.keys.setdefault(key, len(self.keys) + 1)

    def add(self, name: str, key: str, *arguments: Argument) -> None:
        self.arguments += (len(arguments), name, self.index(key), *arguments)

    def post(self, effect: Effect) -> None:
        partition = keys.effect_partition(effect.id)
        self.add("HSET", keys.outbox(partition), effect.id, effect.SerializeToString())
        self.add("ZADD", keys.effects(partition), effect.due, effect.id)

    def rewrite(self, room: str, event: Event) -> None:
        self.add("REWRITE", keys.patches(room), event.seq, event.SerializeToString())

    def archive_at(self, room: str, due: int) -> None:
        """Has the archiver look at the room by then."""
        self.add("ZADD", keys.archive(keys.partition(room)), "LT", due, room)
