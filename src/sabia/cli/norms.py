"""`sabia norms`."""

from __future__ import annotations

import asyncio
import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sabia.apps import App, load_app, load_apps
from sabia.cli.options import DEFAULT_URL, Url
from sabia.common.defaults import DEFAULT_APP
from sabia.errors import SabiaError
from sabia.model import Event, Why
from sabia.norms.bounds import MANY, bound_of
from sabia.norms.check import check_norms
from sabia.norms.graph import as_dot, as_mermaid
from sabia.norms.load import load_norms, read_norms
from sabia.norms.replay import replay as replay_log
from sabia.norms.schema import NormsFile
from sabia.room.limits import Limits

_TALKATIVE = (
    "bots that answer each other can post {count} messages after one of a person's; "
    "add `pick` or `from: person` to the norms that let them, or lower max_bot_chain"
)

commands = typer.Typer(no_args_is_help=True, help="Check, draw and replay an app's norms.")

File = Annotated[Path, typer.Argument(help="A norms file.", show_default=False)]
AppOption = Annotated[
    str | None,
    typer.Option("--app", help="Its app: a name or a folder. By default, the file's own, else the default app."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


class Drawing(StrEnum):
    MERMAID = "mermaid"
    DOT = "dot"


@commands.command()
def check(file: File, app: AppOption = None, as_json: AsJson = False) -> None:
    """Find conflicts, dead norms, unanswered messages and endless cycles, and exit 1 if any. Bound bots' talk."""
    owner = _app_of(file, app)
    norms = read_norms(owner, file)
    findings = check_norms(owner, norms)
    bound = bound_of(owner, norms, Limits.read().max_turn_grants)
    warnings = [_TALKATIVE.format(count=bound.without_mentions)] if bound.without_mentions > MANY else []
    if as_json:
        report = {"version": norms.version, "findings": [asdict(finding) for finding in findings], "warnings": warnings}
        most = {"max_bot_messages": bound.most, "max_bot_messages_without_mentions": bound.without_mentions}
        print(json.dumps(report | most))
    elif findings:
        print(*findings, sep="\n")
    else:
        print(f"{file}: {len(norms.norms)} norms, sound for {owner.name}, version {norms.version}")
        plain = f" ({bound.without_mentions} if no bot mentions another)" * (bound.without_mentions < bound.most)
        print(f"One message can set off at most {bound.most} bot messages{plain}.")
        for warning in warnings:
            print(f"warning: {warning}")
    raise typer.Exit(1 if findings else 0)


@commands.command()
def graph(file: File, app: AppOption = None, format: Drawing = Drawing.MERMAID) -> None:
    """Draw the norms, as Mermaid (which GitHub shows) or for Graphviz."""
    norms = read_norms(_app_of(file, app), file)
    print(as_dot(norms) if format is Drawing.DOT else as_mermaid(norms))


@commands.command()
def replay(
    file: File,
    room: Annotated[str, typer.Option(help="The room's id.")],
    token: Annotated[str, typer.Option(envvar="SABIA_TOKEN", help="A member's token, or an operator's.")],
    url: Url = DEFAULT_URL,
    app: AppOption = None,
    as_json: AsJson = False,
) -> None:
    """Judge a stored room under a changed file, and show the decisions that would differ."""
    app_name, log = asyncio.run(_read_room(url, token, room))
    owner = _app_of(file, app, app_name)
    differences = sorted(replay_log(owner, load_norms(owner, file), log), key=lambda each: (each.seq, each.member))
    judged = sum(1 for _, why in log if why.version)
    if as_json:
        print(json.dumps({"events": judged, "differences": [asdict(each) for each in differences]}))
        return
    for each in differences:
        print(f"{each.seq}  {each.event[:90]!r}\n    {each.member}: {each.was} -> {each.now}")
    print(f"{len(differences)} decisions differ, over {judged} events.")


@commands.command()
def schema() -> None:
    """Print the JSON Schema of norms.yaml, for editors."""
    print(json.dumps(NormsFile.model_json_schema(), indent=2, ensure_ascii=False))


def _app_of(file: Path, given: str | None, otherwise: str = DEFAULT_APP) -> App:
    apps = load_apps()
    if given is None and (file.parent / "app.yaml").is_file():
        return load_app(file.parent, apps)
    name = given or otherwise
    if name in apps:
        return apps[name]
    if not Path(name).is_dir():
        raise SabiaError(f"{name!r} is not a built-in app ({', '.join(apps)}). Give its folder with --app.")
    return load_app(Path(name), apps)


async def _read_room(url: str, token: str, room_id: str) -> tuple[str, list[tuple[Event, Why]]]:
    from sabia.client import Client

    async with Client(url, token, patience=10) as client:
        room = client.room(room_id)
        return (await room.info()).app, [(event, await room.why(event.seq)) for event in await room.history()]
