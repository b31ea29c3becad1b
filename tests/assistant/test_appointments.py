from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from sabia.sdk.testing import Chat
from tests.assistant.office import Person

DAY = 24 * 3600


async def test_a_request_reaches_the_guest_in_their_zone_and_is_confirmed(ana, bruno):
    await ana.do("book a meeting with Bruno tomorrow at 10am for an hour in room 4 about the budget")
    (request,) = bruno.news()
    assert "March 9, 2027 at 3:00 PM" in request.text
    assert request.data["unread"] == 1
    assert (await bruno.outcome("yes"))["unread"] == 0
    (stored,) = await ana.stored("appointments")
    assert (stored["status"], stored["place"], stored["purpose"]) == ("confirmed", "room 4", "the budget")
    assert (stored["start"], stored["end"]) == ("2027-03-09T10:00:00-05:00", "2027-03-09T11:00:00-05:00")
    assert len(ana.news("appointment_confirmed")) == 1


async def test_the_requester_cannot_confirm_and_the_guest_cannot_edit(ana, bruno):
    await ana.do("meet Bruno tomorrow at 10am in room 4")
    assert (await ana.outcome("confirm the meeting with Bruno"))["status"] == "refused"
    assert (await bruno.outcome("change the location of my meeting to the pub"))["status"] == "refused"
    await ana.do("change the location of my meeting to the library", "extend it by 15 minutes")
    (stored,) = await bruno.stored("appointments")
    assert (stored["status"], stored["place"], stored["end"][11:16]) == ("pending", "the library", "15:45")


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("move my meeting with Ana to Friday at 2pm", "2027-03-12T14:00"),
        ("reschedule tomorrow's meeting to Thursday", "2027-03-11T10:00"),
        ("change my meeting from 10 to 11am", "2027-03-09T11:00"),
        ("move my 10am to the 15th", "2027-03-15T10:00"),
        ("move it to 4", "2027-03-09T16:00"),
        ("move it to Sat between 2 and 3", "2027-03-13T14:00"),
        ("push it back an hour", "2027-03-09T11:00"),
        ("postpone it by a week", "2027-03-16T10:00"),
        ("how about 4pm instead?", "2027-03-09T16:00"),
    ],
)
async def test_a_new_time_needs_the_other_person_again(ana, carla, text, start):
    await ana.do("meet Carla tomorrow at 10am")
    await carla.do("accept", text)
    (stored,) = await ana.stored("appointments")
    assert (stored["start"][:16], stored["status"]) == (start, "pending")
    assert (await ana.outcome("accept"))["appointment"]["status"] == "confirmed"


async def test_a_clash_offers_free_times_and_tells_nothing_else(ana, carla, dan):
    await ana.do("meet Carla tomorrow at 10am for an hour in the vault about layoffs")
    (clash,) = await dan.do("meet Carla tomorrow at 10:30am")
    assert [choice[-8:].strip() for choice in clash.data["choices"]] == ["9:30 AM", "11:00 AM", "11:30 AM"]
    assert not [word for word in ("Ana", "vault", "layoffs") if word in clash.model_dump_json()]
    assert (await dan.outcome("the second one"))["appointment"]["start"][11:16] == "11:00"
    assert len((await dan.outcome("show Carla's appointments"))["appointments"]) == 1


async def test_cancelling_asks_which_and_frees_both_calendars(ana, carla):
    await ana.do("meet Carla tomorrow at 10am", "meet Carla on Friday at 10am")
    assert len((await ana.outcome("cancel my meeting with Carla"))["choices"]) == 2
    await ana.do("the Friday one")
    assert [each["start"][:10] for each in await carla.stored("appointments")] == ["2027-03-09"]


@pytest.mark.parametrize("text", ["don't cancel my meeting", "did Carla cancel?", "cancel the dentist", "never mind"])
async def test_what_is_not_plainly_a_cancellation_cancels_nothing(ana, carla, text):
    await ana.say("meet Carla tomorrow at 10am", text)
    assert len(await carla.stored("appointments")) == 1


async def test_one_guest_of_several_only_takes_themselves_out(ana, carla, dan):
    await ana.do("meet Carla and Dan tomorrow at 10am")
    await carla.do("accept")
    await dan.do("decline")
    (stored,) = await ana.stored("appointments")
    assert ([each["name"] for each in stored["people"]], stored["status"]) == (["Ana Lima", "Carla Smith"], "confirmed")


async def test_the_requester_adds_and_removes_guests(ana, carla, dan):
    await ana.do("meet Carla tomorrow at 10am")
    assert (await carla.outcome("add Dan to the meeting"))["status"] == "refused"
    await ana.do("add Dan to my meeting tomorrow", "remove Carla from the meeting")
    assert await carla.stored("appointments") == []
    assert (await dan.outcome("accept"))["appointment"]["status"] == "confirmed"


async def test_daylight_saving(ana, bruno):
    await ana.do("meet Bruno on March 16 at 10am")
    assert "2:00 PM" in bruno.news()[-1].text
    assert "does not exist" in (await ana.do("meet Bruno on March 14 at 2:30am"))[-1].text
    assert [each[-5:] for each in (await ana.outcome("November 7 at 1:30am"))["choices"]] == ["(EDT)", "(EST)"]
    assert (await ana.outcome("2"))["appointment"]["start"] == "2027-11-07T01:30:00-05:00"


@pytest.mark.parametrize(
    "when", ["yesterday at 3pm", "today at 6am", "tomorrow at 3pm PST", "tomorrow at 3pm for 3 days"]
)
async def test_a_time_that_cannot_be_used_gets_a_question(ana, bruno, when):
    assert (await ana.outcome(f"meet Bruno {when}"))["status"] == "asking"
    assert not bruno.news()


async def test_icalendar_keeps_its_identity_through_changes(ana):
    made = await ana.outcome('meet Bruno tomorrow at 10am about "tea; cake\nEND:VEVENT"')
    cancelled = await ana.outcome("cancel my meeting")
    (first,), (last,) = (Calendar.from_ical(each["appointment"]["ics"]).walk("VEVENT") for each in (made, cancelled))
    assert (first.decoded("dtstart"), first["summary"]) == (
        datetime(2027, 3, 9, 15, tzinfo=UTC),
        "tea; cake\nEND:VEVENT",
    )
    assert (last["uid"], last["status"]) == (first["uid"], "CANCELLED")
    assert last["sequence"] > first["sequence"]
    assert [each.params["cn"] for each in first["attendee"]] == ["Ana Lima", "Bruno Reis"]


async def test_a_reminder_comes_once_and_only_for_the_time_that_stands(ana, carla, dan):
    await ana.do("meet Carla tomorrow at 10am")
    await carla.do("accept", "move it to 4pm")
    await ana.do("accept", "change the location to the lab", "meet Dan tomorrow at 1pm")
    await dan.do("accept", "cancel my meeting")
    await ana.chat.wait(2 * DAY)
    for person in (ana, carla):
        assert [each.at for each in person.news("reminder")] == [datetime(2027, 3, 9, 20, 45, tzinfo=UTC)]
    assert not dan.news("reminder")


async def test_news_and_reminders_follow_a_person_to_a_new_room(ana, carla):
    await ana.do("meet Carla tomorrow at 10am")
    await carla.do("accept")
    carla.chat.propose("Carla Smith", end={})
    await ana.do("tell Carla that I have the keys")
    back = Person(Chat("assistant", people=["Carla Smith"], beside=ana.chat))
    await back.chat.run_bots()
    assert "I have the keys" in (await back.do("check my inbox"))[-1].text
    await ana.chat.wait(2 * DAY)
    assert len(back.news("reminder")) == 1
