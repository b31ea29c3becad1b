"""The platform asks for the slots that a handler needs."""

import asyncio
import sys

import pytest

from sabia.sdk import Bot
from sabia.sdk.testing import Chat
from tests.support.apps import always, write_app

bot = Bot()


@bot.on("order", needs=["topping", "size"], examples=["get me a pizza", "one pizza please"])
async def order(turn):
    return f"{turn.slots['size']} {turn.slots['topping']} for {turn.speaker.name}"


@bot.on("tip", needs=["amount"], examples=["how much should I tip?", "what is the tip on $40?"])
async def tip(turn):
    return turn.slots["amount"]


async def dialogue(tmp_path, *lines, people=("Ana",)):
    chat = Chat(write_app(tmp_path, extends="base"), bots={"echo": bot}, people=people)
    return [" ".join(reply.text for reply in await chat.say(text, by=by)) for by, text in lines]


async def test_free_text_is_asked_for_again_in_each_request(tmp_path):
    texts = ["get me a pizza", "cheese", "large", "get me a pizza", "ham", "small"]
    replies = await dialogue(tmp_path, *(("Ana", text) for text in texts))
    assert replies[2:] == ["large cheese for Ana", "What is the topping?", "What is the size?", "small ham for Ana"]


async def test_an_answer_to_a_person_fills_no_slot(tmp_path):
    lines = [("Ana", "get me a pizza"), ("Bruno", "did you lock the car?"), ("Ana", "yes I did"), ("Ana", "ham")]
    assert await dialogue(tmp_path, *lines, people=["Ana", "Bruno"]) == [
        "What is the topping?",
        "",
        "",
        "What is the size?",
    ]


async def test_a_bare_number_replaces_the_last_amount_or_is_questioned(tmp_path):
    texts = ["what is the tip on $50?", "how much should I tip on 70", "what is the tip on -5"]
    first, second, third = await dialogue(tmp_path, *(("Ana", text) for text in texts))
    assert (first, second, "below zero" in third) == ("50.00", "70.00", True)


def _cancelled(turn):
    raise asyncio.CancelledError


@pytest.mark.parametrize("handler", [lambda turn: sys.exit(), _cancelled, lambda turn: {"a": 1}])
async def test_whatever_a_handler_raises_or_returns_costs_only_its_grant(tmp_path, handler):
    chat = Chat(write_app(tmp_path), bots={"echo": always(handler)})
    assert await chat.say("hello") == []
    assert chat.events[-3].reason.startswith("error: ")
