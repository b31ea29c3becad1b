"""Groups. Their maker leads them, and alone adds members, announces and deletes."""

from __future__ import annotations

from collections.abc import Sequence

from sabia.sdk import Answer, fold
from sabia.sdk.tasks import Found, Said, Slot, Task
from sabia_assistant import records
from sabia_assistant.desk import Desk
from sabia_assistant.hearing.drafts import read_draft
from sabia_assistant.hearing.people import read_guests, read_people
from sabia_assistant.records import Group
from sabia_assistant.tasks.engine import GROUP, PEOPLE, TEXT, tasks
from sabia_assistant.tasks.finding import confirm, find_group, find_led_group, find_people, need_text
from sabia_assistant.views import Json, person_json

_LONGEST_NAME = 60
_MOST_MEMBERS = 500
_LISTED_GROUPS, _LISTED_MEMBERS = 12, 35
_NAME = Slot(required=False)
_MEMBERS = {"person": PEOPLE, "group": GROUP}


def _read_group(said: Said, found: Found) -> None:
    """In a form, a name takes any words, also those that are meant for the assistant."""
    read_guests(said, found)
    names = [each for each in said.spans if each.slot == "group_name"]
    found.sure = found.sure and not any(said.find("unsettled", e.start, e.end) or "," in e.value for e in names)


@tasks.task(
    "make_group",
    slots={"group_name": _NAME, "person": PEOPLE},
    confirm=False,
    at_once=["create a group called {group_name} with {person}"],
    changed_by=["add_member", "rename_group"],
    undone_by=["nothing", "delete_group"],
    read=_read_group,
)
async def make_group(desk: Desk, task: Task) -> Answer:
    name = await _new_name(desk, task)
    people = find_people(desk, task, "group.who", may_be_none=True)
    confirm(desk, task, "group.sure_make", group=name, people=desk.names(people))
    group = Group(name=name, leader=desk.me.id)
    _admit(desk, group, people, already=0)
    desk.put(records.groups_of(desk.me.id), group.id, group, [desk.me.id])
    return desk.say("done.group_made", {"group": await group_json(desk, group)}, group=name, people=desk.names(people))


@tasks.task("rename_group", slots={"group": GROUP, "group_name": _NAME}, confirm=False, undone_by=["nothing"])
async def rename_group(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    name = await _new_name(desk, task, group.id)
    confirm(desk, task, "group.sure_rename", group=group.name, name=name)
    members = await desk.members(group)
    for person in {desk.me.id, *members, *await desk.data.all(records.former_members_of(group.id))}:
        known = group.model_copy(update={"name": name, "left": person not in (desk.me.id, *members)})
        desk.put(records.groups_of(person), group.id, known, [person, group.leader])
    desk.post(members, "group_renamed", group=name, text=group.name)
    renamed = await group_json(desk, group.model_copy(update={"name": name}))
    return desk.say("done.renamed", {"group": renamed}, group=group.name, name=name)


@tasks.task(
    "add_member",
    slots=_MEMBERS,
    confirm=False,
    at_once=["add {person} to {group}"],
    undone_by=["nothing"],
    read=read_people,
)
async def add_member(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    members = await desk.members(group)
    people = find_people(desk, task, "group.who")
    if not (new := [person for person in people if person not in members]):
        raise desk.refusal("group.already", people=desk.names(people), group=group.name)
    confirm(desk, task, "group.sure_add", people=desk.names(new), group=group.name)
    _admit(desk, group, new, already=len(members))
    return desk.say("done.added", people=desk.names(new), group=group.name)


@tasks.task(
    "remove_member",
    slots=_MEMBERS,
    confirm=False,
    at_once=["remove {person} from {group}"],
    undone_by=["nothing"],
    read=read_people,
)
async def remove_member(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    people = find_people(desk, task, "group.remove_who")
    if outsiders := set(people) - set(await desk.members(group)):
        raise desk.refusal("group.not_in", people=desk.names(sorted(outsiders)), group=group.name)
    confirm(desk, task, "group.sure_remove", people=desk.names(people), group=group.name)
    for person in people:
        _dismiss(desk, group, person)
    desk.post(people, "group_removed", group=group.name)
    return desk.say("done.removed", people=desk.names(people), group=group.name)


@tasks.task("delete_group", slots={"group": GROUP}, confirm=False, at_once=["delete {group}"], undone_by=["nothing"])
async def delete_group(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    confirm(desk, task, "group.sure_delete", group=group.name)
    members = await desk.members(group)
    former = await desk.data.all(records.former_members_of(group.id))
    for person in {desk.me.id, *members, *former}:
        desk.data.delete(records.groups_of(person), group.id)
    answers = [records.answers_to(poll) for poll in await desk.data.all(records.polls_of(group.id))]
    lists = (records.members_of(group.id), records.former_members_of(group.id), records.polls_of(group.id))
    for collection in (*answers, *lists):
        for key in await desk.data.all(collection):
            desk.data.delete(collection, key)
    desk.post(members, "group_deleted", group=group.name)
    return desk.say("done.group_deleted", group=group.name)


@tasks.task("leave_group", slots={"group": GROUP}, confirm=False, at_once=["leave {group}"], undone_by=["nothing"])
async def leave_group(desk: Desk, task: Task) -> Answer:
    group = await find_group(desk, task, leading=False)
    if group.leader == desk.me.id:
        raise desk.refusal("group.leader_stays", group=group.name)
    confirm(desk, task, "group.sure_leave", group=group.name)
    _dismiss(desk, group, desk.me.id)
    desk.post([group.leader], "group_left", group=group.name)
    return desk.say("done.left", group=group.name, leader=desk.directory.label(group.leader))


@tasks.task("join_group", slots={"group": GROUP}, confirm=False, at_once=["rejoin {group}"], undone_by=["nothing"])
async def join_group(desk: Desk, task: Task) -> Answer:
    """It only asks the leader."""
    group = await find_group(desk, task, leading=False, left_too=True)
    if not group.left:
        raise desk.refusal("group.already", people=desk.me.name, group=group.name)
    confirm(desk, task, "group.sure_join", group=group.name, leader=desk.directory.label(group.leader))
    desk.post([group.leader], "join_request", group=group.name)
    return desk.say("group.asked_leader", group=group.name, leader=desk.directory.label(group.leader))


@tasks.task("check_groups", harmless=True, slots={"group": GROUP}, confirm=False, at_once=["check my groups"])
async def check_groups(desk: Desk, task: Task) -> Answer:
    groups = [await find_group(desk, task)] if task["group"] else await desk.groups()
    listed = []
    for group in groups[:_LISTED_GROUPS]:
        members = await desk.members(group)
        leader, names = desk.directory.label(group.leader), desk.names(members[:_LISTED_MEMBERS])
        listed.append(
            desk.turn.phrase("part.members", group=group.name, leader=leader, count=len(members), people=names)
        )
    if len(groups) > _LISTED_GROUPS:
        listed.append(desk.turn.phrase("part.more", count=len(groups) - _LISTED_GROUPS))
    data = {"groups": [await group_json(desk, group) for group in groups[:_LISTED_GROUPS]]}
    return desk.say("groups" if groups else "group.none", data, listed)


@tasks.task(
    "send_announcement",
    slots={"group": GROUP, "text": TEXT},
    confirm=False,
    at_once=["announce to {group}: {text}"],
    undone_by=["nothing", "take_back"],
    read=read_draft,
)
async def send_announcement(desk: Desk, task: Task) -> Answer:
    group = await find_led_group(desk, task)
    text, members = await text_for_all(desk, task, group, "announcement")
    desk.post(members, "announcement", group=group.name, text=text)
    return desk.say("done.announced", group=group.name, count=str(len(members)), text=text)


async def text_for_all(desk: Desk, task: Task, group: Group, kind: str) -> tuple[str, list[str]]:
    """What a leader sends to a group, once it is confirmed, and the members who get it."""
    if task["anonymous"]:
        raise desk.refusal("group.never_anonymous")
    if not (members := await desk.members(group)):
        raise desk.refusal("group.empty", group=group.name)
    text = need_text(desk, task, f"{kind}.text", group=group.name)
    confirm(desk, task, f"{kind}.sure", group=group.name, count=str(len(members)), text=text)
    desk.turn_to("sent")
    return text, members


async def _new_name(desk: Desk, task: Task, own_id: str = "") -> str:
    name = " ".join((task["group_name"] or "").split())
    if not name or len(name) > _LONGEST_NAME:
        raise desk.ask("group_name", "group.long_name" if name else "ask.group_name", limit=str(_LONGEST_NAME))
    led = [each for each in await desk.groups() if each.leader == desk.me.id]
    if any(each.name == name if each.id == own_id else fold(each.name) == fold(name) for each in led):
        raise desk.ask("group_name", "group.taken", group=name)
    return name


async def group_json(desk: Desk, group: Group) -> Json:
    members = await desk.members(group)
    return {
        "id": group.id,
        "name": group.name,
        "leader": person_json(desk, group.leader),
        "size": len(members),
        "members": [person_json(desk, person) for person in members[:_LISTED_MEMBERS]],
    }


def _admit(desk: Desk, group: Group, people: Sequence[str], already: int) -> None:
    if already + len(people) > _MOST_MEMBERS:
        raise desk.refusal("group.full", limit=str(_MOST_MEMBERS))
    for person in people:
        desk.put(records.groups_of(person), group.id, group, [person, group.leader])
        desk.data.put(records.members_of(group.id), person, True, people=[person, group.leader])
        desk.data.delete(records.former_members_of(group.id), person)
    desk.post(people, "group_added", group=group.name)


def _dismiss(desk: Desk, group: Group, person: str) -> None:
    """They still know the group by name, so that they can ask to come back."""
    desk.put(records.groups_of(person), group.id, group.model_copy(update={"left": True}), [person, group.leader])
    desk.data.put(records.former_members_of(group.id), person, True, people=[person, group.leader])
    desk.data.delete(records.members_of(group.id), person)
