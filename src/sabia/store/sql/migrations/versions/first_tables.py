"""The first tables."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    store = op.create_table("sabia_store", Column("id", Text, primary_key=True))
    op.bulk_insert(store, [{"id": secrets.token_hex(8)}])
    op.create_table(
        "sabia_rooms",
        Column("id", Text, primary_key=True),
        Column("last_pass", BigInteger, nullable=False),
        *(Column(name, LargeBinary) for name in ("fields", "marks", "attachments", "ids")),
    )
    op.create_table(
        "sabia_blocks",
        Column("room", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("events", LargeBinary, nullable=False),
    )
    op.create_table(
        "sabia_words",
        Column("room", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("earliest", BigInteger, nullable=False),
        Column("latest", BigInteger, nullable=False),
        Column("stems", Text, nullable=False),
        Column("lines", LargeBinary, nullable=False),
    )
    op.create_table(
        "sabia_pictures",
        Column("room", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE INDEX sabia_words_stems ON sabia_words USING gin (string_to_array(stems, ' '))")
