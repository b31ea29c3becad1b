"""`sabia setup`."""

import os
from pathlib import Path
from typing import Annotated

import typer


def setup(
    app: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="An app to prepare beside the built-in ones. Repeatable.")
    ] = None,
    servers: Annotated[bool, typer.Option(help="Fetch NATS and Redis, unless they are installed.")] = True,
) -> None:
    """Fetch the servers and models, so that `sabia up` needs no network."""
    from sabia.assets import cache_dir, nats_server, redis_server
    from sabia.local.prepare import prepare_services, select_apps
    from sabia.local.system import app_folders, skipped_apps

    selection = select_apps(app_folders(os.environ, app or ()), skipped_apps(os.environ), print)
    if servers:
        for name, find in (("NATS", nats_server), ("Redis", redis_server)):
            if not os.environ.get(f"SABIA_{name.upper()}_URL"):
                print(f"{name}: {find()}", flush=True)
    prepare_services(selection.apps)
    print(f"Models for {', '.join(selection.apps)}: {cache_dir()}")
