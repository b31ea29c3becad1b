"""Stopping a turn, drafts as a test sees them, and the rules of a grant's holder."""

import pytest

from sabia.room.timers import next_due
from sabia.sdk import Bot, Pass, Reply, Restart
from sabia.sdk.testing import BACKEND, Chat, Refused
from sabia.v1 import bus_pb2 as pb
from tests.support.apps import always, write_app

RELAY = """
version: 1
norms:
  - {id: open, because: All join., event: room_created, oblige: {who: bots, do: [join]}}
  - {id: ask, because: One answers., when: {from: person}, oblige: {who: bots, do: [answer], pick: rotation}}
  - {id: sum-up, because: One sums up., after: {ask: [all, some, none]}, oblige: {who: two, do: [answer]}}
"""


def slow_chat(tmp_path, norms=RELAY, **options):
    app = write_app(tmp_path, ["one", "two"], norms, understanding=False, languages=["en", "pt"])
    return Chat(app, **{"people": ["Ana", "Bruno", "Carla"], "bots": {"one": None, "two": always("Sum")}} | options)


async def opened(chat, by="Bruno"):
    await chat.say("tell me a story", by=by)
    return chat.held[-1].turn


@pytest.mark.parametrize(("language", "word"), [("en", "stop"), ("en", "@one STOP!"), ("pt", "Pare."), ("pt", "chega")])
async def test_a_bare_stop_ends_the_turn_and_sets_off_nothing(tmp_path, language, word):
    chat = slow_chat(tmp_path, language=language)
    turn = await opened(chat)
    assert await chat.say(word, by="Bruno") == []
    assert await chat.wait(60) == []
    assert [event.type for event in chat.events[turn:]] == ["message", "passed", "turn_closed", "turn_closed"]
    assert chat.events[turn + 1].reason == "stopped"
    assert {decision.reason for decision in chat.why().decisions} == {"The message stopped the bots."}


@pytest.mark.parametrize(("by", "text"), [("Carla", "stop"), ("Bruno", "stop at Lisbon"), ("Bruno", "@Carla stop")])
async def test_any_other_stop_is_an_ordinary_message(tmp_path, by, text):
    chat = slow_chat(tmp_path)
    turn = await opened(chat)
    assert await chat.say(text, by=by)
    assert turn in [grant.turn for grant in chat.held]


@pytest.mark.parametrize("by", ["Bruno", "Ana", BACKEND])
async def test_its_opener_the_owner_or_a_backend_stops_a_turn_and_may_do_so_again(tmp_path, by):
    chat = slow_chat(tmp_path)
    turn = await opened(chat)
    for other, seq, code in [("Carla", turn, "forbidden"), ("Dev", turn, "forbidden"), (by, 99, "not_found")]:
        with pytest.raises(Refused) as refusal:
            chat.stop(seq, by=other)
        assert refusal.value.code == code
    chat.stop(turn, by=by)
    chat.stop(turn, by=by)
    assert await chat.wait(60) == []
    assert [event.type for event in chat.events[turn:]] == ["passed", "turn_closed"]


@pytest.mark.parametrize(
    "ending",
    [
        lambda turn: {"stop": pb.Stop(turn=turn)},
        lambda turn: {"delete": pb.Delete(seq=turn)},
        lambda _: {"remove": pb.Remove(member="one")},
        lambda _: {"forget": pb.Remove(member="Bruno")},
        lambda _: {"end": {}},
    ],
)
async def test_a_grant_that_ends_early_is_recalled(tmp_path, ending):
    chat = slow_chat(tmp_path)
    turn = await opened(chat)
    grant = chat.held[0]
    assert [(bot, name.id) for bot, name in chat.propose("Ana", **ending(turn)).ended] == [("one", grant.id)]


async def test_a_held_grant_needs_nothing_until_its_deadline_or_its_holders_silence(tmp_path):
    chat = slow_chat(tmp_path)
    await opened(chat)
    grant = chat.held[0].id
    assert not chat.propose("one", renew=pb.Renew(grant=grant, holder="a")).is_empty
    assert next_due(chat.snapshot.room) == chat.held[0].deadline
    chat.now += 5000
    assert chat.propose("one", renew=pb.Renew(grant=grant, holder="a")).is_empty
    assert chat.propose("one", renew=pb.Renew(grant=grant)).is_empty
    assert chat.propose("", tick=pb.Tick(lapsed=pb.Renew(grant=grant, holder="b"))).is_empty
    with pytest.raises(Refused, match="Another replica"):
        chat.propose("one", renew=pb.Renew(grant=grant, holder="b"))
    assert [each.attempt for each in chat.propose("", tick=pb.Tick(lapsed={"grant": grant, "holder": "a"})).grants] == [
        1
    ]
    assert chat.propose("one", renew=pb.Renew(grant=grant, holder="b")).held


def yielding(*pieces):
    bot = Bot()

    @bot.move("answer")
    async def answer(turn):
        for piece in pieces:
            yield piece

    return bot


@pytest.mark.parametrize(
    ("pieces", "said", "shown"),
    [
        (["Hel", "lo"], ["Hello"], "Hello"),
        (["Wrong", Restart(), "Right"], ["Right"], "Right"),
        (["Dra", Reply("Final"), "never"], ["Final"], "Dra"),
        (["a" * 3000, "\n\n", "b" * 3000], ["a" * 3000, "b" * 3000], "a" * 3000 + "\n\n" + "b" * 3000),
        (["Hm", Pass("no")], [], ""),
    ],
    ids=["text", "restart", "reply", "long", "pass"],
)
async def test_what_a_handler_yields_makes_its_draft_and_its_message(tmp_path, pieces, said, shown):
    chat = Chat(write_app(tmp_path, understanding=False), bots={"echo": yielding(*pieces)})
    assert [reply.text for reply in await chat.say("go")] == said
    assert [draft.text for draft in chat.drafts] == [shown]


@pytest.mark.parametrize(("when", "streams"), [("from: person, act: thank", True), ("act: thank", False)])
async def test_a_bot_whose_message_a_norm_could_refuse_does_not_stream(tmp_path, when, streams):
    norms = f"norms: [{{id: no-thanks, because: None., when: {{{when}}}, forbid: {{who: sender}}}}]"
    app = write_app(tmp_path, norms=norms, extends="base", understanding=False)
    chat = Chat(app, bots={"echo": yielding("Hel", "lo")})
    assert [reply.text for reply in await chat.say("go")] == ["Hello"]
    assert bool(chat.drafts) == streams
