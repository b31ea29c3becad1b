"""Small apps and bots, written by the tests that need them."""

from pathlib import Path

import yaml

from sabia.sdk import Bot


def write_app(folder: Path, bots=("echo",), norms=None, **manifest) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    specs = bots if isinstance(bots, dict) else {handle: {"name": handle, "role": "assistant"} for handle in bots}
    (folder / "app.yaml").write_text(yaml.safe_dump({"name": "small", "bots": specs, **manifest}, sort_keys=False))
    if norms:
        (folder / "norms.yaml").write_text(norms)
    return folder


def always(answer) -> Bot:
    """A bot that answers every grant with `answer`, or with what it gives for the turn."""
    bot = Bot()

    @bot.move("answer")
    async def reply(turn):
        return answer(turn) if callable(answer) else answer

    return bot
