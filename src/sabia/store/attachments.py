"""A room's pictures, kept beside its log. A message only names them, so erasing one rewrites no event."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence

from sabia.common.clock import now_ms
from sabia.room.refusals import Code
from sabia.store import keys
from sabia.store.archiving import change_for_good
from sabia.store.commands import Commands, room_commands
from sabia.store.connection import Argument, Redis, Script
from sabia.store.pictures import Picture, PictureLimits, PictureRefused, reencode
from sabia.store.rooms import Rooms
from sabia.store.unsent import KEPT_MS
from sabia.store.waking import bring_back
from sabia.v1.room_pb2 import Attachment, OwnedAttachment

# KEYS: the room, its attachments, their contents, the owner's index, and the room's and partition's unsent pictures.
# ARGV: id, record, content, room, the room's limit; and for a person's upload their digest, their limit and its expiry.
_ADD = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 then return 'absent' end
local is_new = redis.call('HEXISTS', KEYS[2], ARGV[1]) == 0
if is_new and redis.call('HLEN', KEYS[2]) >= tonumber(ARGV[5]) then return false end
if is_new and ARGV[6] then
  local unsent = 0
  for _, owner in ipairs(redis.call('HVALS', KEYS[5])) do
    if owner == ARGV[6] then unsent = unsent + 1 end
  end
  if unsent >= tonumber(ARGV[7]) then return 'unsent' end
  redis.call('HSET', KEYS[5], ARGV[1], ARGV[6])
end
if ARGV[6] and redis.call('HEXISTS', KEYS[5], ARGV[1]) == 1 then
  redis.call('ZADD', KEYS[6], ARGV[8], ARGV[4] .. ' ' .. ARGV[1])
end
redis.call('HSET', KEYS[3], ARGV[1], ARGV[3])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
redis.call('SADD', KEYS[4], ARGV[4])
redis.call('HINCRBY', KEYS[1], 'touches', 1)
return true
""")


class Attachments:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def add(
        self, room: str, upload: bytes, owner: str, limits: PictureLimits, *, by_owner: bool = False
    ) -> Attachment:
        """A picture that its owner uploads, as against one that a bot attaches, is `unsent` at first."""
        about, content = await asyncio.to_thread(reencode, upload, owner, limits)
        partition = keys.partition(room)
        names = [keys.room(room), keys.attachments(room), keys.contents(room), keys.attachments_of(partition, owner)]
        names += (keys.unsent(room), keys.expiring(partition))
        record = OwnedAttachment(about=about, owner=owner).SerializeToString()
        unsent = (keys.digest(owner), limits.max_unsent_pictures, now_ms() + KEPT_MS) if by_owner else ()
        arguments: Sequence[Argument] = (about.id, record, content, room, limits.max_room_pictures, *unsent)
        while (outcome := await self._redis.run(_ADD, names, arguments)) == b"absent":
            if not await Rooms(self._redis).head(room):
                raise PictureRefused(Code.NOT_FOUND, "There is no such room.")
            await bring_back(self._redis, room)
        if outcome == b"unsent":
            detail = f"You have {limits.max_unsent_pictures} pictures here that you have not sent, which is the limit."
            raise PictureRefused(Code.LIMIT, detail)
        if not outcome:
            detail = f"This room has {limits.max_room_pictures:,} pictures, which is the limit."
            raise PictureRefused(Code.LIMIT, detail)
        return about

    async def find(self, room: str, ids: Sequence[str]) -> list[OwnedAttachment | None]:
        stored = await Rooms(self._redis).pairs(room, "attachments", ids)
        return [OwnedAttachment.FromString(stored[id]) if id in stored else None for id in map(str.encode, ids)]

    async def content(self, room: str, attachment: str) -> bytes | None:
        content: bytes | None = await self._redis.call("HGET", keys.contents(room), attachment)
        # The database may still hold a picture that has just been deleted, so the room's list decides.
        if content is None and self._redis.database and (await self.find(room, [attachment]))[0]:
            content = await self._redis.database.read(lambda sql, link: sql.picture(link, room, attachment))
        return content

    async def of_room(self, room: str) -> AsyncIterator[tuple[str, Picture]]:
        """Each with its owner."""
        for owned in await self._listed(room):
            if content := await self.content(room, owned.about.id):
                yield owned.owner, Picture(owned.about, content)

    async def erase(self, owner: str, within: tuple[str, str] | None = None, organisation: str | None = None) -> int:
        """Deletes a person's pictures, everywhere, `within` an app and organisation, or in one `organisation`."""
        erased = 0
        for number in range(keys.PARTITIONS):
            index = keys.attachments_of(number, owner)
            for room in [each.decode() for each in await self._redis.call("SMEMBERS", index)]:
                place = await self._place_of(room)
                if within not in (None, place) or organisation not in (None, place[1]):
                    continue
                if ids := [owned.about.id for owned in await self._listed(room) if owned.owner == owner]:
                    commands = room_commands(room)
                    for key in (keys.contents, keys.unsent, keys.attachments):
                        commands.add("HDEL", key(room), *ids)
                    await change_for_good(self._redis, room, commands)
                    erased += len(ids)
                await self._redis.call("SREM", index, room)
        return erased

    async def _place_of(self, room: str) -> tuple[str, str]:
        state = await Rooms(self._redis).state(room)
        return state.app, state.organisation

    async def _listed(self, room: str) -> list[OwnedAttachment]:
        stored = (await Rooms(self._redis).pairs(room, "attachments")).values()
        return [OwnedAttachment.FromString(each) for each in sorted(stored)]


def write_picture(commands: Commands, room: str, owner: str, picture: Picture) -> None:
    """For a room that is written whole, from an export."""
    about, content = picture
    commands.add("HSET", keys.contents(room), about.id, content)
    commands.add(
        "HSET", keys.attachments(room), about.id, OwnedAttachment(about=about, owner=owner).SerializeToString()
    )
    commands.add("SADD", keys.attachments_of(keys.partition(room), owner), room)
