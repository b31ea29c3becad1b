"""An operator erases a person's data."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sabia.room.refusals import Code
from sabia.store import taught
from sabia.store.erasure import erase_person
from sabia.v1.bus_pb2 import Remove
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, TheHub

router = APIRouter(tags=["People"])


class Erasure(BaseModel):
    rooms: int
    events: int = Field(description="Those erased, and those from which the person's id was taken.")
    records: int = Field(description="Of bots' durable data.")
    pictures: int


@router.delete("/v1/people/{user_id:path}")
async def erase(user_id: str, hub: TheHub, operator: Operator) -> Erasure:
    """Erase a person's data in every room that the operator's token reaches. Erased events keep their `seq`."""

    async def forget(room: str) -> None:
        try:
            await hub.propose(operator, room, forget=Remove(member=user_id))
        except Problem as problem:
            if problem.code != Code.NOT_FOUND:
                raise

    await taught.forget_person(hub.redis, user_id, operator.only_in)
    return Erasure(**(await erase_person(hub.redis, user_id, forget, operator.only_in))._asdict())
