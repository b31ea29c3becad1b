from operator import itemgetter
from os import environ as env

from langchain_openai import ChatOpenAI
from langgraph.graph import MessagesState, StateGraph

from sabia.bridges import transcript
from sabia.sdk import Bot

model = ChatOpenAI(base_url=env["SABIA_LLM_URL"], model=env["SABIA_LLM_MODEL"], api_key=env.get("SABIA_LLM_KEY", "-"))
graph = StateGraph(MessagesState).add_node("tutor", itemgetter("messages") | model | (lambda m: {"messages": m}))
agent = graph.set_entry_point("tutor").compile()
bot = Bot()


@bot.otherwise
async def answer(turn):
    async for piece, _ in agent.astream({"messages": transcript(turn, "You teach maths.")}, stream_mode="messages"):
        yield piece.text
