"""A bot that takes 0.9 s over a question, and counts to five when it is only called."""

import asyncio

from sabia.sdk import Bot, Turn

bot = Bot()


@bot.move("answer")
async def answer(turn: Turn) -> str:
    await asyncio.sleep(0.9)
    return f"Done: {turn.text}"


@bot.move("offer_help")
async def count(_: Turn) -> list[str]:
    return ["one", "two", "three", "four", "five"]
