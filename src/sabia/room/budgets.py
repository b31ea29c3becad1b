"""Counts the tokens that bots report, against the app's budgets."""

from __future__ import annotations

from sabia.room.change import Change
from sabia.v1.bus_pb2 import Reply


def spend(change: Change, reply: Reply) -> None:
    budgets, room = change.rules.app.manifest.budgets, change.room
    if budgets and (tokens := reply.prompt_tokens + reply.completion_tokens):
        period = budgets.period(change.now)
        room.tokens = tokens + (room.tokens if room.tokens_period == period else 0)
        room.tokens_period = period
        change.organisation_tokens += tokens


def budget_fact(change: Change) -> str:
    budgets, room = change.rules.app.manifest.budgets, change.room
    if budgets and budgets.organisation and change.organisation_tokens >= budgets.organisation:
        return "organisation_spent"
    if budgets and budgets.room and room.tokens >= budgets.room and room.tokens_period == budgets.period(change.now):
        return "room_spent"
    return "within"
