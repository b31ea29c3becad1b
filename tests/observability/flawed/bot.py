"""A bot that fails, passes or answers, as it is told."""

from sabia.sdk import Bot, Pass, Turn

bot = Bot()


@bot.move("answer")
async def obey(turn: Turn) -> str | Pass:
    if "fail" in turn.text:
        raise RuntimeError("told to")
    return Pass(turn.text) if "pass" in turn.text else "Done."
