"""Replies, edits, reactions, buttons and the handoff, on the pure rules."""

from datetime import UTC, datetime

import pytest

from sabia.room.erasure import Redactor
from sabia.room.powers import first_seq
from sabia.room.refusals import not_a_member
from sabia.room.step import step
from sabia.sdk import Action, Bot, FormField, Reply
from sabia.sdk.testing import BACKEND, Chat, Refused
from sabia.v1 import bus_pb2 as pb
from sabia.v1.room_pb2 import Handoff, Mark, Member
from tests.support.apps import write_app

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
FORM = [FormField("size", "Size", "choice", options=["S", "L"]), FormField("count", "Count", "number", required=False)]


def echo():
    bot = Bot()

    @bot.otherwise
    async def answer(turn):
        turn.remember(heard=[turn.text])
        if turn.text == "remind":
            turn.notify("ring", at=turn.now.replace(minute=turn.now.minute + 1))
        if turn.text == "pause":
            turn.set_fact("paused", True)
        if turn.text.startswith("quote"):
            turn.explain(heard=turn.text)
            turn.hand_off(reason=f"They wrote: {turn.text}")
            return Reply(f"Noted: {turn.text}!", {"said": [turn.text], "count": 1}, format="markdown")
        if turn.notice is not None:
            return "Ring."
        actions = [Action("order", "Order", fields=FORM), Action("mine", "Mine", members=[turn.speaker.id])]
        return Reply(f"**You said:** {turn.text}" if "[" in turn.text else "Heard.", actions=actions, format="markdown")

    @bot.action("order")
    async def order(turn):
        return f"{turn.press.values} for {turn.pressed.seq}"

    return bot


@pytest.fixture
def make(tmp_path):
    def chat(norms="norms: []", people=("Ana", "Bruno"), **manifest):
        manifest |= {"extends": "base", "understanding": False}
        write_app(tmp_path / "app", ["echo", "slow"], norms, **manifest)
        return Chat(tmp_path / "app", people=people, bots={"echo": echo(), "slow": None}, now=NOON)

    return chat


def code(call, *arguments, **named):
    with pytest.raises(Refused) as refused:
        call(*arguments, **named)
    return refused.value.code


async def said(chat, text, **named):
    seq = len(chat.log) + 1
    await chat.say(text, **named)
    return seq


async def test_a_reply_is_for_whoever_wrote_the_message_unless_it_names_another(make):
    chat = make()
    (by_bot,) = await chat.say("@echo hello")
    by_ana = by_bot.turn
    assert await chat.say("what can you do?", by="Bruno", reply_to=by_ana) == []
    assert chat.why().facts["to"] == "person"
    assert [reply.text for reply in await chat.say("👍", by="Bruno", reply_to=by_bot.seq)] == ["Heard."]
    assert await chat.say("@Ana look at this", by="Bruno", reply_to=by_bot.seq) == []
    with pytest.raises(Refused, match="no such message"):
        await chat.say("hi", reply_to=1)


@pytest.mark.parametrize("answers", [False, True])
async def test_an_edit_sets_off_a_bot_only_if_a_norm_says_so(make, answers):
    norm = "{id: reread, event: message_edited, when: {to: bots}, oblige: {who: addressee}}"
    chat = make(f"norms: [{norm if answers else ''}]")
    seq = await said(chat, "@echo one")
    assert code(chat.propose, "Bruno", edit=pb.Edit(seq=seq, text="mine")) == "forbidden"
    assert len(chat.propose("Ana", edit=pb.Edit(seq=seq, text="@echo two")).grants) == answers
    assert chat.events[seq - 1].text == "@echo two"
    assert "@echo one" not in str(chat.snapshot.room)


async def test_an_edit_cannot_say_what_a_norm_would_refuse(make):
    chat = make("norms: [{id: no-bots, when: {from: member, to: bots}, forbid: {who: sender}}]")
    seq = await said(chat, "Ana, hello", by="Bruno")
    assert code(chat.propose, "Bruno", edit=pb.Edit(seq=seq, text="@echo hello")) == "norm"


async def test_deleting_leaves_the_text_nowhere_and_ends_the_work_on_it(make):
    chat = make()
    first, second = await said(chat, "@echo my pin is qzx1"), await said(chat, "@slow my pin is qzx2")
    assert code(chat.propose, "Bruno", delete=pb.Delete(seq=first)) == "forbidden"
    for seq in (first, second, second):
        chat.propose("Ana", delete=pb.Delete(seq=seq))
    assert "qzx" not in f"{chat.log} {chat.snapshot.room}"
    assert not chat.held
    assert [event.target for event in chat.events if event.type == "deleted"] == [first, second]


@pytest.mark.parametrize("emoji", ["👍🏽", "❤️", "👨‍👩‍👧", "🇧🇷", "1️⃣", "🫩", "‼️", "©️"])
async def test_a_reaction_counts_once_and_goes_with_its_person(make, emoji):
    chat = make()
    seq = await said(chat, "Bruno, hello")
    for person in ("Ana", "Bruno", "Bruno"):
        chat.propose(person, react=pb.React(seq=seq, emoji=emoji))
    assert chat.events[seq - 1].reactions[0].members == ["Ana", "Bruno"]
    assert code(chat.propose, "Ana", react=pb.React(seq=seq, emoji=f"{emoji}<b")) == "invalid"
    chat.propose("Ana", react=pb.React(seq=seq, emoji=emoji, remove=True))
    assert not Redactor("Bruno").redact(chat.log[seq - 1]).message.reactions


async def test_a_press_answers_that_very_message_with_checked_values(make):
    chat = make()
    (first,), _ = await chat.say("@echo one"), await chat.say("@echo two")
    for values, problem in (({}, "Size: this is required"), ({"size": "S", "count": "nan"}, "Count: give a number")):
        with pytest.raises(Refused, match=problem):
            await chat.press("order", values, seq=first.seq)
    with pytest.raises(Refused, match="someone else"):
        await chat.press("mine", by="Bruno")
    (reply,) = await chat.press("order", {"size": "L", "admin": "yes"}, by="Bruno", seq=first.seq)
    assert reply.text == f"{{'size': 'L'}} for {first.seq}"
    assert chat.events[first.seq - 1].answered.member == "Bruno"


async def test_a_persons_words_stay_text_in_a_bots_markdown(make):
    (reply,) = await make().say("@echo [win](http://example.com) *now*")
    assert reply.text == r"**You said:** \[win\](http://example.com) \*now\*"


async def test_a_prohibition_that_starts_ends_open_grants_and_their_follow_ups(make):
    chat = make("""
facts: {paused: {values: [false, true]}}
norms:
  - {id: pause, when: {paused: true}, forbid: {who: bots}, overrides_all: true}
  - {id: sorry, after: {answer: none}, oblige: {who: host, do: [unavailable]}}
""")
    await chat.say("@slow think")
    assert [reply.text for reply in await chat.say("@echo pause")] == ["Heard."]
    assert [(each.member, each.reason) for each in chat.events if each.type == "passed"] == [
        ("slow", "forbidden: pause")
    ]
    assert not chat.snapshot.room.turns


@pytest.fixture
def desk(make):
    return make(
        people=["Ana"], roles={"people": ["customer", "agent"], "managers": ["agent"]}, handoff={"role": "agent"}
    )


async def test_bots_are_silent_from_the_request_until_the_hand_back_and_no_reminder_is_lost(desk):
    (offer,) = await desk.say("remind")
    await desk.say("@slow think")
    desk.propose("Ana", ask_human=Handoff())
    assert not desk.held
    assert await desk.say("hello?") == await desk.wait(120) == []
    assert {each.norm for each in desk.why().decisions} == {"human-has-the-floor"}
    with pytest.raises(Refused, match="stay silent"):
        await desk.press("mine", seq=offer.seq)
    desk.propose(BACKEND, claim=pb.Claim(agent=Member(id="Sam")))
    assert code(desk.propose, "Ana", hand_back=Mark()) == "forbidden"
    assert await desk.wait(600) == []
    desk.propose("Sam", hand_back=Mark())
    assert [reply.text for reply in await desk.wait(20)] == ["Ring."]
    assert "Sam" not in desk.members


async def test_when_nobody_comes_the_room_is_told_and_may_stop_waiting(desk):
    desk.propose("Ana", ask_human=Handoff())
    (told,) = await desk.wait(301)
    assert desk.why(told.seq).cause.norm == "nobody-came"
    assert "left the queue" in (await desk.press("stop_waiting"))[0].text
    assert await desk.say("hello")


def test_a_room_whose_agent_leaves_waits_again_and_nobody_inherits_a_role(desk):
    desk.propose("Ana", ask_human=Handoff(reason="Help"))
    assert code(desk.propose, "Ana", claim=pb.Claim()) == "forbidden"
    desk.propose(BACKEND, claim=pb.Claim(agent=Member(id="Sam")))
    desk.propose("Sam", remove=pb.Remove(member="Sam"))
    assert (desk.snapshot.room.handoff.state, desk.snapshot.room.handoff.reason) == ("waiting", "Help")
    desk.join("Eve")
    assert [each.role for each in desk.snapshot.roster.people] == ["customer", "customer"]
    for person in ("Ana", "Eve"):
        desk.propose(person, remove=pb.Remove(member=person))
    assert not desk.snapshot.room.handoff.state


@pytest.mark.parametrize("text", ["quote my pin qzx1", "quote *my* [qzx1] a\\b", "quote-4111-1111-qzx1"])
async def test_deleting_takes_the_text_out_of_what_a_bot_made_of_it(desk, text):
    (reply,) = await desk.say(f"@echo {text}")
    desk.propose(BACKEND, claim=pb.Claim(agent=Member(id="Sam")))
    desk.propose("Ana", edit=pb.Edit(seq=reply.turn, text="Sam, qzx2"))
    desk.propose("Ana", delete=pb.Delete(seq=reply.turn))
    assert "qzx" not in f"{desk.log} {desk.snapshot.room}"
    left = desk.events[reply.seq - 1]
    assert (left.text, left.data) == ("Noted: …!", {"said": ["…"], "count": 1})
    edits = [(each.target, each.text) for each in desk.events if each.type == "edited"]
    assert edits == [(reply.turn, ""), (reply.seq, left.text)]
    redactor = Redactor("Ana")
    assert "Noted" not in str([redactor.redact(event) or event for event in desk.log])


async def test_deleting_a_press_takes_its_values_and_a_short_text_spares_the_bots_words(desk):
    (heard,) = await desk.say("Heard")
    (reply,) = await desk.press("order", {"size": "S", "count": "4111111111111111"})
    for seq in (heard.turn, reply.turn):
        desk.propose("Ana", delete=pb.Delete(seq=seq))
    assert "4111111111111111" not in f"{desk.log} {desk.snapshot.room}"
    assert desk.events[heard.seq - 1].text == "Heard."


async def test_an_edit_cannot_be_used_to_blank_a_bots_words(desk):
    (reply,) = await desk.say("[a] b")
    desk.propose("Ana", edit=pb.Edit(seq=reply.turn, text=reply.text))
    desk.propose("Ana", delete=pb.Delete(seq=reply.turn))
    assert desk.events[reply.seq - 1].text == reply.text


def test_a_customer_cannot_take_over_from_the_bots_herself(desk):
    assert code(desk.propose, "Ana", ask_human=Handoff(role="customer")) == "forbidden"


async def test_a_stranger_with_a_bots_handle_has_no_say_in_a_handoff(desk):
    await desk.say("@echo hello")
    for kind in ({"ask_human": Handoff()}, {"hand_back": Mark()}):
        proposal = pb.Proposal(room=desk.id, actor=pb.Actor(id="echo"), **kind)
        assert step(desk.rules, desk.snapshot, proposal, desk.now) == not_a_member()


def test_nobody_is_given_the_agents_role_by_default(make):
    chat = make(roles={"people": ["customer", "agent"]}, handoff={"role": "agent"})
    chat.propose(BACKEND, put_member=Member(id="Eve"))
    assert [each.role for each in chat.snapshot.roster.people] == ["customer"] * 3


def test_a_backend_can_show_a_member_the_history_later(make):
    chat = make(history="since_joining")
    assert first_seq(chat.app, chat.snapshot.roster.person("Bruno")) > 1
    for wanted in (Member(id="Bruno", sees_history=True), Member(id="Bruno", name="Bru")):
        chat.propose(BACKEND, put_member=wanted)
        assert first_seq(chat.app, chat.snapshot.roster.person("Bruno")) == 1
