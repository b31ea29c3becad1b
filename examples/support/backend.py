"""The shop's backend. A real one would sign its own users in before any of these routes but /sabia."""

import os

from fastapi import FastAPI, HTTPException, Request

from sabia.client import ApiError, Client, Room
from sabia.webhooks import InvalidWebhook, verify

api = FastAPI()
sabia = Client(os.environ.get("SABIA_URL", "http://127.0.0.1:8000"), os.environ["SABIA_TOKEN"])
refunded: set[str] = set()


async def room_of(customer: str) -> Room:
    members = [{"id": customer, "name": customer.title(), "role": "customer"}]
    return await sabia.create_room("support", title=f"Help for {customer}", external_id=customer, members=members)


@api.post("/customers/{customer}/chat")
async def open_chat(customer: str) -> str:
    return f"{sabia.url}/#room={(await room_of(customer)).id}"


@api.post("/customers/{customer}/shipped/{order}")
async def tell_shipped(customer: str, order: str) -> int:
    room = await room_of(customer)
    return await room.notice(f"Order {order} has shipped.", id=order, intent="order_shipped", data={"days": 2})


@api.get("/refunds")
async def list_refunds() -> list[str]:
    return sorted(refunded)


@api.post("/sabia")
async def take_event(request: Request) -> None:
    """An event may come twice, so all that is done here is safe to repeat."""
    try:
        event = verify(os.environ["SUPPORT_WEBHOOK_SECRET"], await request.body(), request.headers)
    except InvalidWebhook:
        raise HTTPException(401) from None
    if event["type"] == "message" and event["bot"] and "refunded" in event["data"]:
        refunded.add(event["data"]["refunded"])
    elif event["type"] == "handoff" and event["state"] == "waiting":
        try:
            await sabia.room(event["room"]).claim("sam", "Sam")
        except ApiError as error:
            # The customer has stopped waiting, another agent was quicker, or the room is another shop's.
            if error.status not in (403, 404, 409):
                raise
