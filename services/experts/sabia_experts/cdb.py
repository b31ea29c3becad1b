"""CDBExpert."""

from decimal import Decimal

from sabia.sdk import Reply, Turn
from sabia_experts.expert import new_expert, rates_of, report, start_of
from sabia_experts.finance import simulate_cdb

bot = new_expert()


@bot.on("simulate", needs=["amount", "period"])
async def simulate(turn: Turn) -> list[Reply]:
    shares = turn.values("percent_of_cdi") or ["100"]
    replies = []
    for amount, period in turn.scenarios("amount", "period"):
        for share in shares:
            simulation = simulate_cdb(Decimal(amount), period, start_of(turn), rates_of(turn), Decimal(share))
            product = f"{turn.phrase('product.cdb')} {turn.formats.number(share)}%" if len(shares) > 1 else ""
            replies.append(report(turn, "cdb", simulation, product=product))
    return replies
