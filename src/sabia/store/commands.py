"""Writes that a script runs after its checks, laid out as `commit.lua` and `records.lua` read them."""

from sabia.store import keys
from sabia.store.connection import Argument
from sabia.v1.bus_pb2 import Effect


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
