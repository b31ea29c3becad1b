"""Errors, as RFC 9457 problem documents."""

from __future__ import annotations

import math
from http import HTTPStatus
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from sabia.errors import HistoryUnavailable, SabiaError, Unavailable
from sabia.room.refusals import Code
from sabia.store.pictures import PictureRefused
from sabia.v1.bus_pb2 import Refusal
from sabia_hub import metrics

MEDIA_TYPE = "application/problem+json"
_STATUS: dict[str, int] = {
    Code.INVALID: 422,
    Code.NOT_FOUND: 404,
    Code.FORBIDDEN: 403,
    Code.NORM: 403,
    Code.ENDED: 409,
    Code.LIMIT: 409,
    Code.SPENT: 409,
    Code.CONFLICT: 409,
    Code.TOO_LARGE: 413,
    Code.BUSY: 429,
    Code.UNAVAILABLE: 503,
}


class ProblemDocument(BaseModel):
    type: str
    title: str
    status: int
    detail: str = Field(description="The cause, for a person to read.")
    code: str = Field(description="The cause, for a program to read.")
    norm: str | None = Field(default=None, description="The norm that refused the message.")
    retry_after: int | None = Field(default=None, description="Seconds, as in the Retry-After header.")


class Problem(Exception):
    def __init__(self, status: int, code: str, detail: str, *, norm: str = "", retry_after: float = 1) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.norm = norm
        self.retry_after = math.ceil(retry_after) if status in (429, 503) else None

    @classmethod
    def of(cls, refusal: Refusal) -> Problem:
        detail = f"The norm {refusal.norm} refuses this message: {refusal.detail}" if refusal.norm else refusal.detail
        return cls(_STATUS.get(refusal.code, 400), refusal.code, detail, norm=refusal.norm)

    @classmethod
    def unavailable(cls) -> Problem:
        return cls(
            503, Code.UNAVAILABLE, "The service cannot be reached now. Try again; the same id is safe to resend."
        )

    async def translated(self, request: HTTPConnection) -> Problem:
        """In the language of the request's room. A stranger, or a failing store, must not cause a read of it."""
        may_read = self.status < 500 and self.status != 401
        translations = await request.app.state.hub.languages.of_request(request, may_read=may_read)
        detail = translations.of(self.detail)
        return Problem(self.status, self.code, detail, norm=self.norm, retry_after=self.retry_after or 1)

    def document(self) -> dict[str, Any]:
        fields = {"type": "about:blank", "title": HTTPStatus(self.status).phrase, "status": self.status}
        extras = {"norm": self.norm, "retry_after": self.retry_after}
        detail = self.detail.encode(errors="replace").decode()
        return fields | {"detail": detail, "code": self.code} | {name: it for name, it in extras.items() if it}

    def response(self) -> Response:
        metrics.refusals(self.status, self.code).inc()
        headers = {"Retry-After": str(self.retry_after)} if self.retry_after else {}
        if self.status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        return Response(orjson.dumps(self.document()), self.status, headers, MEDIA_TYPE)


def describe(faults: Any) -> str:
    """Pydantic's faults in one line, without echoing the input."""
    lines = []
    for fault in faults[:5]:
        where = ".".join(str(part)[:40] for part in fault["loc"] if part != "body")
        if fault["type"] == "json_invalid":
            lines.append(f"The body is not valid JSON: {fault['ctx']['error']}")
        elif where:
            lines.append(f"{where}: {fault['msg']}")
        else:
            lines.append("The body must be a JSON object, sent with Content-Type: application/json")
    return "; ".join(lines) + "."


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case RequestValidationError():
            is_json = all(fault["type"] != "json_invalid" for fault in error.errors())
            return Problem(422 if is_json else 400, Code.INVALID, describe(error.errors()))
        case HTTPException() if isinstance(error.__cause__, Problem):
            return error.__cause__
        case HTTPException():
            return Problem(error.status_code, HTTPStatus(error.status_code).name.lower(), error.detail)
        case PictureRefused():
            return Problem(_STATUS[error.code], error.code, str(error))
        case HistoryUnavailable():
            return Problem(503, Code.UNAVAILABLE, str(error))
        case Unavailable():
            return Problem.unavailable()
        case SabiaError():
            return Problem(503, Code.UNAVAILABLE, str(error))
    return Problem(500, "internal", "The hub failed on this request; its log has the cause.")


def handle_problems(api: FastAPI) -> None:
    async def respond(request: Request, error: Exception) -> Response:
        response = (await as_problem(error).translated(request)).response()
        if isinstance(error, HTTPException):
            response.headers.update(error.headers or {})
        return response

    for kind in (Problem, RequestValidationError, HTTPException, SabiaError, Exception):
        api.add_exception_handler(kind, respond)
