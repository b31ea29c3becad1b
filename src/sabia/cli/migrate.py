"""`sabia migrate`."""

from __future__ import annotations

import time
from typing import Annotated

import typer

from sabia.cli.data import Data
from sabia.errors import SabiaError
from sabia.local.stored import database_of
from sabia.store.database import migrate_database


def migrate(
    data: Data = None,
    wait: Annotated[int, typer.Option(min=0, help="Seconds to wait for a database that is still starting.")] = 0,
) -> None:
    """Create or update the tables of the database in SABIA_DATABASE_URL. `sabia up` does this by itself."""
    if not (url := database_of(data)):
        raise SabiaError("There is no database to migrate. Set SABIA_DATABASE_URL.")
    give_up = time.monotonic() + wait
    while True:
        try:
            before, after = migrate_database(url)
            break
        except ConnectionError as error:
            if time.monotonic() > give_up:
                raise SabiaError(f"SABIA_DATABASE_URL: {error}") from None
            time.sleep(1)
    print(f"The tables are at version {after}" + (", as they were." if before == after else "."))
