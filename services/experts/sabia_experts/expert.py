"""What both experts do: keep the rates fresh, quote them, and word a simulation."""

from __future__ import annotations

from datetime import date
from functools import cache

from sabia.apps import App
from sabia.sdk import Bot, Reply, Turn
from sabia_experts.finance import Rates, Simulation
from sabia_experts.rates import RateSource
from sabia_experts.rates.source import BRASILIA

CURRENCY = "BRL"

_source = cache(RateSource)


def rates_of(turn: Turn) -> Rates:
    return _source(turn.app).current()


def start_of(turn: Turn) -> date:
    """Brazilian banks' day, wherever the speaker is."""
    return turn.now.astimezone(BRASILIA).date()


def new_expert() -> Bot:
    bot = Bot()

    @bot.background
    async def refresh_rates(app: App) -> None:
        await _source(app).refresh_forever()

    @bot.on("rates")
    async def quote_rates(turn: Turn) -> Reply:
        rates = rates_of(turn)
        figures = {"selic": rates.selic, "cdi": rates.cdi, "monthly": rates.savings_monthly}
        shown = {name: turn.formats.number(figure) for name, figure in figures.items()}
        text = turn.phrase("rates", as_of=turn.formats.date(rates.as_of), **shown)
        return Reply(text, {"rates": {"as_of": rates.as_of, **figures}})

    return bot


def report(turn: Turn, kind: str, simulation: Simulation, *, product: str = "", note: str = "") -> Reply:
    formats = turn.formats
    sums = {"amount": simulation.amount, "gross": simulation.gross, "tax": simulation.tax, "net": simulation.net}
    text = turn.phrase(
        f"simulation.{kind}",
        period=formats.period(simulation.period),
        as_of=formats.date(simulation.as_of),
        **{name: formats.money(value, CURRENCY) for name, value in sums.items()},
        **{name: formats.number(rate) for name, rate in simulation.rates.items()},
    )
    data = simulation.data() | {"currency": CURRENCY, "product": product or turn.phrase(f"product.{kind}")}
    return Reply(f"{text} {note}".strip(), data, intent="simulation", speech_act="inform_calculation")
