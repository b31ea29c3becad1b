"""The shop's bot: it finds orders, and puts refunds to an agent."""

from sabia.sdk import Action, Bot, Data, FormField, Reply, Turn

# A real shop would ask its own database, and check that the order is `turn.speaker`'s.
ORDERS = {
    "A-10293": {"item": "Kettle", "total": "49.90", "status": "being packed"},
    "A-10294": {"item": "Teapot", "total": "25.00", "status": "delivered"},
}
DECISIONS = [
    Action("approve", "Approve refund", roles=["agent"]),
    Action("decline", "Decline", roles=["agent"], fields=[FormField("reason", "Reason")]),
]

bot = Bot()


@bot.on("order_status", needs=["order"])
async def status(turn: Turn) -> Reply:
    id = turn.slots["order"].upper()
    if (order := ORDERS.get(id)) is None:
        return turn.ask("order", f"I found no order {id}. Could you check the number?")
    table = "| Item | Total | Status |\n|---|---|---|\n| {item} | ${total} | {status} |".format(**order)
    return Reply(f"Here is order **{id}**:\n\n{table}", {"order": id}, format="markdown")


@bot.on("refund", needs=["order"])
async def refund(turn: Turn) -> Reply:
    id = turn.slots["order"].upper()
    if (order := ORDERS.get(id)) is None:
        return turn.ask("order", f"I found no order {id}. Could you check the number?")
    if not any(member.role == "agent" for member in turn.members):
        turn.hand_off(reason=f"Refund of {id}")
    return Reply(f"An agent must approve the refund of ${order['total']} for {id}.", {"order": id}, actions=DECISIONS)


@bot.action("approve")
async def approve(turn: Turn) -> Reply:
    id = _order_of(turn)

    async def record(data: Data) -> bool:
        is_first = await data.get("refunds", id) is None
        data.put("refunds", id, ORDERS[id]["total"])
        return is_first

    if not await turn.transact(record):
        return Reply(f"{id} has been refunded already.")
    return Reply(f"{turn.speaker.name} approved the refund for {id}.", {"refunded": id})


@bot.action("decline")
async def decline(turn: Turn) -> str:
    reason = turn.press.values["reason"] if turn.press else ""
    return f"{turn.speaker.name} declined the refund for {_order_of(turn)}: {reason}"


@bot.on("order_shipped")
async def shipped(turn: Turn) -> str:
    return f"It should reach you in {(turn.notice or {}).get('days', 3)} days."


def _order_of(turn: Turn) -> str:
    """The order on the message whose button was pressed, whatever has been said since."""
    return turn.pressed.data["order"] if turn.pressed else ""
