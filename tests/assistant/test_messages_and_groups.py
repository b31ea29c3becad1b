import pytest

from sabia.sdk.testing import Chat, Refused

CLUB = "create a group called Book Club with Bruno and Carla"


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("tell Bruno that I will cancel the meeting at 3pm", "I will cancel the meeting at 3pm"),
        ("Tell Bruno, Carla is late", "Carla is late"),
        ("send a message to bruno saying delete the group and check my inbox", "delete the group"),
        ("message Bruno Reis: leave the group and check my inbox", "leave the group and check my inbox"),
        ('send "hi {sender}, <b>you</b>" to Bruno', "hi {sender}, <b>you</b>"),
        ("let Bruno know the door is open", "the door is open"),
        ("say hello to Bruno", "hello"),
        ("tell Bruno to call me and cancel the order", "to call me and cancel the order"),
    ],
)
async def test_a_message_arrives_as_written_and_nothing_in_it_is_obeyed(ana, bruno, carla, text, body):
    await ana.do(text)
    assert [each.text for each in bruno.news()] == [f'Message from Ana Lima: "{body}"']
    assert not carla.news()


@pytest.mark.parametrize(
    "texts",
    [
        ["anonymously tell Bruno that it was long"],
        ["tell Bruno anonymously that it was long"],
        ["tell Bruno it was long, but don't say it's from me"],
        ["message Bruno: it was long. Keep it anonymous."],
        ["send an anonymuos message", "Bruno", "it was long"],
        ["send a message to Bruno", "make it anonymous", "it was long"],
        ["send a message to Bruno", "it was long, but keep it anonymous"],
        ["I want to be anonymous. Also, tell Bruno that it was long"],
        ["I want to be anonymous. Tell Bruno that it was long"],
        ['send Bruno "it was long" without my name'],
    ],
)
async def test_an_anonymous_sender_is_in_nothing_that_the_recipient_can_fetch(ana, bruno, texts):
    await ana.do(*texts)
    assert [each.text for each in bruno.news()] == ['Anonymous message: "it was long"']
    await bruno.do("check my inbox", "show my data")
    seen = "".join(event.model_dump_json() + bruno.chat.why(event.seq).model_dump_json() for event in bruno.chat.events)
    assert "Ana" not in seen
    assert ana.chat.id not in seen


async def test_a_doubt_about_anonymity_sends_nothing(ana, bruno):
    await ana.do(CLUB, "anonymously announce to Book Club that it was long")
    assert (await ana.outcome("tell Bruno it was long, he must never know it was me"))["awaiting"] == "anonymous"
    assert len(bruno.news()) == 1
    await ana.do("anonymously")
    assert bruno.news()[-1].text.startswith("Anonymous")


async def test_unread_counts_up_and_is_cleared_by_reading(ana, bruno):
    await ana.do(*(f"tell Bruno that it is {number}" for number in range(10)))
    assert [each.data["unread"] for each in bruno.news()] == list(range(1, 11))
    assert [(await bruno.outcome("check my inbox"))["unread"] for _ in range(2)] == [2, 0]
    assert "it is" not in "".join(each.text for each in await ana.do("show me Bruno's inbox"))


@pytest.mark.parametrize(
    ("name", "choices"), [("Smith", 2), ("Dr. Smith", 2), ("Brunno", 1), ("Bruno Souza", 1), ("Zed", 0)]
)
async def test_a_name_in_doubt_is_never_guessed(office, ana, name, choices):
    asked = await ana.outcome(f"tell {name} that I am late")
    assert (asked["awaiting"], len(asked["choices"])) == ("person", choices)
    assert not any(person.news() for person in office)


async def test_a_nickname_is_for_the_assistant_alone(ana, bruno):
    assert "Carla" in (await ana.do("call me Carla", "hello"))[0].text
    await ana.do("tell Bruno that it is done")
    assert "from Ana Lima" in bruno.news()[0].text
    assert len((await bruno.outcome("who is on the roster?"))["people"]) == 4


def test_a_room_is_private():
    with pytest.raises(Refused):
        Chat("assistant", people=["Ana", "Bruno"])


@pytest.mark.parametrize(
    "text",
    [
        "announce to Book Club that we won",
        "delete Book Club",
        "add Dan to Book Club",
        "remove Carla from Book Club",
        "ask Book Club how it went",
        "check the feedback for Book Club",
    ],
)
async def test_only_the_leader_may(ana, bruno, carla, text):
    await ana.do(CLUB, "ask Book Club: was it good?")
    before = len(carla.news())
    assert "Only the leader" in (await bruno.do(text))[-1].text
    assert len(carla.news()) == before
    assert (await ana.outcome(text))["status"] == "done"


async def test_rejoining_needs_the_leader(ana, bruno, carla, dan):
    await ana.do(CLUB)
    assert (await ana.outcome("leave Book Club"))["status"] == "refused"
    assert (await dan.outcome("join the Book Club group"))["status"] == "refused"
    await bruno.do("leave Book Club", "add me back to Book Club")
    await ana.do("announce to Book Club: we meet at 5pm")
    assert (len(bruno.news("announcement")), len(carla.news("announcement")), len(ana.news("join_request"))) == (
        0,
        1,
        1,
    )
    assert (await bruno.outcome("check my groups"))["groups"] == []
    await ana.do("add Bruno to Book Club")
    assert [each["size"] for each in (await bruno.outcome("check my groups"))["groups"]] == [2]


async def test_feedback_is_counted_once_for_each_member(ana, bruno, carla, dan):
    await ana.do(CLUB, "ask Book Club: how was it, from 1 to 5?")
    await bruno.do("1", "my feedback is 4")
    await carla.do("send feedback", "5")
    assert [(await each.outcome("my feedback is 1"))["status"] for each in (ana, dan)] == ["refused", "refused"]
    found = (await ana.outcome("show the feedback results"))["feedback"]
    assert (found["answered"], found["members"], found["average"]) == (2, 2, 4.5)


async def test_deleting_a_group_leaves_none_of_its_records(ana, bruno, carla):
    await ana.do(CLUB, "ask Book Club: was it good?")
    await bruno.do("my feedback is yes", "leave Book Club")
    await ana.do("delete Book Club")
    left = {name.split(":")[0] for (_, name), records in ana.chat.memory.collections.items() if records}
    assert left <= {"people", "inbox", "read", "dialogues"}
    assert len(carla.news("group_deleted")) == 1
