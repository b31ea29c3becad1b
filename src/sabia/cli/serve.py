"""`sabia serve`."""

from importlib.metadata import entry_points
from typing import Annotated

import typer


def serve(
    service: Annotated[str, typer.Argument(help="hub, enforcer, parser, intent, or the service of an app's bot.")],
) -> None:
    """Run one service, configured by SABIA_* variables."""
    from sabia.runtime import run

    for entry in entry_points(group="sabia.services", name=service):
        return run(service, entry.load())

    from sabia.sdk.service import serve_bots

    return run(service, serve_bots)
