"""Learnt beliefs on a real Redis."""

import asyncio
import uuid

from sabia.apps import load_apps
from sabia.sdk import Data, Turn
from sabia.sdk.backend import RedisBackend
from sabia.sdk.planning import Planner, asking_domain
from sabia.store import Redis
from sabia.v1.bus_pb2 import Grant

APP = load_apps()["travel"]
DOMAIN = asking_domain(["tea", "coffee"], question=2, correction=10)


async def test_replicas_share_counts_and_each_dialogue_counts_once(redis_url):
    replicas, organisation = [Redis(redis_url), Redis(redis_url)], uuid.uuid4().hex

    def turn(id, replica, attempt=0):
        grant = Grant(room="r", bot="b", app="a", organisation=organisation, id=id, attempt=attempt)
        return Turn(APP, grant, RedisBackend(replicas[replica]))

    def learn(turn, dialogue, *acts):
        return Planner("drink", DOMAIN).learn(turn, str(dialogue), acts)

    try:
        assert (await Planner("drink", DOMAIN).decide(turn(0, 0))).act == "ask"
        twice = [(dialogue, replica) for dialogue in range(20) for replica in (0, 1)]
        await asyncio.gather(*(learn(turn(n, replica, replica), n, "ask", "answer-tea") for n, replica in twice))
        await learn(turn(50, 0), 0, "ask", "answer-tea")
        await learn(turn(51, 0), "guessed", "assume-tea", "accept")
        await learn(turn(52, 1), "guessed", "assume-tea", "correct-to-coffee")
        reader = turn(53, 1)
        counts = await Data(reader.backend, reader.grant).get("planner.counts", "drink")
        assert counts == {"wants-tea": 20, "wants-coffee": 1}
        assert (await Planner("drink", DOMAIN).decide(reader)).act == "assume-tea"
    finally:
        for replica in replicas:
            await replica.close()
