"""The chat bridge, against a local endpoint."""

import asyncio

import pytest
from prometheus_client import REGISTRY

from sabia.bridges.wording import draft_text
from sabia.sdk.markdown import split
from sabia.sdk.turn import Turn
from tests.support import eventually
from tests.support.model import BREAK, STALL
from tests.support.pictures import picture


async def texts(chat, text="@guru hello"):
    return [reply.text for reply in await chat.say(text)]


async def test_a_reply_is_streamed_and_then_committed_once_as_markdown(bridged, model):
    model.script = [["Try", " **pasta**", "."]]
    chat = bridged()
    (reply,) = await chat.say("@guru what should we eat?")
    assert (reply.text, reply.format) == ("Try **pasta**.", "markdown")
    assert chat.drafts[0].pieces == ["Try", " **pasta**", "."]


@pytest.mark.parametrize(
    ("written", "posted"),
    [
        ("<think>a colour</think>\n\nBlue.", ["Blue."]),
        ("A colour, so I pick one.\n</think>\n\nBlue.", ["Blue."]),
        ("<think>a colour</think>\n<think>which?</think>Blue.", ["Blue."]),
        ("Close it with `</think>`.", ["Close it with `</think>`."]),
        ("PASS. I have nothing to add.", []),
        ("They are talking to each other.\n\nPASS", []),
        ("**Pass**\nThey are busy.", []),
        ("PASS - nothing to add", []),
        ("**PASS** (they are talking to each other)", []),
        ("This is not for me. PASS", []),
        ("PASS/FAIL grading is simpler.", ["PASS/FAIL grading is simpler."]),
        ("The last test printed PASS.", ["The last test printed PASS."]),
        ("Pass the salt, please.", ["Pass the salt, please."]),
        ("Guru: Pasta.\n\nAna: Great idea!", ["Pasta."]),
        ("Costs:\nAna: 10\nBruno: 20", ["Costs:\nAna: 10\nBruno: 20"]),
        ("Here is the split.\nAna: design", ["Here is the split.\nAna: design"]),
        ("A plan.\nAna: draw it.\nBruno: code it.", ["A plan.\nAna: draw it.\nBruno: code it."]),
    ],
)
async def test_what_a_model_writes_for_itself_is_not_posted(bridged, model, written, posted):
    model.script = [list(written)]
    assert await texts(bridged()) == posted


@pytest.mark.parametrize("written", ["<think>a colour</think>", "PASS, sorry", "Pass. Nothing to add.", "Guru: pass"])
def test_no_prefix_of_reasoning_or_a_pass_reaches_a_draft(written):
    assert {draft_text(written[:end], "Guru") for end in range(len(written) + 1)} == {""}


async def test_parts_reasoning_and_refusals_are_read(bridged, model):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": "Blue."}]
    model.script = [
        (200, {"choices": [{"message": {"content": parts}}]}),
        [{"reasoning_content": "hm"}, "Red."],
        [{"refusal": "I cannot help with that."}],
        (200, {"choices": [{"message": {"content": "It was a"}, "finish_reason": "length"}]}),
    ]
    chat = bridged()
    assert [await texts(chat) for _ in range(4)] == [
        ["Blue."],
        ["Red."],
        ["I cannot help with that."],
        ["It was a […]"],
    ]


async def test_a_long_reply_is_split_and_loses_nothing(bridged, model):
    model.script = [["word " * 1500]]
    parts = await texts(bridged())
    assert (len(parts), " ".join(parts)) == (3, ("word " * 1500).strip())


def test_a_split_closes_and_reopens_code_and_marks_what_is_over_the_limit():
    parts = split("```py\n" + "x = 1\n" * 30 + "```", 100, 30)
    assert all(part.startswith("```py\n") and part.endswith("\n```") and len(part) <= 100 for part in parts)
    assert "".join(parts).count("x = 1") == 30
    assert split("word " * 100, 100, 2)[-1].endswith("[…]")


async def test_it_tries_again_after_a_refusal_or_a_broken_stream(bridged, model):
    model.script = [(429, {}), ["Half a", BREAK], ["Whole."]]
    assert await texts(bridged()) == ["Whole."]


@pytest.mark.parametrize(
    ("reply", "reason", "requests"),
    [
        (
            (401, {"error": {"code": "invalid_api_key", "message": "sk-1 is wrong"}}),
            "answered 401 (invalid_api_key)",
            1,
        ),
        ((500, {}), "the endpoint answered 500", 3),
        (["Half a", BREAK], "the reply broke off", 3),
        (["Half a", STALL], "the endpoint timed out", 1),
        ([{"tool_calls": [{"function": {"name": "x"}}]}], "the bot has none", 1),
    ],
)
async def test_a_failure_is_an_error_with_its_reason(bridged, model, reply, reason, requests):
    model.script = [reply]
    chat = bridged(timeout=0.5 if STALL in reply else 60)
    assert await texts(chat) == []
    passed = chat.events[-3].reason
    assert (passed[:7], passed.endswith(reason), len(model.requests)) == ("error: ", True, requests)


async def test_a_failed_call_is_counted(bridged, model):
    def failures():
        samples = [each for family in REGISTRY.collect() for each in family.samples]
        return sum(s.value for s in samples if s.name == "sabia_model_calls_total" and s.labels["outcome"] == "failed")

    before = failures()
    model.script = [[STALL]]
    await texts(bridged(timeout=0.2))
    assert failures() == before + 1


async def test_a_cancelled_handler_closes_its_request(bridged, model):
    model.script = [["Once", STALL]]
    chat = bridged()
    bot, chat.bots["guru"] = chat.bots["guru"], None
    await chat.say("@guru tell a story")
    working = asyncio.create_task(bot.respond(Turn(chat.app, chat.held[0], chat.memory)))
    await eventually(lambda: model.requests)
    working.cancel()
    await eventually(lambda: model.hung_up)


async def test_history_and_pictures_are_settings(bridged, model):
    model.script = [["Nice."]]
    chat = bridged(history=12, pictures=True)
    for number in range(15):
        await chat.say(f"@Bruno line {number}")
    await chat.say("@guru what is this?", pictures=[picture()])
    text, image = model.requests[0]["messages"][1]["content"]
    assert (text["text"].count("\n") + 1, text["text"][:18]) == (12, "Ana: @Bruno line 4")
    assert image["image_url"]["url"].startswith("data:image/webp;base64,")


async def test_azures_address_is_kept_and_no_stray_key_is_sent(bridged, model, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "SABIA_LLM_KEY"):
        monkeypatch.setenv(name, "secret")
    model.script = [["Hi."]]
    address = f"{model.url}/deployments/small/chat/completions?api-version=2030-01-01"
    assert await texts(bridged(url=address)) == ["Hi."]
    assert (model.requests[0]["url"], "secret" in str(model.requests)) == (address, False)
