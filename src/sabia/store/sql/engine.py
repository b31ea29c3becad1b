"""Connections, transactions and migrations."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, exc, make_url, select, text

from sabia.errors import SabiaError
from sabia.store.sql import tables

_MIGRATION_LOCK = 0x5AB1A


def open_engine(url: str, connections: int) -> Engine:
    try:
        address = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise SabiaError("SABIA_DATABASE_URL cannot be read. In a password, write @ as %40 and / as %2F.") from None
    if address.get_backend_name() == "postgresql":
        # A link that dies silently would otherwise hold its thread for a quarter of an hour.
        limits = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}
        given: dict[str, Any] = {name: value for name, value in limits.items() if name not in address.query}
        # A search's best plan depends on its words and rooms, and a pooler may not keep prepared statements.
        given["prepare_threshold"] = None
        return create_engine(
            address, pool_size=connections, pool_pre_ping=True, hide_parameters=True, connect_args=given
        )
    engine = create_engine(address, hide_parameters=True, connect_args={"timeout": 15, "isolation_level": None})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # Redis is trimmed as soon as a transaction ends, so that must be on the disk. Deleted text is overwritten.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "journal_size_limit=0"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


@contextmanager
def transaction(engine: Engine, writes: bool) -> Iterator[Connection]:
    """Raises `ConnectionError` if the database cannot be reached, is full, or lacks its tables."""
    try:
        with engine.begin() as connection:
            if connection.dialect.name == "sqlite":
                # A transaction that reads first could not wait for another writer.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection
    except (exc.IntegrityError, exc.DataError):
        raise
    except exc.DBAPIError as error:
        raise ConnectionError(str(error.orig).partition("\n")[0]) from None


def migrate(connection: Connection) -> tuple[str | None, str | None]:
    """Brings the tables up to date, and gives their versions before and after. Several callers take turns."""
    from alembic import command, config, migration, util

    def version() -> str | None:
        options = {"version_table": "sabia_version"}
        return migration.MigrationContext.configure(connection, opts=options).get_current_revision()

    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _MIGRATION_LOCK})
    before, settings = version(), config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise SabiaError(f"The database's tables have version {before}, from a later release. Upgrade Sabiá.") from None
    return before, version()


def identity(connection: Connection) -> str:
    """A random id, which tells this database from any other."""
    return str(connection.execute(select(tables.store.c.id)).scalar_one())
