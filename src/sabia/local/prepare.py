"""What happens before any process starts: apps are checked, and their models fetched and baked."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from sabia.apps import App, load_apps
from sabia.norms.app_check import check_app

_DISTRIBUTION = "sabia-chat"


@dataclass(frozen=True)
class Selection:
    apps: Mapping[str, App]
    skipped: tuple[str, ...]


def select_apps(
    folders: Iterable[Path], skip: Collection[str], report: Callable[[str], None], has_llm: bool = True
) -> Selection:
    """The apps that can run here, each checked. One whose bots need a missing extra is skipped, with a hint."""
    apps = load_apps(folders)
    skipped = [name for name in apps if name in skip]
    for name, app in apps.items():
        extras = {bot.extra for bot in app.bots.values() if bot.run and bot.extra}
        if name not in skipped and (missing := sorted(extra for extra in extras if not extra_installed(extra))):
            report(f"Skipping the app {name}. It needs: pip install '{_DISTRIBUTION}[{','.join(missing)}]'")
            skipped.append(name)
        if name not in skipped and app.manifest.needs_llm and not has_llm:
            report(f"Skipping the app {name}, which needs a language model. Try: sabia up --llm URL --model NAME")
            skipped.append(name)
    served = {name: app for name, app in apps.items() if name not in skipped}
    for app in served.values():
        check_app(app)
    return Selection(served, tuple(skipped))


def report_unusable_webhooks(apps: Iterable[App], env: Mapping[str, str], report: Callable[[str], None]) -> None:
    for app in apps:
        for hook in app.manifest.webhooks:
            try:
                hook.secret(env)
            except ValueError as error:
                report(f"A webhook of the app {app.name} is off: {error}. Its events wait until that is put right.")


def prepare_services(apps: Mapping[str, App]) -> None:
    """Calls each `sabia.setup` entry point."""
    for entry in metadata.entry_points(group="sabia.setup"):
        entry.load()(apps)


def extra_installed(extra: str) -> bool:
    for requirement in map(Requirement, metadata.requires(_DISTRIBUTION) or ()):
        if requirement.marker and requirement.marker.evaluate({"extra": extra}):
            try:
                metadata.distribution(requirement.name)
            except metadata.PackageNotFoundError:
                return False
    return True
