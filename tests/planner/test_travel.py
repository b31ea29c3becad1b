"""The travel app, in memory."""

from datetime import UTC, datetime

import orjson
import pytest

from sabia.sdk.testing import Chat

REQUEST = "Book a flight to Lisbon on March 3rd"


@pytest.fixture
def chat():
    return Chat("travel", now=datetime(2030, 1, 10, 15, tzinfo=UTC))


async def last(chat, *texts, by=None):
    for text in texts:
        *_, reply = await chat.say(text, by=by)
    return reply


def counts(chat):
    record = chat.memory.collections.get(("travel", "planner.counts"), {}).get("seat")
    return orjson.loads(record)["value"] if record else {}


async def test_it_takes_a_destination_and_a_date_then_asks_about_the_seat(chat):
    assert (await last(chat, "I need a flight")).data["awaiting"] == "destination"
    assert (await last(chat, "belo horizonte")).data["awaiting"] == "date"
    assert "has passed" in (await last(chat, "yesterday")).text
    question = await last(chat, "tomorrow")
    assert chat.why(question.seq).cause.explanation["utilities"] == {
        "ask-seat": 91,
        "book-window": 85,
        "book-aisle": 85,
    }
    assert (await last(chat, "hmm")).data["awaiting"] == "seat"
    booked = await last(chat, "aisle")
    assert booked.data == {
        "task": "book",
        "status": "done",
        "destination": "Belo Horizonte",
        "date": "2030-01-11",
        "seat": "aisle",
        "demonstration": True,
    }
    assert "demonstration" in booked.text
    assert counts(chat) == {"fly-by-aisle": 1}
    assert (await last(chat, "I need to fly to Recife")).data["awaiting"] == "date"


@pytest.mark.parametrize(("usual", "other"), [("window", "aisle"), ("aisle", "window")])
async def test_it_learns_to_assume_and_corrections_teach_it_to_ask_again(chat, usual, other):
    for _ in range(4):
        await last(Chat("travel", beside=chat), REQUEST, usual)
    assumed = await last(chat, REQUEST)
    assert assumed.data["seat"] == usual
    assert chat.why(assumed.seq).cause.explanation["act"] == f"book-{usual}"
    assert counts(chat) == {f"fly-by-{usual}": 5}
    for text in (f"no, {other} please", other):
        assert (await last(chat, text)).data["seat"] == other
        assert counts(chat) == {f"fly-by-{usual}": 4, f"fly-by-{other}": 1}
    assert (await last(chat, REQUEST)).data["awaiting"] == "seat"


@pytest.mark.parametrize(
    ("answer", "seat"),
    [
        ("Window, please!", "window"),
        ("not the window", "aisle"),
        ("I don't want an aisle seat", "window"),
        ("aisle, not window", "aisle"),
        ("window instead of aisle", "window"),
        ("I prefer the aisle over the window", "aisle"),
        ("anything but the aisle", "window"),
        ("I wouldn't mind the aisle", "aisle"),
        ("no, aisle", "aisle"),
        ("I'd like to sit next to the window", "window"),
    ],
)
async def test_ways_to_name_a_seat(chat, answer, seat):
    booked = await last(chat, REQUEST, answer)
    assert (booked.data["destination"], booked.data["seat"]) == ("Lisbon", seat)


@pytest.mark.parametrize("answer", ["either is fine", "I don't mind", "no preference"])
async def test_indifference_books_a_seat_and_teaches_nothing(chat, answer):
    assert (await last(chat, REQUEST, answer)).data["destination"] == "Lisbon"
    assert counts(chat) == {}


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("I want to go to Rio de Janeiro tomorrow", "Rio de Janeiro"),
        ("I'd like to book a flight from Recife to São Paulo on Monday", "São Paulo"),
        ("a flight for tomorrow to new york, please", "New York"),
        ("I need to fly to The Hague next Friday", "The Hague"),
        ("book a flight for me to St. Louis on May 5", "St. Louis"),
    ],
)
async def test_ways_to_name_a_destination(chat, text, place):
    assert (await last(chat, text, "window")).data["destination"] == place


@pytest.mark.parametrize("answer", ["that sounds good to me, window", "aisle, to stretch my legs", "window, for sure"])
async def test_talk_about_the_seat_keeps_the_destination(chat, answer):
    assert (await last(chat, REQUEST, answer)).data["destination"] == "Lisbon"
    assert (await last(chat, answer)).data["destination"] == "Lisbon"


async def test_a_seat_named_unprompted_needs_no_decision_and_is_not_counted(chat):
    assert (await last(chat, "book an aisle seat to Quito tomorrow")).data["seat"] == "aisle"
    assert counts(chat) == {}


async def test_two_peoples_trips_do_not_mix(chat):
    chat.join("Bruno")
    await last(chat, f"@travel {REQUEST}")
    await last(chat, "@travel I want to fly to Quito tomorrow", by="Bruno")
    ana, bruno = await last(chat, "window"), await last(chat, "aisle", by="Bruno")
    assert [(each.data["destination"], each.data["date"], each.data["seat"]) for each in (ana, bruno)] == [
        ("Lisbon", "2030-03-03", "window"),
        ("Quito", "2030-01-11", "aisle"),
    ]


async def test_never_mind_drops_the_trip_and_other_subjects_are_declined(chat):
    await last(chat, REQUEST, "never mind")
    assert "only book flights" in (await last(chat, "what is the capital of Peru?")).text
    assert (await last(chat, "book a flight")).data["awaiting"] == "destination"


@pytest.mark.parametrize(
    "text",
    [
        "I don't want to change anything",
        "don't cancel my booking",
        "can I cancel later?",
        "I might cancel",
        "I don't want a meal",
    ],
)
async def test_only_a_plain_request_cancels_a_booking(chat, text):
    shown = await last(chat, REQUEST, "aisle", text, "what did I book?")
    assert (shown.data["destination"], shown.data["seat"]) == ("Lisbon", "aisle")
    assert "I cancelled your" in (await last(chat, "cancel my booking")).text
    assert "no booking" in (await last(chat, "what did I book?")).text


async def test_an_unclear_cancellation_waits_for_a_yes(chat):
    assert (await last(chat, REQUEST, "aisle", "cancel that")).data["awaiting"] == "agreement"
    assert "I cancelled your" in (await last(chat, "yes")).text


@pytest.mark.parametrize(
    ("texts", "place", "day"),
    [
        (["change the date to March 12"], "Lisbon", "2030-03-12"),
        (["actually make it Porto"], "Porto", "2030-03-03"),
        (["change the date", "yesterday", "March 12"], "Lisbon", "2030-03-12"),
        (["change the destination", "Porto"], "Porto", "2030-03-03"),
    ],
)
async def test_a_change_keeps_the_rest_of_the_booking(chat, texts, place, day):
    changed = await last(chat, REQUEST, "aisle", *texts)
    assert [changed.data[key] for key in ("destination", "date", "seat")] == [place, day, "aisle"]
    assert counts(chat) == {"fly-by-aisle": 1}


async def test_a_bare_no_corrects_an_assumed_seat(chat):
    for _ in range(4):
        await last(Chat("travel", beside=chat), REQUEST, "window")
    assert (await last(chat, REQUEST, "no")).data["seat"] == "aisle"
    assert counts(chat) == {"fly-by-window": 4, "fly-by-aisle": 1}


async def test_a_trip_can_be_corrected_before_it_is_booked(chat):
    booked = await last(chat, REQUEST, "don't cancel", "actually make it Porto", "aisle")
    assert (booked.data["destination"], booked.data["date"]) == ("Porto", "2030-03-03")


async def test_an_answer_after_talk_of_cancelling_is_still_an_answer(chat):
    booked = await last(chat, "book a flight", "don't cancel", "Lisbon", "March 3rd", "aisle")
    assert booked.data["destination"] == "Lisbon"
    assert "I cancelled your" in (await last(chat, "I want to cancel", "yes")).text


async def two_bookings(chat):
    await last(chat, REQUEST, "aisle", "book a window seat to Quito on April 5th")


async def booked(chat):
    return (await last(chat, "what did I book?")).text


async def test_each_of_several_bookings_is_cancelled_by_name(chat):
    await two_bookings(chat)
    assert "Lisbon" in (await last(chat, "cancel my flight to Lisbon")).text
    assert "I cancelled" in (await last(chat, "yes")).text
    assert (await booked(chat)).startswith("You have a window seat to Quito on Apr 5, 2030.")


async def test_it_asks_which_booking_and_then_shows_it(chat):
    await two_bookings(chat)
    assert len((await last(chat, "cancel my booking")).data["choices"]) == 2
    assert "Quito" in (await last(chat, "the Quito one")).text
    await last(chat, "no")
    assert "Lisbon on Mar 3, 2030 and a window seat to Quito" in await booked(chat)


@pytest.mark.parametrize(
    "text",
    ["move my Lisbon flight to March 12", "change it from March 3 to March 12", "move my flight to Lisbon to March 12"],
)
async def test_each_of_several_bookings_is_changed_by_name(chat, text):
    await two_bookings(chat)
    if (await last(chat, text)).data["status"] == "asking":
        await last(chat, "yes")
    assert "Lisbon on Mar 12, 2030 and a window seat to Quito on Apr 5" in await booked(chat)


async def test_a_move_names_no_place(chat):
    moved = await last(chat, REQUEST, "aisle", "I need to move my flight to March 16")
    assert (moved.data["destination"], moved.data["date"]) == ("Lisbon", "2030-03-16")


@pytest.mark.parametrize("text", ["Can I fly on March 20?", "cancel the hotel", "cancel my flight to Paris"])
async def test_what_is_about_something_else_leaves_the_booking(chat, text):
    await last(chat, REQUEST, "aisle", text, "yes", "never mind")
    assert "an aisle seat to Lisbon" in await booked(chat)


@pytest.mark.parametrize(
    ("text", "beyond"),
    [
        ("an aisle seat to Quito on April 5, back on April 12", "the return on Apr 12, 2030"),
        ("two tickets to Quito on April 5, aisle", "2 seats"),
    ],
)
async def test_it_says_what_it_cannot_book_before_it_books(chat, text, beyond):
    question = await last(chat, text)
    assert (f"cannot book {beyond}" in question.text, question.data["awaiting"]) == (True, "agreement")


@pytest.mark.parametrize(
    ("kept", "text"),
    [
        ({"date": "2030-03-03", "seat": "aisle", "booked": True}, "what did I book?"),
        ({"date": None, "seat": "aisle", "booked": False}, "March 3rd"),
        ({"date": "2030-03-03", "seat": None, "booked": False, "opening": ["request-flight"]}, "aisle"),
    ],
)
async def test_a_trip_in_the_first_releases_notes_opens(chat, kept, text):
    trip = {"dialogue": "d", "destination": "Lisbon", "opening": [], "guess": None, "asked": None} | kept
    chat.snapshot.room.speakers["Ana"].notes["travel"] = orjson.dumps({"trip": trip}).decode()
    assert "an aisle seat to Lisbon on Mar 3, 2030" in (await last(chat, text)).text
    assert "Lisbon" in await booked(chat)


async def test_a_month_is_no_day_and_a_period_can_be_one(chat):
    assert (await last(chat, "an aisle seat to Cusco sometime in May")).data["awaiting"] == "date"
    assert (await last(chat, "in two weeks", "yes")).data["date"] == "2030-01-24"
    assert (await last(chat, "can we make it a day later?")).data["date"] == "2030-01-25"


@pytest.mark.parametrize("answer", ["the window makes me dizzy", "is the window free?", "sat by a window once, awful"])
async def test_a_seat_that_is_only_spoken_of_is_not_booked_unseen(chat, answer):
    assert (await last(chat, REQUEST, answer)).data["status"] == "asking"
    assert counts(chat) == {}


@pytest.mark.parametrize(
    "text", ["my aunt is flying to Oslo on May 3 in a window seat", "aisle to Oslo on May 3? maybe not"]
)
async def test_talk_of_a_trip_books_nothing(chat, text):
    assert "no booking" in await booked_after(chat, text, "never mind")


async def booked_after(chat, *texts):
    return (await last(chat, *texts, "what did I book?")).text


@pytest.mark.parametrize("text", ["cancel the second flight", "cancel the April flight", "drop Quito but keep Lisbon"])
async def test_a_booking_is_picked_by_its_place_in_the_list_or_its_month(chat, text):
    await two_bookings(chat)
    assert (await booked_after(chat, text, "yes")).startswith("You have an aisle seat to Lisbon on Mar 3, 2030.")


@pytest.mark.parametrize(
    ("answer", "day"), [("25th", "2030-01-25"), ("the fair opens May 9, so the day before", "2030-05-08")]
)
async def test_ways_to_give_a_day(chat, answer, day):
    reply = await last(chat, "book a flight to Oslo", answer, "aisle")
    assert (reply if "date" in reply.data else await last(chat, "yes")).data["date"] == day


async def test_a_day_that_is_ruled_out_is_not_taken(chat):
    assert (await last(chat, "book a flight to Oslo", "any day but Friday")).data["awaiting"] == "date"


@pytest.mark.parametrize(
    ("wish", "seat"), [("I'd enjoy seeing the coast below", "a window"), ("my legs get stiff", "an aisle")]
)
async def test_a_reason_chooses_the_seat_that_suits_it_and_is_shown_first(chat, wish, seat):
    assert (await last(chat, REQUEST, wish)).text.startswith(f"Shall I book {seat} seat")


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("January 20 is bad for me, make it January 23", "into an aisle seat to Quito on Jan 23"),
        ("the March flight needs to be on the ninth", "into a window seat to Accra on Mar 9"),
        ("cancel Accra, no, don't cancel, move it to March 8", "into a window seat to Accra on Mar 8"),
        ("book me a ferry to Tallinn on May 5", "I cannot help with"),
        ("three tickets to Riga", "cannot book 3 seats"),
        ("fly me to Bern, I mean Basel, on May 5, aisle", "an aisle seat to Basel"),
        ("Might I ask you to book Riga on May 5?", "window or an aisle"),
    ],
)
async def test_the_small_words_of_a_request_are_heeded(chat, text, reply):
    await last(chat, "book an aisle seat to Quito on January 20", "book a window seat to Accra on March 3", "thanks")
    assert reply in (await last(chat, text)).text


async def test_a_request_is_given_up_after_any_reasons(chat):
    assert "dropped" in (await last(chat, "book a flight to Riga", "My cat has just had kittens. Forget it.")).text
