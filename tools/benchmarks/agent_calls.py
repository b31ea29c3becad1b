"""Calls and prompt tokens for each message of a person, in a room of five agents, beside AutoGen's SelectorGroupChat.

    pip install autogen-agentchat "autogen-ext[openai]"
    python -m tools.benchmarks.agent_calls

Both talk to the same mock endpoint, with the same descriptions, prompts, messages and replies. AutoGen is given its
cheapest setting: one speaker for each message. A token is counted as four characters of the request's messages. The
conversation is model-written.
"""

import asyncio
import tempfile
from pathlib import Path

from starlette.responses import JSONResponse

from sabia.sdk.testing import Chat
from tests.support.apps import write_app
from tests.support.model import Model, serving

AGENTS = {
    "chef": "Cooking, recipes and ingredients.",
    "coder": "Programming, Python, databases and bugs.",
    "guide": "Trips, flights, hotels and sights.",
    "coach": "Exercise, running, training plans and injuries.",
    "editor": "Writing, emails, grammar and translation.",
}
TALK = [
    ("Ana", "bots, where should we stay in Porto?"),
    ("Bruno", "@Ana I can only do the second weekend"),
    ("Ana", "@Bruno that works for me"),
    ("Bruno", "bots, what can I cook with chickpeas and spinach?"),
    ("Ana", "bots, why does my query time out on a big table?"),
    ("Bruno", "@Ana is that the report for Friday?"),
    ("Ana", "bots, make this email more polite: send me the file"),
    ("Bruno", "bots, how do I train for a 10k in two months?"),
    ("Ana", "@Bruno you said that last year too"),
    ("Bruno", "bots, is the train from Lisbon quicker than flying?"),
] * 3
REPLY = "Here is a short answer, of about the length that an agent gives in a chat when it is asked to be brief. " * 3
NORMS = """
norms:
  - id: answer
    when: {from: person, to: bots, degraded: false}
    oblige: {who: bots, pick: relevance}
"""


class Endpoint(Model):
    async def _answer(self, request):
        self.requests.append(body := await request.json())
        is_selecting = "select the next role" in str(body["messages"])
        said = list(AGENTS)[len(self.requests) % len(AGENTS)] if is_selecting else REPLY
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": said}}
        return JSONResponse(
            {"id": "1", "object": "chat.completion", "created": 1, "model": "mock", "choices": [choice]}
        )


async def sabia(url, talk):
    def bot(name):
        settings = {"url": url, "model": "mock", "prompt": AGENTS[name]}
        about = {"name": name.title(), "role": "assistant", "description": AGENTS[name]}
        return about | {"run": "sabia.bridges.openai:bot", "settings": settings}

    with tempfile.TemporaryDirectory() as folder:
        chat = Chat(
            write_app(Path(folder), {n: bot(n) for n in AGENTS}, NORMS, extends="base"), people=["Ana", "Bruno"]
        )
        for person, text in talk:
            assert len(await chat.say(text, by=person)) == text.startswith("bots")


async def autogen(url, talk, history=None):
    from autogen_agentchat.agents import AssistantAgent
    from autogen_agentchat.messages import TextMessage
    from autogen_agentchat.teams import SelectorGroupChat
    from autogen_core.model_context import BufferedChatCompletionContext
    from autogen_ext.models.openai import OpenAIChatCompletionClient

    def context():
        return BufferedChatCompletionContext(history) if history else None

    abilities = dict.fromkeys(("vision", "function_calling", "json_output", "structured_output"), False)
    model = OpenAIChatCompletionClient(
        model="mock", base_url=url, api_key="none", model_info=abilities | {"family": "unknown"}
    )
    agents = [
        AssistantAgent(name, model, description=about, system_message=about, model_context=context())
        for name, about in AGENTS.items()
    ]
    team = SelectorGroupChat(agents, model, max_turns=1, allow_repeated_speaker=True, model_context=context())
    for person, text in talk:
        await team.run(task=TextMessage(source=person, content=text))


async def main():
    endpoint = Endpoint()
    questions = [each for each in TALK if each[1].startswith("bots")]
    systems = {"Sabiá": sabia, "AutoGen": autogen, "AutoGen, last 8 messages": lambda *given: autogen(*given, 8)}
    with serving(endpoint.app):
        for title, talk in (("with talk between people", TALK), ("only questions to the agents", questions)):
            print(f"{len(talk)} messages, {title}")
            for name, run in systems.items():
                endpoint.requests.clear()
                await run(endpoint.url, talk)
                tokens = sum(len(each["content"]) for call in endpoint.requests for each in call["messages"]) / 4
                print(f"  {name:26}{len(endpoint.requests) / len(talk):5.2f} calls{tokens / len(talk):7.0f} tokens")


if __name__ == "__main__":
    asyncio.run(main())
