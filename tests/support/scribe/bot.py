"""A bot that streams what it reads from the local port that it is told. So a test decides on each piece."""

import httpx

from sabia.sdk import Bot, Restart

bot = Bot()


@bot.move("answer")
async def answer(turn):
    turn.draft_format = "markdown"
    client = httpx.AsyncClient(trust_env=False, verify=False, timeout=None)
    async with client, client.stream("GET", f"http://127.0.0.1:{int(turn.text)}") as response:
        async for line in response.aiter_lines():
            if line.startswith("!"):
                await turn.activity(line[1:])
            else:
                yield Restart() if line == "restart" else line.replace("\\n", "\n")
