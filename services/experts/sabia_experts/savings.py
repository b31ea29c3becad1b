"""SavingsAccountExpert."""

from decimal import Decimal

from sabia.sdk import Reply, Turn
from sabia_experts.expert import new_expert, rates_of, report, start_of
from sabia_experts.finance import simulate_savings

bot = new_expert()


@bot.on("simulate", needs=["amount", "period"])
async def simulate(turn: Turn) -> list[Reply]:
    replies = []
    for amount, period in turn.scenarios("amount", "period"):
        simulation = simulate_savings(Decimal(amount), period, start_of(turn), rates_of(turn))
        note = turn.phrase("simulation.no_anniversary") if simulation.net == simulation.amount else ""
        replies.append(report(turn, "savings", simulation, note=note))
    return replies
