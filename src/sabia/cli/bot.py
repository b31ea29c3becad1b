"""`sabia bot`."""

import asyncio
import contextlib
from pathlib import Path
from typing import Annotated

import typer

from sabia.cli.options import DEFAULT_URL, Url


def bot(
    target: Annotated[str, typer.Argument(help="The bot: `file.py`, `file.py:object` or `module:object`.")],
    token: Annotated[str, typer.Option(envvar="SABIA_TOKEN", help="From `sabia token HANDLE --bot-of APP`.")],
    url: Url = DEFAULT_URL,
    app: Annotated[list[Path] | None, typer.Option(help="The app's folder, for its replies and its flow.")] = None,
) -> None:
    """Run a bot on this machine, through a hub that may be elsewhere."""
    from sabia.apps import load_apps
    from sabia.runtime.logs import configure_logs
    from sabia.sdk.loading import import_bot
    from sabia.sdk.remote import RemoteBot

    configure_logs("bot", "info")
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(RemoteBot(import_bot(target, [Path.cwd()]), url, token, load_apps(app or ())).run())
