"""The rules in force for each app."""

from __future__ import annotations

from collections.abc import Mapping

from sabia.apps import App
from sabia.apps.check import check_app
from sabia.norms.load import load_norms
from sabia.room.change import Rules
from sabia.room.limits import Limits


class Rulebook:
    def __init__(self, apps: Mapping[str, App], limits: Limits) -> None:
        for app in apps.values():
            check_app(app)
        self._rules = {name: Rules(app, load_norms(app), limits) for name, app in apps.items()}

    def get(self, app: str) -> Rules | None:
        return self._rules.get(app)
