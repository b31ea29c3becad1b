"""Reads an export, refusing one that is damaged, cut short or from a newer release."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson
from google.protobuf.json_format import ParseDict, ParseError
from pydantic import BaseModel, ValidationError

from sabia.apps.manifest import LanguageCode, Name
from sabia.errors import FileError
from sabia.room.limits import ROOM_ID
from sabia.room.records import Scope, Write
from sabia.store.archive import VERSION
from sabia.store.pictures import Picture
from sabia.v1.bus_pb2 import Effect
from sabia.v1.room_pb2 import Attachment, Event, Room, Roster


@dataclass
class WholeRoom:
    room: Room
    roster: Roster
    events: list[Event] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)
    pictures: list[tuple[str, Picture]] = field(default_factory=list)
    """Each with its owner."""
    marks: dict[str, int] = field(default_factory=dict)


class Record(Write):
    scope: Scope
    record: str


class Examples(BaseModel):
    app: Name
    language: LanguageCode
    fields: dict[str, str]


class _Marks(BaseModel):
    marks: dict[str, int] = {}


class _Once(BaseModel):
    once: list[str] = []


Item = WholeRoom | Effect | Record | Examples


def read_export(path: Path) -> Iterator[Item]:
    reader = _Reader()
    number = None
    try:
        with path.open("rb") as file:
            for number, raw in enumerate(file, 1):  # noqa: B007 - the line of an error
                if text := raw.removeprefix(b"\xef\xbb\xbf").strip():
                    yield from reader.take(orjson.loads(text))
        if not reader.ended:
            raise ValueError("the file is cut short: it has no `end` line")
    except OSError as error:
        raise FileError(str(path), None, error.strerror or str(error)) from None
    except orjson.JSONDecodeError as error:
        raise FileError(str(path), number, f"this is not a line of JSON in UTF-8: {error.msg}") from None
    except KeyError as error:
        raise FileError(str(path), number, f"the field {error} is missing") from None
    except ValidationError as invalid:
        raise FileError(str(path), number, "{loc[0]}: {msg}".format(**invalid.errors()[0])) from None
    except (ValueError, TypeError, ParseError) as error:
        raise FileError(str(path), number, str(error)) from None


class _Reader:
    def __init__(self) -> None:
        self.ended = False
        self._count = -1
        self._room: WholeRoom | None = None

    def take(self, line: Any) -> Iterator[Item]:
        kind = line["type"] if isinstance(line, dict) else None
        self._count += 1
        if self.ended or (kind == "header") != (self._count == 0):
            raise ValueError("an export has one `header` line first, and one `end` line last")
        if self._room and kind not in ("picture", "event"):
            raise ValueError(f"the room {self._room.room.id} lacks its events from {len(self._room.events) + 1} on")
        match kind:
            case "header" if line["format"] > VERSION:
                raise ValueError(f"this export has format {line['format']}, and this release reads up to {VERSION}")
            case "header":
                pass
            case "room":
                self._room = WholeRoom(ParseDict(line["room"], Room()), ParseDict(line["roster"], Roster()))
                self._room.marks = _Marks(**line).marks
                if not ROOM_ID.fullmatch(self._room.room.id):
                    raise ValueError("the room's id is malformed")
            case "picture" if self._room:
                picture = Picture(
                    ParseDict(line["about"], Attachment()), base64.b64decode(line["content"], validate=True)
                )
                self._room.pictures.append((str(line["owner"]), picture))
            case "event":
                yield from self._event(line)
            case "notice":
                yield ParseDict(line["notice"], Effect())
            case "record":
                yield Record(**line)
            case "examples":
                yield Examples(**line)
            case "end" if line["lines"] != self._count - 1:
                raise ValueError(f"the export had {line['lines']} lines of data, and this file has {self._count - 1}")
            case "end":
                self.ended = True
            case _:
                raise ValueError("this is not a line of an export")

    def _event(self, line: dict[str, Any]) -> Iterator[WholeRoom]:
        event, whole = ParseDict(line["event"], Event()), self._room
        if whole is None or event.seq != len(whole.events) + 1:
            raise ValueError(f"event {event.seq} is out of its place")
        whole.events.append(event)
        whole.ids |= dict.fromkeys(_Once(**line).once, event.seq)
        if event.seq == whole.room.seq:
            self._room = None
            yield whole
