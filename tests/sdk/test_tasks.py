"""The task engine, in a room with the real rules and understanding."""

import asyncio
from datetime import UTC, datetime

import pytest

from sabia.errors import SabiaError
from sabia.sdk import Bot
from sabia.sdk.tasks import Ask, Option, Refuse, Slot
from sabia.sdk.testing import Chat, Refused
from sabia.sdk.turn import Turn
from tests.support.apps import write_app
from tests.support.endpoint import completion, mock_endpoint

bot = Bot()
done = []
MONDAY = datetime(2030, 3, 4, 12, tzinfo=UTC)


@bot.task(
    "book",
    slots={
        "people": Slot("number", "For how many?", check=lambda turn, n: "We seat up to 8." if n > 8 else None),
        "date": "date",
        "time": "time",
    },
    confirm="{people} on {date} at {time}?",
    examples={
        "en": ["book a table", "reserve a table for 4 on Friday at 8pm", "can we get a table tomorrow?"],
        "pt": ["reservar uma mesa", "quero uma mesa para 4 na sexta às 20h", "tem mesa para amanhã?"],
    },
)
async def book(turn, task):
    done.append((turn.speaker.name, task["people"], f"{task['date']:%a}", task["time"].hour))
    return "Booked."


@bot.task(
    "note",
    slots={"person": Slot(ask="To whom?"), "text": Slot("draft", "What should I say?")},
    confirm=False,
    at_once=["tell {person} that {text}"],
    examples=[
        "send a note",
        "send a note to [Maria](person)",
        "leave a note for [John](person)",
        "write a note to [Kim](person) saying [the door is open](text)",
        "tell [Omar](person) [I will be late](text)",
        "let [Lucy](person) know [we are out of milk](text)",
    ],
)
async def note(turn, task):
    if task["person"] == "Sam":
        raise Ask("person", "Which Sam?", [Option(label=n, values={"person": n}) for n in ("Sam Lee", "Sam Roy")])
    if task["person"] == "Nobody":
        raise Refuse("I know no such person.")
    loud = task.values.get("loud", False)
    text = task["text"].upper() if loud else task["text"]
    task.confirm(f"To {task['person']}: {text}", [Option(label="Louder", values={"loud": True})])
    done.append((task["person"], text))
    return "Sent."


@bot.on("hours", examples=["when are you open?", "what are your opening hours?"])
async def hours(turn):
    return "From noon."


@bot.on("tip", needs=["amount"], examples=["how much should I tip?", "what is the tip on $40?"])
async def tip(turn):
    return f"Tip on {turn.slots['amount']}."


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return write_app(tmp_path_factory.mktemp("app"), extends="base", tasks=True, languages=["en", "pt"])


@pytest.fixture
def chat(app):
    done.clear()
    return Chat(app, bots={"echo": bot}, now=MONDAY, time_zone="UTC")


async def say(chat, *texts, by=None):
    """The replies to the last text."""
    for text in texts:
        replies = await chat.say(text, by=by)
    return " | ".join(reply.text for reply in replies)


async def test_it_asks_for_what_is_missing_and_acts_only_on_a_yes(chat):
    assert await say(chat, "I want to book a table") == "For how many?"
    assert await say(chat, "20") == "We seat up to 8."
    assert await say(chat, "3 of us, on Friday at 7pm") == "3 on Mar 8, 2030 at 7:00 PM?"
    assert done == []
    assert await say(chat, "yes please") == "Booked."
    assert done == [("Ana", 3, "Fri", 19)]
    assert "Booked" not in await say(chat, "yes")


@pytest.mark.parametrize("correction", ["no, make it 9pm", "yes but at 9pm", "9pm", "sorry I meant 21:00"])
async def test_a_correction_is_shown_again(chat, correction):
    assert await say(chat, "book a table for 2 on Friday at 7pm", correction) == "2 on Mar 8, 2030 at 9:00 PM?"
    assert done == []


@pytest.mark.parametrize(
    "text",
    ["no", "hmm", "ok wait", "yes?", "sure, but let me ask my wife", "fine, forget it", "I don't think so", "👎"],
)
async def test_what_is_no_plain_yes_does_nothing(chat, text):
    await say(chat, "book a table for 2 on Friday at 7pm", text)
    assert done == []


@pytest.mark.parametrize("text", ["👍", "that all looks right to me", "yep, go ahead", "Confirm"])
async def test_a_yes_in_other_words_confirms(chat, text):
    assert await say(chat, "book a table for 2 on Friday at 7pm", text) == "Booked."


async def test_two_readings_of_a_value_are_offered(chat):
    assert "2. 7:00 PM" in await say(chat, "book a table for 2 on Friday", "7")
    assert await say(chat, "the second one") == "2 on Mar 8, 2030 at 7:00 PM?"


async def test_edit_asks_what_to_change(chat):
    await say(chat, "book a table for 2 on Friday at 7pm")
    (which,) = await chat.press("task.edit")
    assert [action.label for action in which.actions] == ["People", "Date", "Time", "Cancel"]
    assert await say(chat, "the date") == "On which day?"
    assert await say(chat, "Saturday") == "2 on Mar 9, 2030 at 7:00 PM?"


async def test_a_button_answers_its_own_question_and_no_later_one(chat):
    (first,) = await chat.say("book a table for 2 on Friday at 7pm")
    await say(chat, "make it 9pm")
    (reply,) = await chat.press("task.confirm", seq=first.seq)
    assert ("no longer open" in reply.text, "9:00 PM" in reply.text, done) == (True, True, [])


async def test_it_switches_and_comes_back(chat):
    replies = await say(chat, "book a table for 2", "when are you open?")
    assert replies == "From noon. | Back to your earlier request (book). On which day?"
    assert await say(chat, "send a note to Maria") == "What should I say?"
    assert await say(chat, "back to the book request") == "On which day?"
    assert "(book). | Back to your earlier request (note)" in await say(chat, "never mind")


async def test_a_handler_with_needs_interrupts_a_task(chat):
    assert await say(chat, "book a table for 2", "how much should I tip?") == "What is the amount?"
    assert await say(chat, "80") == "Tip on 80.00. | Back to your earlier request (book). On which day?"


@pytest.mark.parametrize("text", ["I don't want to send it anymore", "no", "wait", "help", "oops wrong person", "hi"])
async def test_free_text_is_a_draft(chat, text):
    await say(chat, "send a note to Maria", text)
    assert done == []


async def test_a_switch_changes_the_preview(chat):
    assert await say(chat, "send a note to Maria", "the key is under the mat") == "To Maria: the key is under the mat"
    assert await say(chat, "louder") == "To Maria: THE KEY IS UNDER THE MAT"
    await chat.press("task.confirm")
    assert done == [("Maria", "THE KEY IS UNDER THE MAT")]


async def test_an_exact_form_acts_at_once_unless_something_had_to_be_asked(chat):
    assert await say(chat, "Tell Bea that I am 5 minutes late, sorry!") == "Sent."
    assert await say(chat, "tell Sam that hello", "Roy") == "To Sam Roy: hello"
    assert done == [("Bea", "I am 5 minutes late, sorry!")]


async def test_a_refusal_ends_the_task(chat):
    (reply,) = await chat.say("tell Nobody that hello")
    assert (reply.text, reply.data) == ("I know no such person.", {"task": "note", "status": "refused"})


async def test_each_speaker_has_their_own_tasks_and_buttons(app):
    done.clear()
    chat = Chat(app, bots={"echo": bot}, people=["Ana", "Bruno"], now=MONDAY, time_zone="UTC")
    (preview,) = await chat.say("@echo book a table for 2 on Friday at 7pm")
    await say(chat, "yes", by="Bruno")
    with pytest.raises(Refused, match="someone else"):
        await chat.press("task.confirm", by="Bruno", seq=preview.seq)
    await say(chat, "@echo book a table for 5 on Saturday", "8pm", "yes", by="Bruno")
    await say(chat, "yes")
    assert done == [("Bruno", 5, "Sat", 20), ("Ana", 2, "Fri", 19)]


async def test_it_speaks_every_language_that_has_data(app):
    chat = Chat(app, bots={"echo": bot}, language="pt", now=MONDAY, time_zone="UTC")
    await say(chat, "quero reservar uma mesa para 2 na sexta às 19h")
    (preview,) = await chat.say("na verdade às 21h")
    assert ("21:00" in preview.text, preview.actions[0].label) == (True, "Confirmar")
    assert await say(chat, "pode sim") == "Booked."


async def held_grants(chat, *texts):
    """The grants of messages that were all sent before the bot answered any."""
    chat.bots["echo"] = None
    for text in texts:
        await chat.say(text)
    return [Turn(chat.app, grant, chat.memory) for grant in chat.held]


async def test_two_quick_yeses_act_once(chat):
    await say(chat, "book a table for 2 on Friday at 7pm")
    await asyncio.gather(*map(bot.respond, await held_grants(chat, "yes", "yes")))
    assert len(done) == 1


async def test_a_yes_that_was_sent_before_the_preview_confirms_nothing(chat):
    for turn in await held_grants(chat, "book a table for 2 on Friday at 7pm", "yes"):
        await bot.respond(turn)
    assert done == []


async def test_a_task_is_forgotten_after_a_day(chat):
    await say(chat, "book a table for 2 on Friday at 7pm")
    await chat.wait(25 * 3600)
    await say(chat, "yes")
    assert done == []


def test_a_faulty_form_is_refused_when_it_is_declared():
    with pytest.raises(SabiaError, match="names the slot who"):
        Bot().task("wave", at_once=["wave to {who}"])(book)


@pytest.fixture
def model(chat, monkeypatch):
    with mock_endpoint() as mock:
        mock.requests, mock.status = [], 200
        # The intent service reads its settings once, and is to be left without a model here.
        assert chat._pipelines
        monkeypatch.setenv("SABIA_LLM_URL", f"http://127.0.0.1:{mock.server_port}/v1")
        monkeypatch.setenv("SABIA_LLM_MODEL", "mock")
        yield mock


def reading(command, task=None, **values):
    given = [{"slot": slot, "words": words} for slot, words in values.items()]
    return completion({"commands": [{"command": command, "task": task, "option": None, "values": given}]})


async def test_a_model_reads_the_same_commands_and_its_reading_is_shown_first(chat, model):
    model.body = reading("start", "note", person="Zed", text="zebras escaped")
    assert await say(chat, "Zed needs warning, zebras escaped") == "To Zed: zebras escaped"
    model.body = reading("cancel")
    assert "dropped" in await say(chat, "zebras recaptured")
    assert (done, "Zed" in str(model.requests[-1])) == ([], False)


@pytest.mark.parametrize(
    "body", [reading("fill", people="7"), reading("start", "steal"), reading("yes"), completion("sure!"), b"{"]
)
async def test_a_model_can_invent_nothing_and_confirm_no_denial(chat, model, body):
    model.body = body
    replies = await say(chat, "book a table for 2 on Friday at 7pm", "zebras never dine indoors")
    assert (replies, done) == ("Sorry, I didn't get that. 2 on Mar 8, 2030 at 7:00 PM?", [])
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "text",
    [
        "did I book a table for 2 on Friday at 7pm?",
        "I might book a table for 2 on Friday at 7pm",
        "book a table for 2 on Friday at 7pm... actually no",
    ],
)
async def test_a_message_that_only_speaks_of_a_task_is_offered_it(chat, text):
    (reply,) = await chat.say(text)
    assert reply.data["status"] == "offered"
    assert await say(chat, "yes") == "2 on Mar 8, 2030 at 7:00 PM?"


async def test_a_slip_of_one_key_is_understood(chat):
    assert await say(chat, "reserve a tabel") == "For how many?"
