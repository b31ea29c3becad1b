"""A quick upper bound on the rooms that a person is in, since counting them reads every partition.

It goes up before each attempt to seat the person, and comes down only when it is counted again.
"""

from sabia.store import keys
from sabia.store.connection import Redis, Script
from sabia.store.rooms import Rooms

_KEPT_SECONDS = 7 * 86_400
_RAISE = Script("return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('INCR', KEYS[1])")


async def note_seating(redis: Redis, user_id: str) -> int | None:
    """The bound with one more room, or None if the person's rooms have not been counted lately."""
    bound: int | None = await redis.run(_RAISE, [keys.tally(user_id)], [])
    return bound


async def count_again(redis: Redis, user_id: str) -> int:
    """The rooms that the person is in, and one more for the room that they are about to enter."""
    bound = await Rooms(redis).count_open(user_id) + 1
    await redis.call("SET", keys.tally(user_id), bound, "EX", _KEPT_SECONDS)
    return bound
