"""Who may see what, and what stays after a deletion or an erasure."""

import asyncio
import io
import shutil
import uuid
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from sabia.apps import load_app
from sabia.client import Client
from sabia.common import yamlfile
from sabia.language.examples import app_examples
from sabia.language.examples.transcripts import app_transcripts
from sabia.local.dialogues.player import play
from sabia.local.dialogues.script import load_dialogue
from sabia.norms.app_check import check_app
from tests.support.waiting import until

VIEWS = ("rooms", "review", "norms", "inbox", "overview", "audit", "additions", "additions/export")


def teach(who, item, **lesson):
    return who.post("/v1/operator/review/teach?app=support", json={"messages": item["messages"], **lesson})


def test_every_route_needs_an_operator(ana, caller, org):
    room = ana.open()
    for who in (ana, caller("Shop", scope="service", org=org)):
        paths = (*VIEWS, f"rooms/{room}", f"rooms/{room}/dialogue")
        assert {who.get(f"/v1/operator/{path}?app=support").status_code for path in paths} == {403}
        assert who.post(f"/v1/operator/rooms/{room}/claim").status_code == 403


def test_a_confined_operator_has_only_their_organisation(ana, caller, confined, operator):
    stranger = caller("Eve", org="elsewhere")
    ours, theirs = ana.open(), stranger.open()
    ana.say(ours, "purple zebras juggle")
    stranger.say(theirs, "crimson walruses juggle")
    for who, room in ((ana, ours), (stranger, theirs)):
        who.post(f"/v1/rooms/{room}/handoff").raise_for_status()

    for query in ({}, {"q": "juggling"}):
        assert [room["id"] for room in confined.read("/rooms", **query)["rooms"]] == [ours]
        assert {room["id"] for room in operator.read("/rooms", **query)["rooms"]} >= {ours, theirs}
    assert confined.read("/rooms", organisation="elsewhere")["rooms"] == []
    assert [room["id"] for room in confined.read("/inbox")["waiting"]] == [ours]
    assert list(confined.items()) == ["purple zebras juggle"]
    for method, path in (("GET", ""), ("GET", "/dialogue"), ("POST", "/claim"), ("POST", "/seat")):
        assert confined.request(method, f"/v1/operator/rooms/{theirs}{path}").status_code == 404
    source = {"source": confined.read("/norms", app="support")["source"]}
    assert confined.post("/v1/operator/norms/what-if?app=support", json=source).json()["rooms"] == 1

    item = operator.items()["crimson walruses juggle"]
    assert teach(confined, item, intent="refund").status_code == 403
    confined.post("/v1/operator/review/dismiss?app=support", json={"messages": item["messages"]}).raise_for_status()
    assert "crimson walruses juggle" in operator.items()
    assert confined.get("/v1/operator/additions/export?app=support").status_code == 403


def test_pages_of_rooms_have_each_room_once(ana, confined):
    made = [ana.open(title=f"Crate {number}") for number in range(5)]
    for query in ({}, {"q": "crate"}):
        found, page = [], {"next": None}
        while not found or page["next"]:
            page = confined.read("/rooms", limit=2, **query, **({"cursor": page["next"]} if found else {}))
            found += [room["id"] for room in page["rooms"]]
        assert sorted(found) == sorted(made)


def test_the_overview_counts_an_organisations_messages_norms_and_tokens(ana, confined):
    room = ana.open()
    for text in ("where is order A-10293?", "where is order A-10294?", "has my package A-10293 shipped yet?", "zzyzx"):
        ana.say(room, text)
    ana.say(ana.open("trio"), "@Coder how do I repeat a line of Python?")
    until(lambda: confined.read("/overview", app="trio")["bots"][0]["tokens"] == {"prompt": 70, "completion": 30})

    for days in (1, 30):
        shop = confined.read("/overview", app="support", days=days)
        assert (shop["understood"], shop["intents"]) == (0.75, {"order_status": 3})
        assert (shop["bots"][0]["state"], shop["bots"][0]["grants"]["replied"]) == ("healthy", 4)
    assert {norm["id"]: norm["fired"] for norm in confined.read("/norms", app="support")["norms"]}["answer"] == 4
    assert confined.read("/overview", app="trio")["understood"] is None


def test_an_app_can_stay_out_of_review(ana, operator):
    room = ana.open("trio")
    [reply] = ana.say(room, "@Coder something private")["replies"]
    ana.put(f"/v1/rooms/{room}/messages/{reply['seq']}/reactions/👎").raise_for_status()
    assert operator.read("/review", app="trio") == {"items": [], "counts": {}, "listed": False, "complete": True}


def test_a_thumbs_down_is_listed_until_it_is_taken_back(ana, confined):
    room = ana.open()
    [reply] = ana.say(room, "where is order A-10293?")["replies"]
    reaction = f"/v1/rooms/{room}/messages/{reply['seq']}/reactions/👎"
    ana.put(reaction).raise_for_status()
    item = until(confined.items)["where is order A-10293?"]
    assert (item["reason"], item["intent"], item["reply"]) == ("thumbs_down", "order_status", reply["text"])
    ana.delete(reaction).raise_for_status()
    assert confined.items() == {}


@pytest.mark.parametrize("how", ["deleted", "erased"])
def test_what_is_gone_leaves_the_queue_the_search_and_what_was_taught(how, ana, operator, confined, stack):
    room, texts = ana.open(), [f"my quokka is {how}", f"sing about {how} axolotls in velvet"]
    seqs = [ana.say(room, text)["seq"] for text in texts]
    teach(operator, operator.items()[texts[0]], intent="oos", for_bots=False).raise_for_status()

    def taught():
        return [each for each in operator.read("/additions", app="support")["additions"] if each["text"] == texts[0]]

    assert (len(taught()), list(confined.items())) == (2, texts[1:])
    if how == "erased":
        operator.delete(f"/v1/people/{ana.id}").raise_for_status()
    for seq in seqs if how == "deleted" else ():
        ana.delete(f"/v1/rooms/{room}/messages/{seq}").raise_for_status()

    assert (taught(), confined.items(), confined.read("/rooms", q="axolotls")["rooms"]) == ([], {}, [])
    shown = [confined.get(f"/v1/operator/{path}").text for path in ("rooms", f"rooms/{room}", f"rooms/{room}/dialogue")]
    shown.append(operator.get("/v1/operator/audit").text)
    assert not [text for text in shown if "quokka" in text or "axolotl" in text]
    assert ana.id not in shown[-1]
    with redis.Redis.from_url(stack.setting("SABIA_REDIS_URL")) as server:
        assert not server.keys(f"sabia:taught:message:{room}*")


def test_the_audit_log_has_reads_and_changes_on_every_route(ana, caller, confined, operator):
    room = ana.open()
    for _ in range(2):
        operator.get(f"/v1/rooms/{room}/events").raise_for_status()
    assert confined.post(f"/v1/operator/rooms/{room}/claim").status_code == 409
    operator.read("/review", app="trio")
    ana.get(f"/v1/rooms/{room}/events").raise_for_status()

    def seen_by(who):
        fields = ("operator", "action", "read", "target", "status")
        return [tuple(entry[field] for field in fields) for entry in who.read("/audit", limit=3)["entries"]]

    claim = (confined.id, "claim_as_operator", False, {"room": room}, 409)
    read = (operator.id, "list_events", True, {"room": room}, 200)
    assert seen_by(operator) == [(operator.id, "list_review", True, {"app": "trio"}, 200), claim, read]
    assert seen_by(confined) == [claim, read]
    assert seen_by(caller("Eve", scope="operator", org="nowhere")) == []


def test_additions_export_as_files_that_the_app_reads_back(ana, operator, shop, tmp_path):
    room, odd = ana.open(), '=SUM(A1) "zorble": #yes \u2028 {x}'
    ana.say(room, odd)
    item = operator.items()[odd]
    assert "no slot 'colour'" in teach(operator, item, text="a [red](colour) zorble", intent="refund").text
    answer = {"answer": "From nine: to five.", "examples": ["when do you open your doors"]}
    operator.put("/v1/apps/support/languages/en/intents/hours", json=answer).raise_for_status()
    teach(operator, item, intent="hours", for_bots=True).raise_for_status()

    folder = shutil.copytree(shop, tmp_path / "support")
    zipfile.ZipFile(io.BytesIO(operator.get("/v1/operator/additions/export?app=support").content)).extractall(folder)
    operator.delete("/v1/apps/support/languages/en/intents/hours").raise_for_status()
    app, tidied = load_app(folder, {}), " ".join(odd.split())
    check_app(app)
    assert (tidied, "hours") in [(each.text, each.intent) for each in app_examples(app, "en")]
    assert (tidied, "speak") in [(each.messages[0].text, each.messages[0].want) for each in app_transcripts(app, "en")]
    assert app.phrases["en"].render(app.flow.answer("hours", (), ""), {}) == answer["answer"]
    assert app.intents["refund"].needs == ("order",)
    dialogue = yamlfile.parse(operator.get(f"/v1/operator/rooms/{room}/dialogue").text, "saved", text_only=True)
    assert dialogue.data["steps"][0]["say"] == odd


def test_a_persons_brackets_are_not_taught_as_marks(ana, operator):
    text = "see [this page](here) and [A-10293](order) frobnicate"
    ana.say(ana.open(), text)
    item = operator.items()[text]
    teach(operator, item, intent="oos").raise_for_status()
    assert item["example"] == "see [this page] (here) and [A-10293] (order) frobnicate"
    assert item["example"] in [each["text"] for each in operator.read("/additions", app="support")["additions"]]


def test_the_inbox_shows_what_was_asked_until_it_is_deleted(ana, confined, org):
    room = ana.open()
    seq = ana.say(room, "I want to talk to a human")["seq"]
    inbox = confined.read("/inbox")
    assert (inbox["organisation"], inbox["waiting"][0]["asked"]) == (org, "I want to talk to a human")
    ana.delete(f"/v1/rooms/{room}/messages/{seq}").raise_for_status()
    assert confined.read("/inbox")["waiting"][0]["asked"] is None


def test_a_saved_dialogue_replays_handoffs_newcomers_and_quotes(ana, caller, org, confined, stack, tmp_path):
    bruno, shop, room = caller("Bruno", org=org), caller("Shop", scope="service", org=org), ana.open()
    path = f"/v1/rooms/{room}"
    unclear = ana.say(room, "snark boojum")["seq"]
    ana.patch(f"{path}/messages/{unclear}", json={"text": "where is order A-10293?"}).raise_for_status()
    [reply] = ana.say(room, "refund order A-10293")["replies"]
    confined.post(f"/v1/operator/rooms/{room}/claim").raise_for_status()
    agent = {"Authorization": f"Bearer {confined.post(f'/v1/operator/rooms/{room}/seat').json()['token']}"}
    decline = {"id": "1", "action": {"seq": reply["seq"], "id": "decline", "values": {"reason": "Used."}}}
    confined.post(f"{path}/messages?wait=true", json=decline, headers=agent).raise_for_status()
    confined.delete(f"{path}/handoff", headers=agent).raise_for_status()
    ana.post(f"{path}/handoff").raise_for_status()
    assert not ana.say(room, "where is order A-10294?")["replies"]
    ana.delete(f"{path}/handoff").raise_for_status()
    shop.put(f"{path}/members/{bruno.id}", json={"name": "Bruno", "role": "customer"}).raise_for_status()
    aside = bruno.say(room, "Ana, lunch?")["seq"]
    for seq, replies in ((aside, 0), (reply["seq"], 1)):
        quoting = {"id": uuid.uuid4().hex, "text": "where is order A-10294?", "reply_to": seq}
        assert len(ana.post(f"{path}/messages?wait=true", json=quoting).json()["replies"]) == replies
    shop.patch(f"{path}/members/{bruno.id}", json={"role": "agent"}).raise_for_status()
    bruno.delete(f"{path}/members/me").raise_for_status()
    assert ana.say(room, "hello")["replies"]

    (saved := tmp_path / "saved.yaml").write_text(confined.get(f"/v1/operator/rooms/{room}/dialogue").text)
    dialogue = load_dialogue(saved)
    deeds = ["claim", "hand_back", "ask_for_human", "hand_back", "join", "take_role", "leave"]
    assert (dialogue.people, [step.do for step in dialogue.steps if step.do]) == (("Ana",), deeds)

    async def sign_in(name):
        return Client(stack.url, caller(name, org=org).token)

    async def replay():
        async with Client(stack.url, shop.token) as backend:
            return await play(dialogue, sign_in, 1, 60, backend)

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor() as pool:
        run = pool.submit(asyncio.run, replay()).result()
    assert (run.mismatch, len(run.responses)) == (None, 4)
