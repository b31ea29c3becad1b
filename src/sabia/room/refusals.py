"""The reasons for which a proposal is turned down. The hub maps them to HTTP statuses."""

from enum import StrEnum

from sabia.v1.bus_pb2 import Refusal


class Code(StrEnum):
    INVALID = "invalid"
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    NORM = "norm"
    ENDED = "ended"
    LIMIT = "limit"
    TOO_LARGE = "too_large"
    BUSY = "busy"
    CONFLICT = "conflict"
    SPENT = "spent"
    UNAVAILABLE = "unavailable"


def refuse(code: Code, detail: str, norm: str = "") -> Refusal:
    return Refusal(code=code, detail=detail, norm=norm)


def no_such_room() -> Refusal:
    return refuse(Code.NOT_FOUND, "There is no such room.")


def has_ended() -> Refusal:
    return refuse(Code.ENDED, "This room has ended. Its history stays.")


def not_a_member() -> Refusal:
    return refuse(Code.FORBIDDEN, "You are not a member of this room. Join it with an invite.")


def no_longer_alone() -> Refusal:
    """The enforcer has the message understood again, and its sender never sees this."""
    return refuse(Code.UNAVAILABLE, "Someone joined while this message was being read.")


def no_such_message() -> Refusal:
    return refuse(Code.NOT_FOUND, "This room has no such message. It may have been deleted.")


def needs_service() -> Refusal:
    return refuse(Code.FORBIDDEN, "This needs a backend's token: `sabia token NAME --service --org ORG`.")


def service_is_no_member() -> Refusal:
    return refuse(Code.FORBIDDEN, "A backend's token is never a member. Post a notice, or use a person's token.")
