"""`sabia chat`."""

import asyncio
import contextlib
from typing import Annotated

import typer

from sabia.cli.options import DEFAULT_URL, Token, Url


def chat(
    url: Url = DEFAULT_URL,
    app: Annotated[str | None, typer.Option(help="The app of a new room. By default, the hub's default.")] = None,
    language: Annotated[str | None, typer.Option(help="The language of a new room, such as en or pt.")] = None,
    name: Annotated[str, typer.Option(help="Your name, as a guest.")] = "Guest",
    join: Annotated[str | None, typer.Option(help="An invite link, to join that room instead.")] = None,
    token: Token = None,
) -> None:
    """Chat in the terminal. End with Ctrl-D.

    Type a button's number to press it, or put a backslash before a number to say it. /buttons lists earlier buttons.
    """
    from sabia.cli.terminal import chat_in_terminal

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(chat_in_terminal(url, app, language, name, join, token))
