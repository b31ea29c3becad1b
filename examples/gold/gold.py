"""A gold expert. Any reply whose data has `net` takes part in the mediator's comparison."""

from decimal import Decimal

from sabia.periods import Period
from sabia.sdk import Bot, Reply, Turn

bot = Bot()


@bot.on("simulate", needs=["amount", "period"])
async def simulate(turn: Turn) -> list[Reply]:
    return [result(turn, Decimal(amount), period) for amount, period in turn.scenarios("amount", "period")]


def result(turn: Turn, amount: Decimal, period: str) -> Reply:
    years = Decimal(Period.parse(period).approximate_days) / 365
    percent = Decimal(turn.settings["yearly_percent"])
    gross = round(amount * (1 + percent / 100) ** years, 2)
    tax = round((gross - amount) * Decimal(turn.settings["tax_percent"]) / 100, 2)
    text = turn.phrase("simulation.gold", net=turn.formats.money(gross - tax, "BRL"), percent=percent)
    data = {"amount": amount, "period": period, "gross": gross, "tax": tax, "net": gross - tax}
    return Reply(text, data | {"product": turn.phrase("product.gold")}, speech_act="inform_calculation")
