"""Two replicas of each service, on real processes: order, reconnects, leases, overload, and a short fault run."""

import asyncio
import signal
import socket
from contextlib import suppress

import nats
import orjson
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from sabia.store import keys
from tests.support import eventually
from tools.faults.checker import Expected, Sent, check
from tools.faults.clients import open_room, question, simulation, small_talk
from tools.faults.overload import Tally, ask
from tools.faults.rig import wait_for
from tools.faults.run import Plan, Run

HUBS = ("hub.1", "hub.2")
FIVE = [[Expected("slow", word)] for word in ("one", "two", "three", "four", "five")]


async def assert_sound(room, balancer):
    log = await room.log(balancer)
    await eventually(lambda: all(len(person.history.seen) >= len(log) for person in room.people))
    assert check(log, [person.history for person in room.people]) == []
    return log


async def metric(rig, process, name, **labels):
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", rig.supervisor.process(process).spec.env["SABIA_METRICS_PORT"]
    )
    writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
    text = (await reader.read()).decode().partition("\r\n\r\n")[2]
    writer.close()
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


async def next_frame(stream, **wanted):
    while not wanted.items() <= (frame := orjson.loads(await stream.recv())).items():
        pass
    return frame


def names(count):
    return tuple(f"P{number}" for number in range(count))


async def test_two_hubs_give_everyone_one_order_for_200_interleaved_messages(live_room, balancer):
    room = await live_room(names(8), hubs=HUBS)

    async def talk(person, to):
        for number in range(25):
            await person.say(small_talk(f"m{number}", to), by_socket=number % 2 == 0)

    await asyncio.gather(*(talk(person, f"P{(index + 1) % 8}") for index, person in enumerate(room.people)))
    assert sum(event.type == "message" for event in await assert_sound(room, balancer)) == 200


async def test_rooms_are_shared_out_and_their_commits_seldom_conflict(rig, live_room):
    async def commits(outcome):
        return [await metric(rig, f"enforcer.{n}", "sabia_commits_total", outcome=outcome) for n in (1, 2)]

    rooms = [await live_room(hubs=HUBS) for _ in range(16)]
    conflicts, committed = await commits("conflict"), await commits("committed")
    for room in rooms:
        for number, person in enumerate(room.people * 2):
            await person.say(question(f"m{number}"), by_socket=True)
    made = [now - before for now, before in zip(await commits("committed"), committed, strict=True)]
    # Without owners it is a third. A message that a busy machine has to send again may still conflict.
    assert sum(await commits("conflict")) - sum(conflicts) < 0.1 * sum(made)
    assert all(made)


async def test_typing_reaches_another_hub_and_the_first_releases(rig, balancer):
    room = await open_room(balancer)
    ana, bruno = room.people
    hearing = await connect(f"ws://127.0.0.1:{rig.hubs['hub.1']}/v1/rooms/{room.id}/stream", proxy=None)
    await hearing.send(orjson.dumps({"type": "auth", "token": bruno.token, "signals": True}).decode())
    await next_frame(hearing, type="ready")
    earlier_hub = await nats.connect(rig.servers.nats_url(rig.servers.nats["nats.1"]))
    heard = await earlier_hub.subscribe("sabia.typing")
    await earlier_hub.request("$JS.API.INFO", timeout=10)
    typist = await balancer.socket(room.id, ana.token, hub="hub.2")
    await typist.send('{"type": "typing"}')
    member = (await next_frame(hearing, type="typing"))["member"]
    assert orjson.loads((await heard.next_msg(10)).data)[:2] == [room.id, member]
    await earlier_hub.publish("sabia.typing", orjson.dumps([room.id, "carla"]))
    assert (await next_frame(hearing, type="typing"))["member"] == "carla"
    await asyncio.gather(earlier_hub.close(), hearing.close(), typist.close())


async def test_eight_people_at_once_wait_for_no_lock(live_room, balancer):
    room = await live_room(names(8), "lab", HUBS)
    slowly = [[Expected("slow", "Done")]]
    await asyncio.gather(*(person.say(Sent("m", "@slow work", slowly), by_socket=True) for person in room.people))
    messages = [event for event in await assert_sound(room, balancer) if event.type == "message"]
    assert [event.bot for event in messages] == [False] * 8 + [True] * 8


async def test_five_messages_from_a_bot_keep_their_order(live_room, balancer):
    room = await live_room(app="lab", hubs=HUBS)
    await asyncio.gather(*(person.say(Sent("m", "@slow", FIVE), by_socket=True) for person in room.people))
    await assert_sound(room, balancer)


async def test_a_socket_that_drops_after_the_first_of_five_replies_gets_the_other_four(balancer):
    room = await open_room(balancer, ("Ana",))
    token = room.people[0].token
    stream = await balancer.socket(room.id, token, hub="hub.1")
    await stream.send(orjson.dumps({"type": "say", "id": "m", "text": simulation("m", 5000).text}).decode())
    first = await next_frame(stream, type="message", bot=True)
    stream.transport.abort()
    stream = await balancer.socket(room.id, token, f"after={first['seq']}&at={first['at']}", "hub.2")
    rest = [await next_frame(stream)]
    while rest[-1]["type"] != "turn_closed":
        rest.append(await next_frame(stream))
    assert [frame["seq"] for frame in rest] == [event.seq for event in (await room.log(balancer))[first["seq"] :]]
    assert sum(frame["type"] == "message" for frame in rest) == 4


async def test_ten_grants_for_a_bot_that_needs_most_of_its_lease_get_ten_answers(live_room, balancer):
    rooms = [await live_room(("Ana",), "lab") for _ in range(10)]
    slowly = [[Expected("slow", "Done")]]
    await asyncio.gather(*(room.people[0].say(Sent("m", "@slow work", slowly), by_socket=False) for room in rooms))
    for room in rooms:
        await assert_sound(room, balancer)


async def test_the_stale_reply_of_a_replica_paused_past_its_lease_is_refused(rig, live_room, balancer):
    room = await live_room(("Ana",), "lab")
    link = rig.links["slow.slow.1>nats"]
    worked = await metric(rig, "slow.slow.1", "sabia_bot_seconds_count")
    link.cut_at(b"PUB sabia.proposals", delivered=True)

    async def ask_until_it_is_chosen():
        for number in range(100):
            if not link.sprung.is_set():
                sent = Sent(f"m{number}", "@slow work", [[Expected("slow", "Done")]])
                await room.people[0].say(sent, by_socket=True)

    asking = asyncio.create_task(ask_until_it_is_chosen())
    await wait_for(link.sprung.is_set, "its first renewal")
    rig.send("slow.slow.1", signal.SIGSTOP)
    await asking
    answered = await room.log(balancer)
    link.cut_at(b"Done: ", delivered=True)
    link.restore(keep_trap=True)
    rig.send("slow.slow.1", signal.SIGCONT)
    await wait_for(link.sprung.is_set, "its stale reply")
    link.restore()
    assert await metric(rig, "slow.slow.1", "sabia_bot_seconds_count") > worked
    await room.people[0].say(Sent("after", "@slow work", [[Expected("slow", "Done")]]), by_socket=True)
    assert len(await assert_sound(room, balancer)) == len(answered) + 3


async def test_the_timeout_message_comes_once_though_the_enforcers_are_killed(rig, live_room, balancer):
    room = await live_room(("Ana",))
    ana, experts, enforcers = room.people[0], ("experts.cdbguru.1", "experts.cdbguru.2"), ("enforcer.1", "enforcer.2")
    for name in experts:
        rig.send(name, signal.SIGSTOP)
    asking = asyncio.create_task(ana.say(Sent("m", question("m").text, [[Expected("cognia", "")]]), by_socket=True))
    await eventually(lambda: ana.history.sent and ana.history.sent[0].seq)
    await asyncio.gather(*map(rig.kill, enforcers))
    await asyncio.gather(*map(rig.revive, enforcers))
    await asking
    for name in experts:
        rig.send(name, signal.SIGCONT)
    await ana.say(question("after"), by_socket=True)
    assert [event.type for event in await assert_sound(room, balancer)].count("passed") == 1


@pytest.mark.parametrize("regrown", [0, 3])
async def test_a_restored_backup_gives_a_reset_and_never_a_skip(rig, balancer, regrown):
    room = await open_room(balancer)
    token, path = room.people[0].token, f"/v1/rooms/{room.id}/messages"
    stored = [keys.room(room.id), keys.log(room.id), keys.ids(room.id)]
    await balancer.insist("POST", path, token, {"id": "kept", "text": "@Bruno one"})
    backup = {key: rig.servers.command("redis.1", "DUMP", key) for key in stored}
    stream = await balancer.socket(room.id, token)
    said = await balancer.insist("POST", path, token, {"id": "undone", "text": "@Bruno two"})
    last = await next_frame(stream, type="turn_closed", turn=said["seq"])
    for key, dump in backup.items():
        rig.servers.command("redis.1", "RESTORE", key, 0, dump, "REPLACE")
    for number in range(regrown):
        await balancer.insist("POST", path, token, {"id": f"new{number}", "text": "@Bruno three"})
    assert (await next_frame(stream))["type"] == "reset"
    resumed = await balancer.socket(room.id, token, f"after={last['seq']}&at={last['at']}")
    assert (await next_frame(resumed))["type"] == "reset"


async def test_an_idle_room_goes_on_after_everything_in_memory_has_forgotten_it(rig, live_room, balancer):
    room = await live_room(hubs=HUBS)
    ana, bruno = room.people
    await ana.say(question("before"), by_socket=True)
    stored = [keys.room(room.id), keys.log(room.id), keys.ids(room.id), keys.people(room.id)]
    assert [rig.servers.command("redis.1", "TTL", key) for key in stored] == [-1] * 4
    for name in ("nats.1", "enforcer.1", "enforcer.2"):
        await rig.kill(name)
    await asyncio.gather(*map(rig.revive, ("nats.1", "enforcer.1", "enforcer.2")))
    await bruno.say(question("after"), by_socket=True)
    await assert_sound(room, balancer)
    assert ana.reconnects == bruno.reconnects == 0


async def test_a_late_copy_of_a_request_does_not_undo_a_later_one(rig, balancer):
    link = rig.links["enforcer.1>redis"]
    link.sprung.clear()
    # Only a room that prefers the first enforcer springs the trap.
    while not link.sprung.is_set():
        link.restore()
        room = await open_room(balancer, ("Ana",))
        token, path = room.people[0].token, f"/v1/rooms/{room.id}"
        link.cut_at(b"HSET", delivered=False)
        await balancer.insist("POST", f"{path}/invite", token, hub="hub.2")
    latest = await balancer.insist("POST", f"{path}/invite", token, hub="hub.2")
    before = await metric(rig, "enforcer.1", "sabia_commits_total")

    async def tried_again():
        return await metric(rig, "enforcer.1", "sabia_commits_total") > before

    link.restore()
    await eventually(tried_again)
    await rig.whole()
    assert (await balancer.insist("GET", path, token))["invite"] == latest["invite"]


async def test_a_flood_is_refused_while_others_are_answered(balancer):
    flooder, other = [(await open_room(balancer, ("Ana",))).people[0] for _ in range(2)]
    flood, others = Tally(), Tally()
    flooding = asyncio.gather(*(ask(balancer, flooder, flood, "hub.2") for _ in range(300)))
    await eventually(lambda: flood.outcomes["refused"])
    await ask(balancer, other, others, "hub.2")
    await flooding
    assert others.outcomes == {"right": 1}
    assert flood.outcomes.keys() == {"right", "refused"}


async def test_open_turns_count_against_a_hubs_places_until_they_close(rig, balancer):
    room = await open_room(balancer, ("Ana",), "lab")

    async def taken(count):
        return await metric(rig, "hub.2", "sabia_admission_places") == count

    await eventually(lambda: taken(0))
    message = {"id": "m", "text": "@slow work"}
    await balancer.insist("POST", f"/v1/rooms/{room.id}/messages", room.people[0].token, message, "hub.2")
    assert await taken(1)
    await eventually(lambda: taken(0))


async def test_a_client_that_stops_reading_is_dropped(rig, balancer):
    room = await open_room(balancer)
    token, link = room.people[0].token, socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.connect(("127.0.0.1", rig.hubs["hub.2"]))
    stream = await balancer.socket(room.id, token, hub="hub.2", sock=link)
    stream.transport.pause_reading()
    for number in range(400):
        message = {"id": f"m{number}", "text": "@Bruno " + "🐦" * 3900}
        await balancer.insist("POST", f"/v1/rooms/{room.id}/messages", token, message)
    await eventually(lambda: metric(rig, "hub.2", "sabia_sockets_dropped_total"))
    stream.transport.resume_reading()
    with suppress(ConnectionClosed):
        await next_frame(stream, id="m399")
        pytest.fail("it was sent everything")


async def test_sigterm_finishes_the_turns_in_hand_and_tells_sockets_to_reconnect(rig, balancer):
    room = await open_room(balancer, ("Ana",), "lab")
    token, path = room.people[0].token, f"/v1/rooms/{room.id}/messages?wait=true"
    stream = await balancer.socket(room.id, token, hub="hub.2")
    waiting = asyncio.create_task(balancer.call("POST", path, token, {"id": "m", "text": "@slow work"}, "hub.2"))
    await next_frame(stream, id="m")
    await rig.kill("hub.2", signal.SIGTERM)
    await stream.wait_closed()
    await rig.revive("hub.2")
    assert stream.close_code == 1012
    assert [reply["sender"] for reply in (await waiting).body["replies"]] == ["slow"]
    assert rig.supervisor.process("hub.2").last_exit == "exited with status 0"


async def test_a_short_fault_run_breaks_no_promise(rig):
    await rig.whole()
    only = ("kill redis", "fill", "wipe", "pause parser", "commit", "cut hub.1>nats", "tear", "exhaust")
    plan = Plan(rooms=10, messages=200, faults=9, rate=20, to_bots=0.3, seconds=(1, 2), only=only)
    report = await Run(rig, plan).play()
    assert report.violations == []
    assert len({recovery.fault for recovery in report.recoveries}) == 9
    assert report.replies > 0
