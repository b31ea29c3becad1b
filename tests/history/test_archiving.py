"""History moves to the database and back, and reads the same throughout."""

import asyncio
import random
import zlib
from itertools import product

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from sabia.common.clock import now_ms
from sabia.errors import HistoryUnavailable, SabiaError
from sabia.store import Redis, erasure, keys
from sabia.store.archive.export import export
from sabia.store.archiving import change_for_good, finish, read_copy
from sabia.store.attachments import Attachments
from sabia.store.commands import room_commands
from sabia.store.commit import Duplicates
from sabia.store.database import migrate_database
from sabia.store.erasure import erase_person, expire_rooms
from sabia.store.marks import mark_read, marks_of
from sabia.store.pictures import PictureLimits
from sabia.store.repair import find_damage, repair
from sabia.store.search import search
from sabia.store.sql import tables
from sabia.store.takeover import take_over
from sabia.v1 import bus_pb2 as pb
from sabia.v1.room_pb2 import Notice
from sabia_archiver.work import archive_what_is_due
from tests.history.conftest import LEAVE, TRIM, Room
from tests.support.pictures import picture


async def stored_bytes(redis):
    """All that the database holds, uncompressed."""

    def dump(_, link):
        values = [
            value for table in tables.metadata.sorted_tables for row in link.execute(select(table)) for value in row
        ]
        return b"".join(
            zlib.decompress(v) if isinstance(v, bytes) and v[:1] == b"x" else repr(v).encode() for v in values
        )

    return await redis.database.read(dump)


async def found(room, text, others=(), first=1, limit=20):
    async def readable(id):
        return await room.rooms.state(id), first

    among = [room.id, *(each.id for each in others)]
    return [
        hit.event.message.text for hit in await search(room.redis, among, text, ["en", "pt"], readable, limit, 2**62)
    ]


async def exported(redis):
    return [line async for line in export(redis, (), ())]


async def test_every_page_reads_the_same_after_a_trim(room):
    await room.talk(60)
    before = await room.log()
    await room.archive()
    assert await room.redis.call("LLEN", keys.log(room.id)) < 42 < len(before)
    for after, limit in [(0, 1), (31, 2), (32, 32), (90, 20), (95, 500), (len(before), 5), (500, 5)]:
        assert await room.rooms.events(room.id, after, limit) == before[after : after + limit]
    await room.talk(1)
    assert [event.seq for event in await room.log()] == list(range(1, await room.rooms.head(room.id) + 1))


async def test_an_idle_room_leaves_whole_is_read_where_it_is_and_comes_back(room, redis):
    about = await Attachments(redis).add(room.id, picture(), "ana", PictureLimits(), by_owner=True)
    await room.say("look", attachments=[about])
    await room.talk(300)
    await mark_read(redis, room.id, "bruno", 7)
    before = await exported(redis)
    assert (await room.archive(LEAVE), await room.keys_in_redis()) == ("left", [])
    assert await exported(redis) == before
    assert await room.rooms.has_person(room.id, "bruno", "")
    assert await room.rooms.heads(["none", room.id]) == [0, len(await room.log())]
    assert await room.keys_in_redis() == []

    assert isinstance(await room.do("ana", say=pb.Say(id=keys.digest("look"), text="look")), Duplicates)
    assert await exported(redis) == before
    await room.say("back")
    assert (await marks_of(redis, room.id, "bruno")).read == 7
    assert await room.rooms.heads([room.id]) == [len(await room.log())]
    assert await room.archive(LEAVE) == "left"
    assert (await room.log())[-2].message.text == "back"


async def test_a_room_with_an_unsent_picture_stays(room, redis):
    await Attachments(redis).add(room.id, picture(), "ana", PictureLimits(), by_owner=True)
    assert await room.archive(LEAVE) == "copied"


@pytest.mark.parametrize("settings", [TRIM, LEAVE], ids=["trimmed", "left"])
async def test_a_deletion_reaches_the_database_and_its_index(room, redis, settings):
    about = await Attachments(redis).add(room.id, picture(), "ana", PictureLimits(), by_owner=True)
    old = await room.say("the password is swordfish", attachments=[about])
    await room.talk(40)
    new = await room.say("swordfish again")
    await room.archive(settings)
    assert b"swordfish" in await stored_bytes(redis)
    for seq in (old, new):
        await room.do("ana", delete=pb.Delete(seq=seq))
    assert ("swordfish" in str(await room.log()), await found(room, "swordfish")) == (False, [])
    assert await Attachments(redis).content(room.id, about.id) is None
    await room.archive()
    assert [word for word in (b"swordfish", b"WEBP") if word in await stored_bytes(redis)] == []


async def test_an_erasure_has_reached_the_database_when_it_returns(room, redis):
    about = await Attachments(redis).add(room.id, picture(), "bruno", PictureLimits(), by_owner=True)
    await room.say("my diagnosis", by="bruno", attachments=[about])
    await room.talk(40)
    await room.archive(LEAVE)

    async def forget(_):
        await room.do("operator", forget=pb.Remove(member="bruno"))

    erased = await erase_person(redis, "bruno", forget)
    assert (erased.rooms, erased.pictures) == (1, 1)
    assert [word for word in (b"diagnos", b"bruno", b"WEBP") if word in await stored_bytes(redis)] == []


async def test_retention_deletes_a_room_that_has_left_and_its_id_can_be_used_again(room, redis, new_room):
    await room.say("ancient")
    await room.archive(LEAVE)
    assert await expire_rooms(redis, now_ms()) == 1
    assert (await room.rooms.head(room.id), await room.rooms.of_person("ana")) == (0, [])
    assert await room.archive() == "absent"
    assert room.id.encode() not in await stored_bytes(redis)
    again = await new_room(room.id)
    await again.archive(LEAVE)
    assert len(await again.log()) == 2


async def test_a_pass_that_died_or_stalled_loses_and_undoes_nothing(room, redis):
    seq = await room.say("secret")
    await room.talk(40)
    died = await read_copy(redis, room.id, LEAVE)
    await redis.database.write(lambda sql, link: sql.write(link, [died]))
    stalled = await read_copy(redis, room.id, LEAVE)
    await room.do("ana", delete=pb.Delete(seq=seq))
    before = await room.log()
    await room.archive()
    assert await redis.database.write(lambda sql, link: sql.write(link, [stalled])) == set()
    assert await finish(redis, died, LEAVE) == "overtaken"
    assert (await room.log(), b"secret" in await stored_bytes(redis)) == (before, False)


@pytest.mark.parametrize("change", ["message", "mark"])
async def test_a_room_that_changes_during_its_last_pass_stays(room, redis, change):
    copy = await read_copy(redis, room.id, LEAVE)
    await redis.database.write(lambda sql, link: sql.write(link, [copy]))
    await (room.say("wait") if change == "message" else mark_read(redis, room.id, "ana", 1))
    assert await finish(redis, copy, LEAVE) == "copied"


async def test_search_stems_in_the_rooms_language_and_joins_both_stores(room, new_room):
    other, strangers = await new_room(language="pt"), await new_room()
    first = await room.say("We are Running late")
    await other.say("Os investimentos renderam")
    await strangers.say("running")
    for each in (room, other, strangers):
        await each.archive(LEAVE)
    await room.say("she runs late, 100% of the time")
    assert await found(room, "late run") == ["she runs late, 100% of the time", "We are Running late"]
    assert await found(room, "INVESTIMENTO", [other]) == ["Os investimentos renderam"]
    assert await found(room, "late", first=first + 1, limit=1) == ["she runs late, 100% of the time"]
    assert [await found(room, text) for text in ("%", "' OR 1=1 --", "late \0 zebra")] == [[], [], []]


async def test_the_index_gives_the_latest_messages_that_each_hold_all_the_words(room, redis, new_room):
    chance, rooms = random.Random(1), [room, await new_room(), await new_room()]
    for number in range(600):
        # Most blocks hold both words, and few messages do.
        said = "red fox" if number % 97 == 0 else chance.choice(["red", "fox", "dog"])
        await chance.choice(rooms).say(f"{said} n{number}")
        if number % 50 == 0:
            await room.archive()
    for each in rooms:
        await each.archive(LEAVE)
    logs = [(event, each.id) for each in rooms for event in await each.log()]
    times = sorted(event.at for event, _ in logs)
    for stems, before, limit in product((["red", "fox"], ["dog"], ["5"]), (2**62, times[300], times[90]), (1, 3, 500)):
        matching = [(event, id) for event, id in logs if set(stems) <= set(event.message.text.split())]
        right = sorted(((event.at, id, event.seq) for event, id in matching if event.at < before), reverse=True)
        asked = ([each.id for each in rooms], {"en": stems}, before, limit)
        assert await redis.database.read(lambda sql, link, asked=asked: sql.search(link, *asked)) == right[:limit]


async def test_an_edit_changes_its_own_words_in_the_index_and_not_its_neighbours(room):
    seq = await room.say("meet on monday")
    await room.say("monday suits me")
    await room.talk(70)
    await room.archive()
    await room.do("ana", edit=pb.Edit(seq=seq, text="meet on friday"))
    await room.archive()
    assert (await found(room, "monday"), await found(room, "friday")) == (["monday suits me"], ["meet on friday"])


async def test_the_migrations_give_todays_tables_and_can_run_again(redis, database_url):
    def differences(_, link):
        context = MigrationContext.configure(link, opts={"version_table": "sabia_version"})
        return [each for each in compare_metadata(context, tables.metadata) if each[0] != "remove_index"]

    assert migrate_database(database_url) == ("1", "1")
    assert await redis.database.read(differences) == []
    assert await redis.database.read(lambda _, link: link.scalar(select(func.count()).select_from(tables.store))) == 1


async def test_a_missing_or_wrong_database_is_refused(room, own_redis_url, tmp_path):
    await room.archive(LEAVE)
    migrate_database(wrong := f"sqlite:///{tmp_path}/other.db")
    without, mistaken = Redis(own_redis_url, ""), Redis(own_redis_url, wrong)
    with pytest.raises(SabiaError, match="Set SABIA_DATABASE_URL"):
        await without.open()
    with pytest.raises(SabiaError, match="another database"):
        await take_over(mistaken)
    with pytest.raises(HistoryUnavailable, match="lacks this history"):
        await type(room.rooms)(mistaken).events(room.id, 0, 5)
    await without.close()
    await mistaken.close()


async def test_a_deletion_reaches_the_picture_and_snapshot_of_a_pass_that_never_finished(room, redis):
    await room.archive()
    about = await Attachments(redis).add(room.id, picture(), "ana", PictureLimits(), by_owner=True)
    seq = await room.say("swordfish", attachments=[about])
    died = await read_copy(redis, room.id, LEAVE)
    await redis.database.write(lambda sql, link: sql.write(link, [died]))
    await room.do("ana", delete=pb.Delete(seq=seq))
    await room.archive()
    assert [word for word in (b"swordfish", b"WEBP") if word in await stored_bytes(redis)] == []


async def test_a_stalled_pass_does_not_leave_an_expired_room_in_the_database(room, redis):
    await room.say("ancient")
    stalled = await read_copy(redis, room.id, TRIM)
    await expire_rooms(redis, now_ms())
    await room.archive()
    await redis.database.write(lambda sql, link: sql.write(link, [stalled]))
    await finish(redis, stalled, TRIM)
    assert await redis.call("ZRANGE", keys.archive(keys.partition(room.id)), 0, -1) == [room.id.encode()]
    await room.archive()
    assert b"ancient" not in await stored_bytes(redis)


async def test_retention_deletes_a_room_that_a_restored_database_lacks(room, redis):
    await room.archive(LEAVE)
    await redis.database.write(lambda _, link: link.execute(tables.blocks.delete()).rowcount)
    assert (await expire_rooms(redis, now_ms()), await room.rooms.head(room.id)) == (1, 0)


async def test_two_erasures_that_overtake_each_other_both_end(room, redis, monkeypatch):
    await room.talk(5)
    write = redis.database.write

    async def slowly(work):
        await asyncio.sleep(0.1)
        return await write(work)

    async def erase(delay):
        await asyncio.sleep(delay)
        await change_for_good(redis, room.id, room_commands(room.id))

    monkeypatch.setattr(redis.database, "write", slowly)
    async with asyncio.timeout(30):
        await asyncio.gather(erase(0), erase(0.05))
    assert b"filler" in await stored_bytes(redis)


async def test_an_erasure_that_reads_a_page_again_erases_as_much(room, redis, monkeypatch):
    alone, touch = Room(redis, room.rules), erasure.touch
    await alone.do("ana", create=pb.Create(app=room.rules.app.name, language="en", invite="i"))
    await alone.do("backend", service=True, post=pb.Post(notice=Notice(text="Your diagnosis is ready")))
    await alone.do("bruno", join=pb.Join(invite="i"))
    seqs = [await alone.say("oops", by="bruno")]

    async def after_a_deletion(*arguments):
        if seqs and arguments[1] == alone.id:
            await alone.do("bruno", delete=pb.Delete(seq=seqs.pop()))
        return await touch(*arguments)

    monkeypatch.setattr(erasure, "touch", after_a_deletion)
    await erase_person(redis, "ana", lambda _: asyncio.sleep(0))
    assert (seqs, "diagnosis" in str(await alone.log())) == ([], False)


async def test_the_archiver_makes_room_in_a_full_redis(room, redis):
    await redis.call("ZADD", keys.archive(keys.partition(room.id)), 0, room.id)
    await redis.call("CONFIG", "SET", "maxmemory", 1)
    try:
        await take_over(redis)
        await archive_what_is_due(redis, LEAVE)
    finally:
        await redis.call("CONFIG", "SET", "maxmemory", 0)
    assert (await room.keys_in_redis(), len(await room.log())) == ([], 2)


async def test_a_page_of_a_search_does_not_end_among_messages_of_one_moment(room, monkeypatch):
    now = now_ms()
    for moment, text in [(0, "late 1"), (1, "late 2"), (1, "late 3"), (1, "late 4"), (2, "late 5")]:
        monkeypatch.setattr("tests.history.conftest.now_ms", lambda moment=moment: now + moment)
        await room.say(text)
    await room.archive(LEAVE)
    assert await found(room, "late", limit=1) == ["late 5"]
    assert await found(room, "late", limit=2) == ["late 5", "late 4", "late 3", "late 2"]


async def test_a_damaged_room_is_repaired_after_it_has_left(room, redis):
    await room.talk(2)
    log = await room.log()
    # The state counts an event that the log lacks in its place.
    await redis.call("LSET", keys.log(room.id), -1, log[-3].SerializeToString())
    await room.archive(LEAVE)
    assert await room.keys_in_redis() == []
    assert await repair(redis, await find_damage(redis, room.id))
    assert await find_damage(redis, room.id) is None


async def test_plain_talk_waits_for_its_block_to_fill_and_a_deletion_does_not(room, redis):
    async def wait_ms():
        return float(await redis.call("ZSCORE", keys.archive(keys.partition(room.id)), room.id)) - now_ms()

    seq = await room.say("a secret")
    assert 10_000 < await wait_ms() <= 30_000
    await room.do("ana", delete=pb.Delete(seq=seq))
    assert await wait_ms() <= 2000
    await room.archive()
    await room.talk(16)
    assert await wait_ms() <= 2000
