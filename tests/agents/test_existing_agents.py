"""Agents from elsewhere: by A2A, from two frameworks, and the built-in app of three."""

import asyncio
from pathlib import Path

import pytest
from a2a.helpers import new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface
from starlette.applications import Starlette

from sabia.local.prepare import select_apps
from sabia.sdk.testing import Chat
from tests.support.model import serving


class Poet(AgentExecutor):
    def __init__(self):
        self.heard, self.cancelled = [], 0

    async def execute(self, context, queue):
        self.heard.append((context.context_id, text := context.get_user_input()))
        await queue.enqueue_event(task := new_task_from_user_message(context.message))
        updater = TaskUpdater(queue, task.id, task.context_id)
        await updater.start_work(new_text_message("Rhyming"))
        for number, piece in enumerate(["Roses", " are red"]):
            await updater.add_artifact([new_text_part(piece)], "poem", append=bool(number))
        if "stall" in text:
            await asyncio.Event().wait()
        await (updater.failed() if "fail" in text else updater.complete())

    async def cancel(self, context, queue):
        self.cancelled += 1
        await TaskUpdater(queue, context.task_id, context.context_id).cancel()


@pytest.fixture
def poet():
    agent = Poet()

    def app(url):
        agent.url = url
        interface = AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
        card = AgentCard(name="Poet", supported_interfaces=[interface], capabilities=AgentCapabilities(streaming=True))
        handler = DefaultRequestHandler(agent, InMemoryTaskStore(), card)
        return Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")])

    with serving(app):
        yield agent


async def test_an_a2a_agent_streams_and_hears_each_message_once(bridged, poet):
    chat = bridged(kind="a2a", url=poet.url)
    assert [reply.text for reply in await chat.say("@guru a poem")] == ["Roses are red"]
    assert (chat.drafts[0].pieces, chat.drafts[0].activities) == (["Roses", " are red"], ["Rhyming"])
    await chat.say("@Ana nice", by="Bruno")
    await chat.say("@guru another")
    assert poet.heard[1] == (poet.heard[0][0], "Bruno: @Ana nice\nAna: @guru another")


async def test_an_a2a_agent_that_fails_or_stalls_is_an_error_and_its_task_is_cancelled(bridged, poet):
    chat = bridged(kind="a2a", url=poet.url, timeout=1.5)
    assert await chat.say("@guru fail") == await chat.say("@guru stall") == []
    reasons = [event.reason for event in chat.events if event.type == "passed"]
    assert (reasons, poet.cancelled) == (["error: the agent's task is failed", "error: the agent timed out"], 1)


@pytest.fixture
def with_model(model, monkeypatch):
    monkeypatch.setenv("SABIA_LLM_URL", model.url)
    monkeypatch.setenv("SABIA_LLM_MODEL", "mock")
    model.script = [["Like", " so."]]


@pytest.mark.parametrize(("text", "bot"), [("how do I make a risotto?", "chef"), ("what is a derivative?", "tutor")])
async def test_agents_of_two_frameworks_stream(with_model, text, bot):
    folder = Path(__file__).parents[2] / "examples/agents"
    chat = Chat(folder)
    assert [(reply.sender, reply.text) for reply in await chat.say(text)] == [(bot, "Like so.")]
    assert [piece for piece in chat.drafts[0].pieces if piece] == ["Like", " so."]
    assert sum(bool(line.strip()) for line in (folder / f"{bot}.py").read_text().splitlines()) <= 15


async def test_the_built_in_agents_cost_one_call_a_question_and_none_for_peoples_talk(with_model, model):
    chat = Chat("trio", people=["Ana", "Bruno"])
    asked = ["bots, why does my SQL query return duplicates?", "bots, I need a poem for my aunt", "@Bruno lunch?"]
    assert [[reply.sender for reply in await chat.say(text)] for text in asked] == [["coder"], ["writer"], []]
    assert (len(model.requests), chat.snapshot.room.tokens) == (2, 200)


def test_without_a_model_they_are_left_out_with_a_hint():
    hints = []
    assert "trio" in select_apps((), (), hints.append, has_llm=False).skipped
    assert "--llm" in hints[0]
