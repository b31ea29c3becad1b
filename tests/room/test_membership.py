import pytest

from sabia.sdk.testing import Chat, Refused
from sabia.v1 import bus_pb2 as pb
from sabia.v1.room_pb2 import Mark


@pytest.mark.parametrize(
    ("wanted", "shown"),
    [
        ("Bruno", "Bruno"),
        ("ana", "ana#2"),
        ("Аna", "Аna#2"),
        ("A\u200bna ", "Ana#2"),
        ("Ａｎａ", "Ana#2"),
        ("Cognia", "Cognia#2"),
        ("Cognia\u3164", "Cognia#2"),
        ("ᏟDBExpert", "ᏟDBExpert#2"),
        ("C0gnia", "C0gnia#2"),
        ("CDB Expert", "CDB Expert#2"),
        ("cdbguru", "cdbguru#2"),
        ("Bia @cdbguru", "Bia cdbguru"),
        ("\u202e\n", "Guest"),
    ],
)
def test_nobody_gets_a_name_that_passes_for_anothers(wanted, shown):
    chat = Chat("cognia")
    assert chat.snapshot.roster.free_name(wanted, chat.app) == shown


async def test_equal_names_are_told_apart_in_mentions():
    chat = Chat("cognia", people=["Ana", "ana"])
    await chat.say("@ana#2 hello")
    await chat.say("@Ana hello", by="ana")
    assert [event.mentions for event in chat.events if event.type == "message"] == [["ana"], ["Ana"]]


@pytest.mark.parametrize(
    "kind",
    [
        {"remove": pb.Remove(member="Ana")},
        {"remove": pb.Remove(member="cognia")},
        {"add_bot": pb.AddBot(handle="cdbguru")},
        {"set_role": pb.SetRole(member="Bruno", role="owner")},
        {"new_invite": pb.NewInvite(invite="mine")},
        {"end": Mark()},
    ],
)
def test_only_the_owner_runs_the_room(kind):
    chat = Chat("cognia", people=["Ana", "Bruno"])
    with pytest.raises(Refused, match="Only the room's owner"):
        chat.propose("Bruno", **kind)
    with pytest.raises(Refused, match="not a member"):
        chat.propose("Carla", **kind)


def test_a_removed_person_needs_a_new_invite_and_one_who_left_does_not():
    chat = Chat("cognia", people=["Ana", "Bruno", "Carla"])
    chat.propose("Ana", remove=pb.Remove(member="Bruno"))
    chat.propose("Carla", remove=pb.Remove(member="Carla"))
    chat.join("Carla")
    with pytest.raises(Refused, match="removed you"):
        chat.join("Bruno")
    chat.propose("Ana", new_invite=pb.NewInvite(invite="second"))
    with pytest.raises(Refused, match="not valid"):
        chat.join("Bruno")
    chat.propose("Bruno", join=pb.Join(invite="second"))
    assert "Bruno" in chat.members


def test_when_the_owner_leaves_the_longest_member_inherits():
    chat = Chat("cognia", people=["Ana", "Bruno", "Carla"])
    chat.propose("Ana", remove=pb.Remove(member="Ana"))
    assert (chat.snapshot.room.owner, chat.snapshot.roster.members["Bruno"].role) == ("Bruno", "owner")


async def test_ending_a_room_closes_its_open_turns():
    chat = Chat("cognia", bots={"cognia": None})
    await chat.say("hello")
    chat.propose("Ana", end=Mark())
    assert [event.type for event in chat.events[-3:]] == ["turn_closed", "left", "ended"]
    assert chat.held == []


def test_whoever_joins_an_empty_room_owns_it():
    chat = Chat("cognia")
    chat.propose("Ana", remove=pb.Remove(member="Ana"))
    chat.join("Bruno")
    assert (chat.snapshot.room.owner, chat.snapshot.roster.members["Bruno"].role) == ("Bruno", "owner")


def test_one_can_leave_a_room_that_has_ended_and_its_log_stays_closed():
    chat = Chat("cognia", people=["Ana", "Bruno"])
    chat.propose("Ana", end=Mark())
    chat.propose("Bruno", remove=pb.Remove(member="Bruno"))
    assert (chat.members, chat.events[-1].type) == (["Ana"], "ended")
