"""The bounds that keep a room's state, and the cost of a message, from growing."""

import re

from pydantic import PositiveInt

from sabia.common.settings import EnvSettings

ROOM_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
"""Only a well-formed id may become part of a key or a subject."""
ATTACHMENT_ID = re.compile(r"[0-9a-f]{32}")
MAX_ATTACHMENTS = 4
"""The most pictures that one message can have."""
MAX_SENSES = 4096
MAX_TITLE = 200
MAX_METADATA = 4096
"""Characters of JSON. It is part of the room's state, which every commit writes."""
MAX_REASON = 500
MAX_EDITS = 50
MAX_EMOJI = 20
"""Different reactions to one message."""
MAX_DRAFT = 32_000
"""Characters. A longer draft stops growing on the screen, and its message is not affected."""
MAX_ACTIVITY = 200
MAX_REPLY_BYTES = 1_000_000
"""All of one reply, encoded. It must fit in one message of NATS."""
MAX_BOT_FRAME = 4 * MAX_REPLY_BYTES
"""The same reply as JSON, in a remote bot's frame."""


class Limits(EnvSettings):
    max_text: PositiveInt = 4000
    """Characters in a message."""
    max_data: PositiveInt = 32_768
    """Characters of JSON in a bot's message, notice or notes."""
    max_members: PositiveInt = 2000
    max_open_turns: PositiveInt = 64
    max_replies: PositiveInt = 30
    """Messages that a bot may send against one grant."""
    max_turn_grants: PositiveInt = 40
    """Grants in one turn. With the norms' `max_bot_chain`, it bounds bots' talk among themselves."""
    max_speakers: PositiveInt = 100
    """People whose slots a room remembers; the longest silent is forgotten first."""
    lease_ms: PositiveInt = 1500
    """A grant is sent again when its bot has neither replied nor shown that it is alive for this long."""
