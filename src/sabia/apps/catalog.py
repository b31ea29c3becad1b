"""Finds and loads apps: the built-in ones, and the operator's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from sabia.apps.app import BASE, HANDOFF, TASKS, App
from sabia.apps.manifest import Manifest
from sabia.common import yamlfile
from sabia.errors import SabiaError


def builtin_folder() -> Path:
    """`apps/` in a checkout, or the copy of it that the wheel installs beside this package."""
    package = Path(__file__).resolve().parents[1]
    installed = package.parent / "sabia_apps"
    return installed if installed.is_dir() else package.parents[1] / "apps"


def load_apps(extra: Iterable[Path] = ()) -> dict[str, App]:
    """Every built-in app, then those in `extra`. A later app replaces an earlier one of the same name."""
    apps: dict[str, App] = {}
    builtin = sorted(path.parent for path in builtin_folder().glob("*/app.yaml"))
    for folder in (*builtin, *extra):
        app = load_app(folder, apps)
        apps[app.name] = app
    return apps


def load_app(folder: Path, known: Mapping[str, App]) -> App:
    """Loads the app in a folder. `known` has the apps that it may extend."""
    if not (folder / "app.yaml").is_file():
        raise SabiaError(f"{folder} is not an app: it has no app.yaml. Make one with `sabia new NAME`.")
    document = yamlfile.load(folder / "app.yaml")
    manifest = document.validate(Manifest)
    folders: tuple[Path, ...] = (folder.resolve(),)
    if manifest.extends == BASE.name:
        known = {BASE.name: load_app(BASE, {})}
    if manifest.extends:
        if manifest.extends not in known:
            raise document.error(["extends"], f"there is no app {manifest.extends!r}; there are: {', '.join(known)}")
        base = known[manifest.extends]
        manifest, folders = _extend(base.manifest, manifest), base.folders + folders
    for part, is_wanted in ((HANDOFF, manifest.handoff), (TASKS, manifest.tasks)):
        if is_wanted and part not in folders:
            folders = (*folders[:-1], part, folders[-1])
    _check_roles(manifest, document)
    for name in filter(None, (manifest.web.view, *manifest.web.workers)):
        if not any((each / "web" / name).is_file() for each in folders):
            raise document.error(["web"], f"the app has no file web/{name}")
    return App(manifest, folders)


def _extend(base: Manifest, addition: Manifest) -> Manifest:
    changes = {field: getattr(addition, field) for field in addition.model_fields_set}
    for field in ("bots", "slots", "settings"):
        changes[field] = getattr(base, field) | getattr(addition, field)
    return base.model_copy(update=changes)


def _check_roles(manifest: Manifest, document: yamlfile.Document) -> None:
    roles = manifest.roles
    if shared := set(roles.people) & set(roles.bots):
        raise document.error(["roles"], f"{min(shared)!r} is a role of both people and bots")
    named = {
        ("roles", "managers"): roles.managers or (),
        ("handoff", "role"): [manifest.handoff.role] if manifest.handoff else (),
    }
    for place, given in named.items():
        for role in set(given) - set(roles.people):
            raise document.error(place, f"{role!r} is not one of roles.people: {', '.join(roles.people)}")
    for handle, bot in manifest.bots.items():
        if bot.role not in roles.bots:
            problem = f"{bot.role!r} is not one of roles.bots: {', '.join(roles.bots)}"
            raise document.error(["bots", handle, "role"], problem)
