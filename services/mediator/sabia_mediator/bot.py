"""Cognia's moves. When each is made is for the app's norms to say."""

from __future__ import annotations

from sabia.sdk import Answer, Bot, Reply, Turn
from sabia_mediator.comparison import compare
from sabia_mediator.verdict import money, names, verdict

bot = Bot()

_LONGEST_QUOTE = 1000


def experts(turn: Turn) -> list[str]:
    return [handle for handle, each in turn.app.bots.items() if each.role == "expert"]


@bot.move("invite")
async def invite(turn: Turn) -> None:
    """Every expert for a simulation, and otherwise the topic's."""
    turn.invite(*(experts(turn) if turn.speech_act == "query_calculation" else [turn.grant.frame.expert]))


@bot.move("relay_question")
async def relay_question(turn: Turn) -> Reply:
    # What the person wrote must not become a mention in Cognia's mouth.
    question = turn.text[:_LONGEST_QUOTE].replace("@", "")
    text = turn.phrase("relay.question", experts=names(turn, [turn.grant.frame.expert], "@"), question=question)
    return Reply(text, intent=turn.intent, speech_act="question")


@bot.move("relay_simulation")
async def relay_simulation(turn: Turn) -> Reply:
    """Restates what was read, so that the person can see a misreading."""
    text = turn.phrase(
        "relay.simulation",
        experts=names(turn, experts(turn), "@"),
        amounts=turn.formats.all_of([money(turn, amount) for amount in turn.values("amount")]),
        periods=turn.formats.all_of([turn.formats.period(period) for period in turn.values("period")]),
    )
    data = {"amount": turn.slots["amount"], "period": turn.slots["period"]}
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
