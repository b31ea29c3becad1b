"""Puts a comparison into words, and into data for a table and a chart."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from sabia.sdk import Reply, Turn
from sabia_mediator.comparison import Comparison


def money(turn: Turn, value: Decimal | str) -> str:
    return turn.formats.money(value, turn.app.manifest.slots["amount"].currency or "")


def names(turn: Turn, handles: Sequence[str], mark: str = "") -> str:
    """In the app's order. Only a name with the mark `@` is a mention."""
    return turn.formats.all_of([mark + bot.name for handle, bot in turn.app.bots.items() if handle in handles])


def verdict(turn: Turn, comparison: Comparison, missing: Sequence[str]) -> Reply:
    best, difference = comparison.results[0], comparison.difference
    significant = difference is not None and difference >= Decimal(str(turn.settings["significant_difference"]))
    headline = turn.phrase(
        "compare.only" if difference is None else "compare.better" if significant else "compare.same",
        name=turn.speaker.name,
        product=best.product,
        net=money(turn, best.net),
        difference=money(turn, difference or "0"),
        period=turn.formats.period(comparison.period),
    )
    lines = [
        turn.phrase(
            "compare.line",
            product=result.product,
            gross=money(turn, result.gross),
            tax=money(turn, result.tax),
            net=money(turn, result.net),
        )
        for result in comparison.results
    ]
    notes = _notes(turn, comparison, missing)
    data = _data(turn, comparison) | {
        "best": best.bot if significant else None,
        "missing": list(missing),
        "headline": headline,
        "notes": notes,
    }
    return Reply("\n".join((headline, *lines, " ".join(notes))).strip(), data, intent="comparison")


def _notes(turn: Turn, comparison: Comparison, missing: Sequence[str]) -> list[str]:
    notes = []
    if missing:
        notes.append(turn.phrase("compare.missing", experts=names(turn, missing)))
    if limits := [limit for result in comparison.results if (limit := result.exceeded_insurance)]:
        notes.append(turn.phrase("compare.uninsured", limit=money(turn, min(limits))))
    if dates := [result.as_of for result in comparison.results if result.as_of]:
        with contextlib.suppress(ValueError):
            notes.append(turn.phrase("compare.as_of", as_of=turn.formats.date(min(dates))))
    return notes


def _data(turn: Turn, comparison: Comparison) -> dict[str, Any]:
    return {
        "amount": comparison.amount,
        "period": comparison.period,
        "currency": turn.app.manifest.slots["amount"].currency,
        "difference": comparison.difference,
        "results": [
            {
                "bot": result.bot,
                "product": result.product,
                "gross": result.gross,
                "tax": result.tax,
                "net": result.net,
                "growth": result.data.get("growth", []),
            }
            for result in comparison.results
        ],
    }
