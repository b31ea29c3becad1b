"""Cognia's moves. When each is made is for the app's norms to say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sabia.sdk import Answer, Bot, Reply, Turn, stock
from sabia_mediator.comparison import compare
from sabia_mediator.verdict import money, names, verdict

bot = Bot()

_LONGEST_QUOTE = 1000


def experts(turn: Turn) -> list[str]:
    return [handle for handle, each in turn.app.bots.items() if each.role == "expert"]


@bot.move("invite")
async def invite(turn: Turn) -> None:
    """Every expert for a simulation that has its values, and otherwise the topic's."""
    if turn.speech_act != "query_calculation":
        turn.invite(turn.grant.frame.expert)
    elif not turn.missing or turn.proposed.patch.slots:
        turn.invite(*experts(turn))


@bot.move("ask_slots")
async def ask_slots(turn: Turn) -> Answer:
    if turn.doubts and turn.doubts[0].kind == "which_slot":
        # The planner is loaded by the first message that needs it.
        from sabia_mediator import follow_up

        if assumed := await follow_up.assume(turn):
            return _relay(turn, assumed)
    return await stock.ask_slots(turn)


@bot.move("relay_question")
async def relay_question(turn: Turn) -> Reply:
    # What the person wrote must not become a mention in Cognia's mouth.
    question = turn.text[:_LONGEST_QUOTE].replace("@", "")
    text = turn.phrase("relay.question", experts=names(turn, [turn.grant.frame.expert], "@"), question=question)
    return Reply(text, intent=turn.intent, speech_act="question")


@bot.move("relay_simulation")
async def relay_simulation(turn: Turn) -> Reply:
    if "follow_up" not in turn.notes:
        return _relay(turn, {})
    from sabia_mediator import follow_up

    return _relay(turn, await follow_up.settle(turn))


def _relay(turn: Turn, changed: Mapping[str, Sequence[str]]) -> Reply:
    """Restates what was read, so that the person can see a misreading."""
    amounts, periods = (changed.get(slot) or turn.values(slot) for slot in ("amount", "period"))
    text = turn.phrase(
        "relay.simulation",
        experts=names(turn, experts(turn), "@"),
        amounts=turn.formats.all_of([money(turn, amount) for amount in amounts]),
        periods=turn.formats.all_of([turn.formats.period(period) for period in periods]),
    )
    data = {"amount": amounts[0], "period": periods[0]}
    return Reply(text, data, intent="simulate", speech_act="query_calculation")


@bot.move("thank_experts")
async def thank_experts(turn: Turn) -> Reply:
    text = turn.phrase("thank_experts", experts=names(turn, [reply.sender for reply in turn.replies]))
    return Reply(text, intent="thank", speech_act="thank")


@bot.move("compare")
async def compare_results(turn: Turn) -> Answer:
    asked = {*turn.silent, *(reply.sender for reply in turn.replies)}
    comparisons = compare(turn.scenarios("amount", "period"), turn.replies)
    verdicts = [verdict(turn, each, sorted(asked - {result.bot for result in each.results})) for each in comparisons]
    return verdicts or _silence(turn, sorted(asked))


@bot.move("report_silence")
async def report_silence(turn: Turn) -> Reply:
    return _silence(turn, list(turn.silent))


@bot.move("cover")
async def cover(turn: Turn) -> Answer:
    """Answers in place of an expert that passed, and says so when one was merely silent."""
    return await report_silence(turn) if "timeout" in turn.silent.values() else await bot.answer(turn)


@bot.on("bank_link")
async def bank_link(turn: Turn) -> Reply:
    link = turn.settings["bank_link"]
    return Reply(turn.phrase("bank_link", link=link), {"link": link})


def _silence(turn: Turn, handles: list[str]) -> Reply:
    text = turn.phrase("silence.one" if len(handles) == 1 else "silence.several", experts=names(turn, handles))
    return Reply(text, {"missing": handles}, intent="no_answer")
