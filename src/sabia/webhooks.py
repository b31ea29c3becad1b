"""Check, or send, a webhook that is signed as [Standard Webhooks](https://www.standardwebhooks.com) specifies.

A secret is `whsec_` followed by its key in base64. Any other text is itself the key, as UTF-8.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, NamedTuple, Self

import httpx
import orjson
from standardwebhooks import Webhook, WebhookVerificationError

from sabia.common.proxies import goes_direct
from sabia.common.signing import signing_key
from sabia.errors import SabiaError

__all__ = ["Attempt", "InvalidWebhook", "Sender", "signature", "signing_key", "verify"]

_BODY_BYTES = 65_536
_BODY_SECONDS = 1
_LONGEST_RETRY_AFTER = 3600
_tls = cache(httpx.create_ssl_context)


class InvalidWebhook(SabiaError):
    """The request was not signed with this secret within five minutes of now. Answer it with 401."""


def verify(secret: str, body: bytes, headers: Mapping[str, str]) -> dict[str, Any]:
    """The event in a request, given its body exactly as it came. Raises `InvalidWebhook`."""
    webhook = Webhook(signing_key(secret))
    try:
        event: dict[str, Any] = webhook.verify(body, dict(headers))
    except (WebhookVerificationError, ValueError) as error:
        raise InvalidWebhook(f"The webhook is not valid: {error}") from None
    return event


def signature(secret: str, message_id: str, timestamp: int, body: bytes) -> str:
    """The value of `webhook-signature`. Use it to test a receiver."""
    return Webhook(signing_key(secret)).sign(message_id, datetime.fromtimestamp(timestamp, UTC), body)


class Attempt(NamedTuple):
    """How one request went."""

    delivered: bool
    cause: str
    """The status, or the kind of failure. It is safe to log: it has no address, and nothing of the reply."""
    retry_after: float = 0
    """The seconds that the receiver asked to be left alone for, up to an hour."""


class Sender:
    """Posts to one receiver, and keeps its connections until `close`, or the end of `async with`."""

    def __init__(self, url: str, secret: str, timeout: float = 10) -> None:
        self._url, self._secret, self._timeout = url, secret, timeout
        try:
            self._client = httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=not goes_direct(url))
        except (ImportError, ValueError, httpx.InvalidURL):
            # The library's own error quotes the proxy's address with its password.
            raise ValueError("the proxy in all_proxy, https_proxy or http_proxy cannot be used") from None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._client.aclose()

    async def send(self, id: str, payload: Mapping[str, Any]) -> Attempt:
        """Tries once. Only a 2xx status within the timeout counts, and no redirect is followed."""
        body, now = orjson.dumps(payload), int(time.time())
        headers = {
            "content-type": "application/json",
            "webhook-id": id,
            "webhook-timestamp": str(now),
            "webhook-signature": signature(self._secret, id, now, body),
        }
        try:
            request = self._client.build_request("POST", self._url, content=body, headers=headers)
            async with asyncio.timeout(self._timeout):
                response = await self._client.send(request, stream=True)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            return Attempt(False, type(error).__name__)
        await _discard_body(response)
        wait = _seconds_to_wait(response.headers.get("retry-after", ""))
        return Attempt(response.is_success, str(response.status_code), wait)


async def _discard_body(response: httpx.Response) -> None:
    """Reading a short body to its end lets the connection be used again. A long or slow one is cut off."""
    with contextlib.suppress(httpx.HTTPError, TimeoutError):
        async with contextlib.aclosing(response), asyncio.timeout(_BODY_SECONDS):
            async for _ in response.aiter_raw():
                if response.num_bytes_downloaded > _BODY_BYTES:
                    break


def _seconds_to_wait(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    try:
        if retry_after.isdecimal():
            seconds = float(retry_after)
        else:
            date = parsedate_to_datetime(retry_after)
            seconds = (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER)
