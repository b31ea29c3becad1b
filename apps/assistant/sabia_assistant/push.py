"""The webhook that lets an operator forward news to mobile push."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sabia.webhooks import Sender, signature, signing_key

# The first release defined the last two here.
__all__ = ["send", "signature", "signing_key"]

_TIMEOUT = 5


async def send(url: str, secret: str, event: Mapping[str, Any]) -> bool:
    """Whether the receiver took it."""
    async with Sender(url, secret, _TIMEOUT) as sender:
        return (await sender.send(event["id"], event)).delivered
