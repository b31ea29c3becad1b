"""One signed request."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from sabia.webhooks import InvalidWebhook, Sender, verify
from tests.support.receiver import SECRET, Receiver


async def send(receiver, secret=SECRET, timeout=10):
    async with Sender(receiver.url, secret, timeout) as sender:
        return await sender.send("id1", {"text": "olá"})


@pytest.mark.parametrize(
    ("secret", "official"), [(SECRET, SECRET), ("whsec_c2VjcmV0cw", b"secrets"), ("plain words", b"plain words")]
)
async def test_both_verifiers_take_a_request_and_ours_refuses_a_changed_one(secret, official):
    with Receiver(official) as receiver:
        assert (await send(receiver, secret)).delivered
    _, headers, body = receiver.requests[0]
    assert verify(secret, body, headers) == {"text": "olá"}
    for wrong in (
        ("another", body, headers),
        (secret, body + b"\xff", headers),
        (secret, body, {}),
        (secret, body, headers | {"webhook-timestamp": "1000"}),
        (secret, body, headers | {"webhook-signature": "é"}),
    ):
        with pytest.raises(InvalidWebhook):
            verify(*wrong)


async def test_a_redirect_is_a_failure_and_is_not_followed(receiver, other):
    receiver.answer = lambda _: (307, {"location": other.url})
    assert await send(receiver) == (False, "307", 0)
    assert other.requests == []


async def test_a_silent_receiver_times_out_and_a_closed_port_is_no_error(receiver):
    receiver.answer = receiver.hang
    assert await send(receiver, timeout=0.1) == (False, "TimeoutError", 0)
    with Receiver() as closed:
        pass
    assert await send(closed) == (False, "ConnectError", 0)


async def test_a_body_that_never_ends_does_not_undo_a_success(receiver):
    receiver.answer = lambda _: (200, {"content-length": str(10**12)})
    assert (await send(receiver)).delivered


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("9" * 400, 3600),
        (format_datetime(datetime.now(UTC) + timedelta(days=2), usegmt=True), 3600),
        ("Wed, 21 Oct 2015 07:28:00 GMT", 0),
        ("soon", 0),
        ("-5", 0),
    ],
    ids=["seconds", "huge", "later", "past", "word", "negative"],
)
async def test_retry_after_is_read_within_bounds(receiver, header, seconds):
    receiver.answer = lambda _: (429, {"retry-after": header})
    assert await send(receiver) == (False, "429", seconds)
