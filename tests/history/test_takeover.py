"""Nothing is archived while a replica runs that would overlook the database."""

import asyncio

import redis.asyncio

from sabia.store import Redis
from sabia.store.takeover import unready_replicas


async def test_old_replicas_and_those_with_no_database_are_seen_and_tools_are_not(own_redis_url, tmp_path):
    url = f"sqlite:///{tmp_path}/history.db"
    archiver, ready, unset = Redis(own_redis_url, url), Redis(own_redis_url, url), Redis(own_redis_url, "")
    await ready.call("PING")
    async with redis.asyncio.from_url(own_redis_url) as old, redis.asyncio.from_url(own_redis_url) as tool:
        await tool.info()
        await old.ping()
        await unset.call("PING")
        async with asyncio.timeout(30):
            while len(await unready_replicas(archiver)) < 2:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        assert len(await unready_replicas(archiver)) == 2
        await unset.close()
        await old.aclose()
        assert await unready_replicas(archiver) == []
    await archiver.close()
    await ready.close()
