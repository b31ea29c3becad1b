"""The apps that a process serves. One with a fault is left out and reported, so that the others go on."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import structlog
from prometheus_client import Gauge

from sabia.apps import App, builtin_folder, load_app, load_apps
from sabia.common import yamlfile
from sabia.common.settings import Settings
from sabia.errors import SabiaError

log = structlog.get_logger()

Result = TypeVar("Result")

_FAULTY = Gauge("sabia_app_faulty", "1 for an app that this process does not serve, because of a fault.", ["app"])


def served_apps(settings: Settings) -> dict[str, App]:
    apps = load_apps()
    for folder in settings.apps:
        try:
            app = load_app(folder, apps)
            _read_files(app)
        except SabiaError as error:
            name = _name_in(folder)
            # The app that it would replace must not serve in its place, since that one lacks its norms.
            apps.pop(name, None)
            _report(name, error)
        else:
            apps[app.name] = app
    skipped, has_llm = settings.skip_apps.replace(",", " ").split(), os.environ.get("SABIA_LLM_URL")
    return {name: app for name, app in apps.items() if name not in skipped and (has_llm or not app.manifest.needs_llm)}


def prepare_each(apps: Iterable[App], prepare: Callable[[App], Result]) -> dict[str, Result]:
    """What `prepare` gives for each app, by name. An app for which it raises is reported, and has no entry."""
    prepared = {}
    for app in apps:
        try:
            prepared[app.name] = prepare(app)
        except Exception as error:
            _report(app.name, error)
    return prepared


def without_faulty(apps: Mapping[str, App], check: Callable[[App], object]) -> dict[str, App]:
    """Only the operator's own apps are checked."""
    own = {name: app for name, app in apps.items() if app.folders[-1].parent != builtin_folder()}
    sound = prepare_each(own.values(), check)
    return {name: app for name, app in apps.items() if name in sound or name not in own}


def _read_files(app: App) -> None:
    _ = app.intents, app.topics, app.words, app.phrases, app.translations, app.flow


def _name_in(folder: Path) -> str:
    """The name in a faulty app's `app.yaml`, or else its folder's."""
    with contextlib.suppress(SabiaError, KeyError):
        return str(yamlfile.load(folder / "app.yaml").validate(dict[str, object])["name"])
    return folder.name


def _report(app: str, error: Exception) -> None:
    log.error("app_faulty", app=app, cause=str(error), exc_info=None if isinstance(error, SabiaError) else error)
    _FAULTY.labels(app).set(1)
