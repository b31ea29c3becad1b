from os import environ as env

from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from sabia.sdk import Bot

provider = OpenAIProvider(base_url=env["SABIA_LLM_URL"], api_key=env.get("SABIA_LLM_KEY", "none"))
agent = Agent(OpenAIChatModel(env["SABIA_LLM_MODEL"], provider=provider), instructions="You are a chef. Be brief.")
bot = Bot()


@bot.otherwise
async def answer(turn):
    async with agent.run_stream(turn.text) as result:
        async for piece in result.stream_text(delta=True, debounce_by=None):
            yield piece
