import asyncio

from sabia.sdk import Bot, Turn

bot = Bot()


@bot.move("offer_help")
async def work(turn: Turn) -> str:
    await asyncio.sleep(0.1)
    return "Done."
