"""An app's norms, how often each fires, and what a changed copy would have decided. Nothing here is saved."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from sabia.apps import App
from sabia.common import yamlfile
from sabia.errors import SabiaError
from sabia.model import Why, parse_event
from sabia.norms.check import check_norms
from sabia.norms.compile import compile_norms
from sabia.norms.load import norm_files, read_norms
from sabia.norms.model import Norms
from sabia.norms.replay import replay
from sabia.room.events import event_json, why_json
from sabia.room.refusals import Code
from sabia.store.listing import latest_rooms
from sabia.v1.room_pb2 import Event, Room
from sabia_hub.console.common import TheApp, first_events, operator_router
from sabia_hub.console.overview import Days, periods
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, Text, TheHub

router = operator_router()

REPLAYED_ROOMS, REPLAYED_EVENTS, EVENTS_OF_A_ROOM = 100, 10_000, 2000
_SHOWN = 200
_COPY = "norms.yaml"
_EMPTY = "version: 1\nnorms: []\n"
# Checking and replaying take CPU from the hub's other work.
_trying = asyncio.Lock()


class NormInfo(BaseModel):
    id: str
    verdict: str
    who: str
    moves: list[str]
    event: str | None
    after: dict[str, list[str]] = Field(description="The norms that it follows, each with the outcomes that count.")
    when: dict[str, list[str]]
    overrides: list[str]
    because: str
    fired: int = Field(description="The events on which it decided something, in the period.")


class AppNorms(BaseModel):
    version: str
    norms: list[NormInfo]
    source: str = Field(description="The app's own file, to edit a copy of. It adds to the norms of an extended app.")
    inherited: dict[str, str] = Field(description="The files that it adds to, by their names.")


class Copy(BaseModel):
    source: Text = Field(max_length=60_000)


class Changed(BaseModel):
    room: str
    seq: int
    event: str
    member: str
    was: str
    now: str


class Trial(BaseModel):
    faults: list[str] = Field(description="Why the copy would not load. With any, nothing is replayed.")
    rooms: int = 0
    events: int = Field(default=0, description="Those that were judged again.")
    changed: int = 0
    differences: list[Changed] = Field(default=[], description=f"The first {_SHOWN}.")


@router.get("/norms")
async def read_app_norms(app: TheApp, hub: TheHub, operator: Operator, days: Days = 7) -> AppNorms:
    """List an app's norms, with how often each has fired."""
    try:
        norms = await asyncio.to_thread(read_norms, app)
    except SabiaError as error:
        raise Problem(409, Code.CONFLICT, f"The file is faulty, so older norms serve: {error}") from None
    counts = (await periods(hub, app, operator, days)).values()
    listed = [
        NormInfo(
            id=norm.id,
            verdict=norm.verdict,
            who=norm.who,
            moves=list(norm.moves),
            event=norm.event,
            after={earlier: sorted(outcomes) for earlier, outcomes in norm.after.items()},
            when={fact: sorted(values) for fact, values in norm.when.items()},
            overrides=sorted(norm.overrides),
            because=norm.because,
            fired=sum(each[f"norm {norm.id}"] for each in counts),
        )
        for norm in norms.norms
    ]
    own = _own_file(app)
    inherited = {_shown(path): yamlfile.read_text(path) for path in norm_files(app, Path(_COPY))[:-1]}
    source = yamlfile.read_text(own) if own else _EMPTY
    return AppNorms(version=norms.version, norms=listed, source=source, inherited=inherited)


@router.post("/norms/what-if")
async def try_norms(app: TheApp, copy: Copy, hub: TheHub, operator: Operator) -> Trial:
    """Check a changed copy of the app's norms, and find the past decisions that it would change."""
    if _trying.locked():
        raise Problem(429, Code.BUSY, "Another copy of some norms is being tried. Try again in a moment.")
    async with _trying:
        norms, faults = await asyncio.to_thread(_checked, app, copy.source)
        trial = Trial(faults=faults)
        if norms is None:
            return trial

        def wanted(room: Room) -> bool:
            return room.app == app.name and operator.reaches(room.organisation)

        budget = REPLAYED_EVENTS
        for room in (await latest_rooms(hub.rooms, wanted, REPLAYED_ROOMS))[0]:
            events = await first_events(hub, room, min(EVENTS_OF_A_ROOM, budget))
            differences = await asyncio.to_thread(_replayed, app, norms, room, events)
            trial.rooms, trial.changed = trial.rooms + 1, trial.changed + len(differences)
            trial.events += sum(bool(event.why.version) for event in events)
            trial.differences += differences[: _SHOWN - len(trial.differences)]
            if (budget := budget - len(events)) <= 0:
                break
        return trial


def _own_file(app: App) -> Path | None:
    """An app with no norms anywhere has the default ones, which a file of its own would replace."""
    inherited = norm_files(app, Path(_COPY))
    own = [path for path in norm_files(app) if path not in inherited]
    return own[-1] if own else None


def _shown(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def _checked(app: App, source: str) -> tuple[Norms | None, list[str]]:
    inherited = norm_files(app, Path(_COPY))[:-1]
    try:
        norms = compile_norms(app, [*map(yamlfile.load, inherited), yamlfile.parse(source, _COPY)])
        faults = [str(finding) for finding in check_norms(app, norms)]
    except SabiaError as error:
        return None, [str(error)]
    for path in inherited:
        faults = [fault.replace(str(path), _shown(path)) for fault in faults]
    return None if faults else norms, faults


def _replayed(app: App, norms: Norms, room: str, events: Sequence[Event]) -> list[Changed]:
    log = [(parse_event(event_json(event)), Why(**why_json(event))) for event in events]
    differences = sorted(replay(app, norms, log), key=lambda each: (each.seq, each.member))
    return [Changed(room=room, **vars(each) | {"event": each.event[:300]}) for each in differences]
