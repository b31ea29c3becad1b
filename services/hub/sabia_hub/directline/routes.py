"""Direct Line's HTTP routes."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from sabia.room.events import seen_json
from sabia.room.refusals import Code
from sabia.v1 import bus_pb2 as pb
from sabia.v1.room_pb2 import Mark
from sabia_hub.auth import Identity
from sabia_hub.directline import passes
from sabia_hub.directline.activities import activity_id, read_activities, read_watermark
from sabia_hub.directline.bodies import Activity, ActivitySet, Conversation, ConversationOptions, Posted
from sabia_hub.directline.bodies import ChannelData as ChannelData  # Its released place.
from sabia_hub.directline.passes import ConversationToken
from sabia_hub.directline.polling import PollRoute
from sabia_hub.directline.sending import send_message
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.routes.common import TheHub, json_response

router = APIRouter(prefix="/v3/directline", tags=["Direct Line"])

_PAGE = 1000
_bearer = HTTPBearer(scheme_name="token", bearerFormat="JWT", auto_error=False)


@dataclass(frozen=True)
class _Holder:
    who: Identity
    token: str
    granted: ConversationToken | None
    """None for a person's own token, which opens all their rooms."""

    def pass_to(self, room: str) -> ConversationToken:
        if self.granted and self.granted.room != room:
            raise Problem(403, Code.FORBIDDEN, "This token is for another conversation.")
        return self.granted or ConversationToken(self.who, room)


async def _holder(hub: TheHub, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> _Holder:
    if bearer is None:
        raise Problem(401, "unauthorized", "Send a token, as `Authorization: Bearer TOKEN`.")
    granted = passes.verify(hub.auth, bearer.credentials, "conversation")
    who = granted.who if granted else await hub.auth.verify(bearer.credentials)
    who.require_person()
    await hub.count_request(who.account)
    return _Holder(who, bearer.credentials, granted)


Holder = Annotated[_Holder, Depends(_holder)]


@router.post("/tokens/generate", response_model_exclude_none=True)
async def generate_token(hub: TheHub, holder: Holder, options: ConversationOptions | None = None) -> Conversation:
    """Trade a person's token for one that opens a single new conversation."""
    if holder.granted:
        raise Problem(403, Code.FORBIDDEN, "A conversation's token cannot generate another. Use the person's own.")
    return _conversation(hub, _new_pass(hub, holder.who, options or ConversationOptions()))


@router.post("/tokens/refresh", response_model_exclude_none=True)
async def refresh_token(hub: TheHub, holder: Holder) -> Conversation:
    """Renew a conversation's token. A person's own token comes back as it is."""
    if holder.granted:
        return _conversation(hub, holder.granted)
    return Conversation(token=holder.token, expires_in=int(holder.who.expires - time.time()))


@router.post("/conversations", status_code=201)
async def start_conversation(
    hub: TheHub, holder: Holder, request: Request, response: Response, options: ConversationOptions | None = None
) -> Conversation:
    """Create a room. With a conversation's token that has started it already, the status is 200."""
    options = options or ConversationOptions()
    granted = holder.granted or _new_pass(hub, holder.who, options)
    if await hub.rooms.head(granted.room):
        await hub.require_member(granted.who, granted.room)
        response.status_code = 200
    else:
        language = granted.language or _language(hub, granted.app, options.locale) or hub.app(granted.app).languages[0]
        create = pb.Create(app=granted.app, language=language, invite=secrets.token_urlsafe(18))
        await hub.propose(granted.who, granted.room, create=create)
    return _with_stream(hub, granted, request, 0)


@router.get("/conversations/{id}")
async def reconnect_conversation(
    id: str, hub: TheHub, holder: Holder, request: Request, watermark: str | None = None
) -> Conversation:
    """Get a new stream of any room that the caller is in. With no watermark at all, it has only what comes next."""
    granted = holder.pass_to(id)
    await hub.require_member(granted.who, id)
    after = await hub.rooms.head(id) if watermark is None else read_watermark(watermark)
    await _require_in_log(hub, id, after)
    return _with_stream(hub, granted, request, after)


async def list_activities(id: str, hub: TheHub, holder: Holder, watermark: str | None = None) -> Response:
    """Poll for the activities after a watermark. A hub that is busy answers with none, and with Retry-After."""
    who, after = holder.pass_to(id).who, read_watermark(watermark)
    first = await hub.first_seq(who, id)
    events = await hub.rooms.events(id, after, _PAGE)
    if not events:
        await _require_in_log(hub, id, after)
    found = await read_activities(hub, (seen_json(event, first) for event in events), id, who.id)
    return json_response({"activities": found, "watermark": str(events[-1].seq if events else after)})


router.add_api_route(
    "/conversations/{id}/activities", list_activities, response_model=ActivitySet, route_class_override=PollRoute
)


@router.post("/conversations/{id}/activities")
async def post_activity(id: str, activity: Activity, hub: TheHub, holder: Holder, request: Request) -> Posted:
    """Send a `message`, `typing` or `endOfConversation`. Other types are accepted and have no effect."""
    who = holder.pass_to(id).who
    if activity.type == "message":
        return Posted(id=activity_id(id, await send_message(hub, who, id, activity)))
    await hub.require_member(who, id)
    if activity.type == "endOfConversation":
        owns = (await hub.rooms.load(id)).snapshot.room.owner == who.id
        ending: dict[str, Any] = {"end": Mark()} if owns else {"remove": pb.Remove(member=who.id)}
        return Posted(id=activity_id(id, (await hub.propose(who, id, **ending)).seq))
    if activity.type == "typing":
        await request.app.state.typists.announce(who, id)
    return Posted(id=f"{id}|{secrets.token_urlsafe(8)}")


@router.post("/conversations/{id}/upload", include_in_schema=False)
async def refuse_upload(id: str, _: Holder) -> None:
    raise Problem(415, Code.INVALID, "Direct Line carries only text here. Set hideUploadButton in Web Chat.")


def _new_pass(hub: Hub, who: Identity, options: ConversationOptions) -> ConversationToken:
    return ConversationToken(who, secrets.token_hex(10), options.app, _language(hub, options.app, options.locale))


def _language(hub: Hub, app: str, locale: str | None) -> str:
    language = (locale or "").lower().partition("-")[0]
    return language if language in hub.app(app).languages else ""


async def _require_in_log(hub: Hub, room: str, after: int) -> None:
    if after > (head := await hub.rooms.head(room)):
        raise Problem(409, "reset", f"The log ends at {head}, before {after}. Read it again from the start.")


def _conversation(hub: Hub, granted: ConversationToken) -> Conversation:
    token, seconds = passes.sign(hub.auth, granted, "conversation")
    return Conversation(conversation_id=granted.room, token=token, expires_in=seconds)


def _with_stream(hub: Hub, granted: ConversationToken, request: Request, after: int) -> Conversation:
    secure = request.headers.get("x-forwarded-proto", request.url.scheme).startswith("https")
    query = urlencode({"watermark": after, "t": passes.sign(hub.auth, granted, "stream")[0]})
    url = request.url_for("stream_activities", room=granted.room).replace(scheme="wss" if secure else "ws", query=query)
    return _conversation(hub, granted).model_copy(update={"stream_url": str(url)})
