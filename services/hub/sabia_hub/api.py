"""Assembles the hub's routes."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import ASGIApp

from sabia.runtime import tracing
from sabia_hub import console
from sabia_hub.audit import Audited
from sabia_hub.body_limit import BodyLimit
from sabia_hub.directline import routes as directline
from sabia_hub.directline import stream as directline_stream
from sabia_hub.drafts import RoomDrafts
from sabia_hub.hub import Hub
from sabia_hub.origins import Origins, origin_pattern
from sabia_hub.problems import MEDIA_TYPE, ProblemDocument, handle_problems
from sabia_hub.routes import (
    apps,
    attachments,
    bots,
    examples,
    guests,
    handoffs,
    marks,
    messages,
    notices,
    pages,
    panels,
    parse,
    people,
    revisions,
    room_list,
    rooms,
    search,
    stream,
    system,
    turns,
)
from sabia_hub.trace_header import TraceHeader
from sabia_hub.typists import Typists

# Routes are tried in order, so the busiest come first.
_ROUTES = (
    messages,
    rooms,
    guests,
    marks,
    search,
    revisions,
    turns,
    notices,
    handoffs,
    room_list,
    attachments,
    panels,
    apps,
    bots,
    examples,
    people,
    parse,
    system,
    *console.ROUTES,
    directline,
    directline_stream,
    pages,
)
# OpenAPI cannot describe a WebSocket, so its protocol is part of this text.
_DESCRIPTION = """\
To try a route, press Authorize and paste a token, or send `POST /v1/guests`, which fills it in.
Errors are RFC 9457 problem documents.

### WebSocket

`/v1/rooms/{id}/stream?after=SEQ&at=TIME` sends every event after `after`, in order and with no gap.
To resume, give the `seq` and `at` of the last event that you have.

| You send | Meaning |
|---|---|
| `{"type": "auth", "token": "…"}` | Send it first, within 10 seconds. `"signals": true` adds the signals below. |
| `{"type": "say", "id": "…", "text": "…"}` | Its event, with the same `id`, acknowledges it. Resending is safe. |
| `{"type": "typing"}` | Repeat it every few seconds while the person types. |
| `{"type": "ping"}` | It is answered with `pong`. |

Beside events, which alone have a `seq`, you may receive an `error` (a problem document) or a `reset` (load the room
again). The close code is 4000 plus an HTTP status: 4401 needs a new token, 4403 and 4404 are final, and 4409 follows a
reset. After any other, wait and connect again.

The signals are `ready`, `typing`, and three about a bot's draft, each with its `turn` and `member`: `delta`, whose
`text` is the next piece, `activity` and `withdrawn`. That member's message in that turn takes the draft's place.

`/v1/rooms/stream` takes the same first frame. It sends `{"type": "rooms", "rooms": […]}`, the caller's whole list, and
then `{"type": "room", "room": {…}}` whenever one of them changes.
"""


def build_api(hub: Hub) -> ASGIApp:
    problem = {"description": "A problem.", "content": {MEDIA_TYPE: {"schema": ProblemDocument.model_json_schema()}}}
    api = FastAPI(
        title="Sabiá",
        version=version("sabia-chat"),
        summary="Group chats for several people and several bots, where declared norms decide who speaks.",
        description=_DESCRIPTION,
        responses={"4XX": problem, "5XX": problem},
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,
        redoc_url=None,
    )
    api.state.hub = hub
    api.state.typists = Typists(hub)
    api.state.drafts = RoomDrafts(hub)
    for module in _ROUTES:
        api.include_router(module.router)
    handle_problems(api)
    api.add_middleware(Audited, audit_log=hub.audit)
    api.add_middleware(BodyLimit, limit=hub.settings.max_body, depth=hub.settings.max_json_depth)
    if tracing.enabled():
        api.add_middleware(TraceHeader)
    return Origins(stream.RoomStreams(api), origin_pattern(hub.settings.origins))
