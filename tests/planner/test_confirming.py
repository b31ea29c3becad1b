"""A booking is cancelled only by a yes that is nothing else."""

import pytest

from sabia.sdk.testing import Chat


@pytest.mark.parametrize(
    ("answer", "is_cancelled"),
    [
        ("sure thing", True),
        ("yes, that would be lovely", True),
        ("sure, hang on to it", False),
        ("ok, hold onto that", False),
        ("yeah, save it", False),
    ],
)
async def test_a_yes_with_an_unknown_word_is_none(answer, is_cancelled):
    chat = Chat("travel")
    for text in ("book an aisle seat to Lisbon on April 10", "yes"):
        await chat.say(text)
    (question,) = await chat.say("I'd like to get rid of the Lisbon trip I think")
    assert question.text.startswith("Shall I cancel")
    await chat.say(answer)
    (bookings, *_) = await chat.say("show my bookings")
    assert ("You have an aisle seat to Lisbon" not in bookings.text) == is_cancelled
