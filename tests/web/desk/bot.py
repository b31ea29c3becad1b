from pathlib import Path

from sabia.sdk import Action, Bot, FormField, Reply, Turn

bot = Bot()
ORDER = Path(__file__).with_name("order.txt").read_text().strip()
RETURN = [
    FormField("why", "Reason", type="choice", options=["Too small", "Damaged"]),
    FormField("count", "How many", type="number"),
    FormField("note", "Note", required=False),
]


@bot.otherwise
async def answer(turn: Turn) -> Reply:
    request = turn.text.removeprefix("@Clerk").strip()
    if request == "refund":
        deny = Action("deny", "Deny", roles=["agent"], fields=[FormField("grounds", "Grounds")])
        return Reply("A refund of $40 needs an agent.", actions=[Action("approve", "Approve", roles=["agent"]), deny])
    if request == "return":
        return Reply("Tell me about the return.", actions=[Action("return", "Request return", fields=RETURN)])
    return Reply(ORDER if request == "order" else f"**You said:** {turn.text}", format="markdown")


@bot.action("approve")
async def approve(turn: Turn) -> str:
    return "Refunded."


@bot.action("return")
async def take_back(turn: Turn) -> str:
    return "A label is on its way."
