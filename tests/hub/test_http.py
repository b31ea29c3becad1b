import asyncio

import pytest

from sabia.client import ApiError


async def test_events_have_the_contracts_fields_and_no_gap(room, http):
    sent = (await http.post(f"{room.path}/messages?wait=true", json={"id": "1", "text": "what is cdb?"})).json()
    events = (await http.get(f"{room.path}/events")).json()["events"]
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert [event["type"] for event in events] == [
        *["joined"] * 2,
        "message",
        "joined",
        *["message"] * 2,
        "turn_closed",
    ]
    assert sent["replies"] == events[4:6]
    assert events[5].items() >= {"sender": "cdbguru", "name": "CDBExpert", "bot": True, "turn": sent["seq"]}.items()
    assert events[5].items() >= {"intent": "cdb_definition", "speech_act": "inform", "data": {}}.items()
    assert (await http.get(f"{room.path}/events?after=2&limit=2")).json()["events"] == events[2:4]


async def test_the_same_id_gives_the_first_answer_even_at_once_and_after_the_end(room, bruno):
    answers = await asyncio.gather(*(room.ask(text, id="once") for text in ["hello"] * 5))
    assert all(answer == answers[0] for answer in answers)
    seq = await (await bruno.join(room.id, room.invite)).say("mine", id="once")
    await room.end()
    assert await room.ask("other words", id="once") == answers[0]
    assert [event.seq for event in await room.history() if getattr(event, "id", None)] == [answers[0][0].turn, seq]


async def test_silence_is_an_empty_list_and_why_explains_it(room, bruno):
    await bruno.join(room.id, room.invite)
    assert await room.ask("Bruno, is dinner ready?") == []
    why = await room.why((await room.history())[-1].turn)
    assert (why.facts["to"], why.facts["understood"]) == ("person", False)
    assert [(each.member, each.verdict, each.reason) for each in why.decisions] == [
        ("cognia", "silent", "The message is for a person.")
    ]


async def test_the_owner_ends_the_room_and_its_history_stays(room, bruno):
    theirs = await bruno.join(room.id, room.invite)
    with pytest.raises(ApiError, match="Only the room's owner"):
        await theirs.end()
    await room.end()
    assert [event.type for event in await theirs.history()][-2:] == ["left", "ended"]
    with pytest.raises(ApiError, match="has ended"):
        await theirs.say("hello?")


async def test_rooms_are_listed_for_their_members_and_only_the_owner_sees_the_invite(room, ana, bruno):
    theirs = await bruno.join(room.id, room.invite)
    assert [(each.id, each.invite) for each in await ana.rooms()] == [(room.id, room.invite)]
    assert [(each.id, each.invite) for each in await bruno.rooms()] == [(room.id, None)]
    await theirs.leave()
    assert await bruno.rooms() == []


async def test_context_does_not_cross_rooms(room, ana):
    await room.ask("simulate 5000 for 2 years")
    (reply,) = await (await ana.create_room()).ask("how about 3 years?")
    assert reply.data == {"awaiting": "amount"}


async def test_a_stranger_can_neither_read_nor_write(room, bruno):
    theirs = bruno.room(room.id)
    calls = (theirs.history(), theirs.info(), theirs.why(1), theirs.say("hi"), theirs.ask("hi"), theirs.end())
    refusals = await asyncio.gather(
        *calls, bruno.join(room.id, "guess"), anext(theirs.stream()), return_exceptions=True
    )
    assert [refusal.status for refusal in refusals] == [403] * 8


@pytest.mark.parametrize(
    ("path", "body", "status", "detail"),
    [
        ("{room}/messages", '{"id": "1", "text": ', 400, "not valid JSON"),
        ("{room}/messages", "[]", 422, "JSON object"),
        ("{room}/messages", b"\xff\xfe\x00", 400, "body"),
        ("{room}/messages", "[" * 30_000, 400, "deeper than the limit of 32"),
        ("{room}/messages", '{"id": "1"}', 422, "text: Field required"),
        ("{room}/messages", '{"id": "", "text": "hi"}', 422, "id: "),
        ("{room}/messages", '{"id": "1", "text": 5}', 422, "text: "),
        ("{room}/messages", '{"id": "1", "text": " \\n\\u200b"}', 422, "blank"),
        ("{room}/messages", '{"id": "1", "text": "\\ud800"}', 422, "text: "),
        ("{room}/messages", '{"id": "1", "text": "%s"}' % ("x" * 4001), 413, "the limit is 4,000"),
        ("{room}/messages", '{"id": "1", "text": "%s"}' % ("x" * 200_000), 413, "65,536 bytes"),
        ("/v1/rooms/nowhere/messages", '{"id": "1", "text": "hi"}', 404, "no such room"),
        ("/v1/rooms/a.*.>/messages?wait=true", '{"id": "1", "text": "hi"}', 404, "no such room"),
        ("/v1/rooms", '{"app": "nothing"}', 404, "There are: "),
        ("/v1/rooms", '{"app": "cognia", "language": "xx"}', 422, "It has: en, pt"),
        ("/v1/guests", '{"name": "  "}', 422, "blank"),
        ("/v1/parse", '{"text": ""}', 422, "blank"),
        ("/v1/nothing", "{}", 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_bad_input_gets_a_problem_and_the_room_goes_on(room, http, path, body, status, detail):
    response = await http.post(path.format(room=room.path), content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    assert detail in response.json()["detail"]
    assert len(await room.ask("hello")) == 1


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nonsense", "Basic YTpi"])
async def test_a_call_needs_a_valid_token(room, http, header):
    response = await http.get(f"{room.path}/events", headers={"Authorization": header})
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


async def test_text_stays_text(room):
    text = "<b>{name}</b> '); \r\n* FLUSHALL \0 $JS.> %s 🐦"
    seq = await room.say(text, id="{a}:*.>\r\n")
    assert (await room.history(seq - 1))[0].text == text


async def test_parse_gives_the_papers_fields(ana):
    parsed = await ana.parse("I would like to invest 10 thousands in 40 months")
    assert parsed["converted"] == "I would like to invest 10000 in 40 months"
    assert (parsed["start_pos"], parsed["end_pos"], parsed["digits"]) == ([23, 32], [27, 33], [10000, 40])
    assert "I PRON nsubj" in parsed["tree"]["like VERB ROOT"]
    assert (parsed["intent"], parsed["speech_act"]) == ("simulate", "query_calculation")
    assert parsed["frame"] == {
        "amount": "10000.00",
        "currency": "BRL",
        "period": "P40M",
        "template": "I would like to invest #v in #dt months",
    }


@pytest.mark.parametrize(
    ("text", "amount", "currency", "period"),
    [
        ("três mil e quinhentos reais", "3500.00", "BRL", None),
        ("dez mil", "10000.00", "BRL", None),
        ("US$ 20 por 1 ou 2 anos", "20.00", "USD", None),
        ("2 anos e meio", None, None, "P30M"),
    ],
)
async def test_a_slot_that_is_absent_or_ambiguous_is_null(ana, text, amount, currency, period):
    frame = (await ana.parse(text, "pt"))["frame"]
    assert (frame["amount"], frame["currency"], frame["period"]) == (amount, currency, period)


async def test_probes_and_schema(http):
    assert [(await http.get(path)).status_code for path in ("/", "/healthz", "/readyz")] == [200] * 3
    assert "/v1/rooms/{id}/events/{seq}/why" in (await http.get("/openapi.json")).json()["paths"]
