import pytest

from sabia.sdk import Reply
from sabia.sdk.testing import Chat, Refused
from sabia.v1 import bus_pb2 as pb
from tests.support.apps import always, write_app

OPEN = """
norms:
  - {id: open, event: room_created, oblige: {who: bots, do: [join]}}
  - {id: answer, when: {from: person}, oblige: {who: addressee, within: 5s}}
"""
CHATTY = OPEN + "  - {id: chat, when: {from: bot}, permit: {who: bots}}\n"


@pytest.mark.parametrize("limit", [1, 4, 7])
async def test_two_bots_that_always_reply_stop_at_the_declared_limit(tmp_path, limit):
    app = write_app(tmp_path, ["ping", "pong"], f"max_bot_chain: {limit}\n{CHATTY}")
    chat = Chat(app, bots={"ping": always("ping"), "pong": always("pong")})
    replies = await chat.say("hello")
    assert len(replies) == limit
    (stopped,) = [each for each in chat.why(replies[-1].seq).decisions if each.verdict == "forbidden"]
    assert stopped.norm == "max_bot_chain"
    assert str(limit) in stopped.reason
    assert chat.events[-1].type == "turn_closed"


async def test_many_wordy_bots_stop_at_the_limit_of_grants(tmp_path):
    app = write_app(tmp_path, ["a", "b", "c"], f"max_bot_chain: 16\n{CHATTY}")
    chat = Chat(app, bots=dict.fromkeys("abc", always(["one", "two", "three"])))
    assert len(await chat.say("hello")) <= 3 * (chat.rules.limits.max_turn_grants + 1)
    assert chat.events[-1].type == "turn_closed"


async def test_a_repeated_mention_gets_one_reply(tmp_path):
    chat = Chat(write_app(tmp_path), bots={"echo": always(lambda turn: turn.message.text)})
    assert [reply.text for reply in await chat.say("@echo @echo @echo hi")] == ["@echo @echo @echo hi"]


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("@cdb_pro hi", ["cdb_pro"]),
        ("@cdb hi", ["cdb"]),
        ("**@cdb_pro**", ["cdb_pro"]),
        ("_@cdb_pro_", ["cdb_pro"]),
        ("@cdb\\_pro", ["cdb_pro"]),
        ("(@CDB_PRO, @cdb.)", ["cdb_pro", "cdb"]),
        ("@cdb_professional", []),
        ("write to ana@cdb.com", []),
        ("https://example.com/@cdb", []),
    ],
)
async def test_a_mention_is_a_whole_name(tmp_path, text, mentioned):
    bots = {"first": always(text), "cdb": always(None), "cdb_pro": always(None)}
    chat = Chat(write_app(tmp_path, list(bots)), bots=bots)
    assert (await chat.say("go"))[0].mentions == mentioned
    await chat.say(text)
    assert next(each for each in reversed(chat.log) if each.message.id).message.mentions == mentioned


async def test_a_grant_is_spent_once_and_only_by_its_holder(tmp_path):
    chat = Chat(write_app(tmp_path, ["one", "two"], OPEN))
    await chat.say("hello")
    reply = pb.Reply(grant=chat.held[0].id, messages=[pb.Draft(text="hi", speech_act="inform")])
    with pytest.raises(Refused, match="not open"):
        chat.propose("two", reply=reply)
    with pytest.raises(Refused, match="only a bot holds one"):
        chat.propose("Ana", reply=reply)
    chat.propose("one", reply=reply)
    with pytest.raises(Refused, match="not open"):
        chat.propose("one", reply=reply)
    with pytest.raises(Refused, match="only against a grant"):
        chat.propose("one", say=pb.Say(id="x", text="hi"))


def _invites(turn):
    turn.invite("two")
    return "hi"


def _notifies(turn):
    turn.notify("later")


def _sets_a_fact(turn):
    turn.set_fact("from", "owner")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (_invites, "does not give the move `invite`"),
        (_notifies, "does not give the move `notify`"),
        (_sets_a_fact, "does not declare"),
        ("  ", "blank"),
        ("x" * 4001, "the limit is 4,000"),
        (["x"] * 31, "at most 30 messages"),
        (Reply("x", {"big": "y" * 40_000}), "at most 32,768"),
        (lambda turn: 1 / 0, "error: ZeroDivisionError"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
async def test_a_bad_reply_costs_only_its_grant_and_records_why(tmp_path, answer, reason):
    chat = Chat(write_app(tmp_path, ["one", "two"], OPEN), bots={"one": always(answer)})
    assert await chat.say("hello") == []
    passed, closed = next(event for event in chat.events if event.type == "passed"), chat.events[-1]
    assert reason in passed.reason
    assert closed.type == "turn_closed"


async def test_a_lease_that_runs_out_sends_the_grant_again_and_a_renewal_does_not(tmp_path):
    chat = Chat(write_app(tmp_path, norms=OPEN))
    await chat.say("hello")
    for _ in range(2):
        await chat.wait(1)
        chat.propose("echo", renew=pb.Renew(grant=chat.held[0].id))
    assert chat.held[0].attempt == 0
    await chat.wait(2)
    assert chat.held[0].attempt == 1
    await chat.wait(1)
    assert [event.type for event in chat.events[-3:]] == ["passed", "notice", "turn_closed"]


async def test_an_outage_moves_the_deadline(tmp_path):
    chat = Chat(write_app(tmp_path, norms=OPEN))
    await chat.say("hello")
    chat.now += 60_000
    chat.propose("", tick=pb.Tick(grace_until=chat.now + 3000))
    assert chat.held[0].deadline == chat.now + 3000


async def test_a_slow_bot_gets_extra_time(tmp_path):
    chat = Chat(write_app(tmp_path, {"llm": {"name": "LLM", "role": "assistant", "extra_time": 40}}, OPEN))
    await chat.say("hello")
    assert chat.held[0].deadline == chat.now + 45_000


async def test_a_reminder_opens_a_turn_at_its_time(tmp_path):
    def remind(turn):
        if turn.notice:
            return f"Time to {turn.notice['what']}, {turn.speaker.name}."
        turn.notify("remind", {"what": turn.text}, at=turn.now.replace(year=turn.now.year + 4))
        return "Noted."

    chat = Chat(write_app(tmp_path), bots={"echo": always(remind)})
    await chat.say("vote")
    assert await chat.wait(1460 * 86_400) == []
    assert [reply.text for reply in await chat.wait(2 * 86_400)] == ["Time to vote, Ana."]
    assert "vote" not in next(event for event in chat.events if event.type == "notice").model_dump_json()


async def test_state_does_not_grow_with_the_rooms_length():
    chat = Chat("cognia")
    sizes = []
    for _ in range(40):
        await chat.say("simulate 5000 for 2 years")
        sizes.append(chat.snapshot.room.ByteSize())
    assert max(sizes[5:]) < sizes[5] + 64
