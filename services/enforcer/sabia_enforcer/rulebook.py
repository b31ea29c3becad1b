"""The rules in force for each app. A changed `norms.yaml` takes effect within a second, if it is sound."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Mapping
from pathlib import Path

import structlog
from prometheus_client import Gauge

from sabia.apps import App
from sabia.common.yamlfile import read_text
from sabia.errors import SabiaError
from sabia.norms.app_check import check_app
from sabia.norms.load import load_norms, norm_files
from sabia.room.change import Rules
from sabia.room.limits import Limits
from sabia.runtime.apps import prepare_each

log = structlog.get_logger()

_REJECTED = Gauge("sabia_norms_rejected", "1 while an app's norms file is unsound, and older norms serve.", ["app"])
_EVERY_SECONDS = 1


class Rulebook:
    def __init__(self, apps: Mapping[str, App], limits: Limits) -> None:
        self._seen = {name: _fingerprint(app) for name, app in apps.items()}
        self._rules = prepare_each(apps.values(), lambda app: Rules(app, check_app(app), limits))
        self.has_budgets = any(app.manifest.budgets for app in apps.values())
        for name in apps:
            _REJECTED.labels(name).set(0)

    def get(self, app: str) -> Rules | None:
        return self._rules.get(app)

    async def adopt(self, apps: Mapping[str, App]) -> None:
        """Serves these apps in place of those of the same names."""
        for name, app in apps.items():
            self._seen[name] = _fingerprint(app)
            self._rules[name] = self._rules[name]._replace(app=app, norms=await asyncio.to_thread(check_app, app))
            self.has_budgets |= bool(app.manifest.budgets)
            _REJECTED.labels(name).set(0)

    async def watch_forever(self) -> None:
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            for name, rules in self._rules.items():
                if (fingerprint := _fingerprint(rules.app)) != self._seen[name]:
                    self._seen[name] = fingerprint
                    await self._reload(rules)

    async def _reload(self, rules: Rules) -> None:
        name = rules.app.name
        try:
            # An editor that is saving leaves the file missing or empty for a moment.
            for source in rules.norms.sources:
                if not read_text(Path(source)).strip():
                    raise SabiaError(f"{source} is empty")
            norms = await asyncio.to_thread(load_norms, rules.app)
        except SabiaError as error:
            log.error("norms_rejected", app=name, cause=str(error), serving=rules.norms.version)
            _REJECTED.labels(name).set(1)
        else:
            self._rules[name] = rules._replace(norms=norms)
            log.info("norms_changed", app=name, version=norms.version)
            _REJECTED.labels(name).set(0)


def _fingerprint(app: App) -> list[tuple[int, int, int]]:
    with contextlib.suppress(OSError):
        return [(each.st_ino, each.st_mtime_ns, each.st_size) for each in (path.stat() for path in norm_files(app))]
    return []
