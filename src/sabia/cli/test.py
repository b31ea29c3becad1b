"""`sabia test`."""

from __future__ import annotations

import asyncio
import contextlib
import json
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sabia.cli.options import DEFAULT_URL, Secret, Url
from sabia.cli.token import local_secret
from sabia.errors import SabiaError

if TYPE_CHECKING:
    from sabia.client import Client
    from sabia.local.usage import Usage


def test(
    files: Annotated[list[Path], typer.Argument(help="Dialogue files.", show_default=False)],
    url: Url = DEFAULT_URL,
    users: Annotated[int, typer.Option(min=1, help="Users who play each file at once, in rooms of their own.")] = 1,
    max_wait: Annotated[float, typer.Option(min=0.001, help="Seconds that a user waits for each turn.")] = 30,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    secret: Secret = None,
    data: Annotated[Path | None, typer.Option(help="The data folder of `sabia up`, for a backend's steps.")] = None,
) -> None:
    """Play dialogue files against a running system. Exits 1 on a mismatch."""
    from rich.console import Console

    from sabia.local.dialogues.report import print_report

    report = asyncio.run(_play_all(files, url, users, max_wait, secret, data))
    if as_json:
        print(json.dumps(report, ensure_ascii=False))
    else:
        print_report(report, Console(highlight=False))
    raise typer.Exit(0 if report["passed"] else 1)


async def _play_all(
    files: Sequence[Path], url: str, users: int, max_wait: float, secret: str | None, data: Path | None = None
) -> dict[str, Any]:
    import jwt

    from sabia.client import ApiError, Client
    from sabia.common import tokens
    from sabia.local.dialogues.player import play
    from sabia.local.dialogues.report import file_result, service_usage
    from sabia.local.dialogues.script import load_dialogue

    async def sign_in(name: str) -> Client:
        try:
            return await Client.guest(url, name)
        except ApiError as refusal:
            if refusal.status != 403 or not secret:
                raise
            return Client(url, tokens.sign(secret, f"test:{uuid.uuid4().hex}", name, 86_400, org="sabia-test"))

    dialogues = [(str(path), load_dialogue(path)) for path in files]
    async with contextlib.AsyncExitStack() as stack:
        observer, backend = await stack.enter_async_context(await sign_in("Observer")), None
        # Few dialogues need a backend, and those say so when there is none.
        with contextlib.suppress(SabiaError):
            organisation = jwt.decode(observer.token, options={"verify_signature": False})["org"]
            key = secret or local_secret(data)
            token = tokens.sign(key, "test", "Backend", 86_400, org=organisation, scope="service")
            backend = await stack.enter_async_context(Client(url, token))
        before = await _usage(observer)
        results = []
        for path, dialogue in dialogues:
            plays = (play(dialogue, sign_in, user, max_wait, backend) for user in range(1, users + 1))
            runs = await asyncio.gather(*plays)
            results.append(file_result(path, dialogue, runs))
        services = service_usage(before, await _usage(observer))
    return {"passed": all(result["passed"] for result in results), "files": results, "services": services}


async def _usage(observer: Client) -> list[Usage]:
    from sabia.client import ApiError
    from sabia.local.usage import Usage

    try:
        return [Usage(**each) for each in (await observer.call("GET", "/v1/usage"))["processes"]]
    except ApiError:
        return []
