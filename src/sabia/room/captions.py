"""Events in words, for clients that show only text. Translations are in the base app's `translations.yaml`."""

from __future__ import annotations

_HANDOFF = {
    "waiting": "Waiting for a person to join.",
    "overdue": "Nobody has come yet. This room is still in the queue.",
    "claimed": "{name} has taken over from the bots.",
    "returned": "The bots are back.",
}


def handoff_caption(state: str, agent_name: str | None) -> str:
    return _HANDOFF[state].format(name=agent_name)
