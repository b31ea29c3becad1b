"""Every file under `/web/`: the chat's own, and those of each app's view.

They are listed once, at start-up, so that a request's path never reaches the file system.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from sabia.apps import App, load_apps
from sabia.assets.npm import NpmPackage
from sabia.errors import SabiaError
from sabia_hub.app_assets import MARKDOWN, PACKAGE_OF_FILE, VIEWER, by_file, packages_of

MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".ts": "text/plain",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
# A checkout also has the files of the npm package, which the wheel leaves out.
_FOR_NPM = ("dist/", "package", "react.js")
MAX_VIEW_BYTES = 20_000_000
"""In one app's `web` folder. Larger files belong in a package, under `web.assets`."""


class File(NamedTuple):
    body: bytes
    media_type: str
    etag: str


class WebFiles:
    """Each name here is a path below `/web/`."""

    def __init__(self, apps: Mapping[str, App]) -> None:
        own = ((name, path) for name, path in _served_in(_web_folder()) if not name.startswith(_FOR_NPM))
        self.files = {name: _file(name, path.read_bytes()) for name, path in own}
        self.packaged: dict[str, NpmPackage] = {f"reference/{name}": VIEWER for name in by_file([VIEWER])}
        self.packaged |= {f"libraries/{name}": package for name, package in by_file(MARKDOWN).items()}
        self.packaged |= {f"models/{name}": package for name, package in PACKAGE_OF_FILE.items()}
        self.workers: set[str] = set()
        self.views: dict[str, str] = {}
        """The module of each app that has a view."""
        built_in = {name: app for name, app in load_apps().items() if app.manifest.web.view}
        # An app that stands in for a built-in one keeps that one's view, unless it has its own.
        for app in (built_in | {name: app for name, app in apps.items() if app.manifest.web.view}).values():
            self._add(app)
        for name in built_in:
            self._keep_earlier_addresses(name)
        loaders = (f"[{json.dumps(app)}, () => import({json.dumps(f'../{to}')})]" for app, to in self.views.items())
        self._write("apps/index.js", f"export const APP_MODULES = new Map([{', '.join(loaders)}]);")

    def _add(self, app: App) -> None:
        web, prefix = app.manifest.web, f"apps/{app.name}/"
        paths = {name: path for folder in app.files("web") for name, path in _served_in(folder)}
        if sum(path.stat().st_size for path in paths.values()) > MAX_VIEW_BYTES:
            raise SabiaError(f"{app.name}: the folder web holds more than {MAX_VIEW_BYTES // 1_000_000} MB.")
        self.files |= {prefix + name: _file(name, path.read_bytes()) for name, path in paths.items()}
        self.packaged |= {f"{prefix}assets/{name}": package for name, package in by_file(packages_of(app)).items()}
        self.workers |= {prefix + name for name in web.workers}
        self.views[app.name] = f"{prefix}{web.view}"

    def _keep_earlier_addresses(self, app: str) -> None:
        """The files of some built-in views were released directly under `apps/`, and pages may still load them."""
        for path in [path for path in self.files if path.rpartition("/")[0] == f"apps/{app}"]:
            name = path.rpartition("/")[2]
            statement = {".js": "export * from", ".css": "@import"}.get(Path(name).suffix)
            if statement:
                self._write(f"apps/{name}", f"{statement} {json.dumps(f'./{app}/{name}')};")

    def _write(self, name: str, text: str) -> None:
        self.files[name] = _file(name, f"{text}\n".encode())


def _web_folder() -> Path:
    """The copy that the wheel installs in this package, or `web/` in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "web" if (package / "web").is_dir() else package.parents[2] / "web"


def _served_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name == "node_modules":
            continue
        if entry.is_dir():
            yield from ((f"{entry.name}/{name}", path) for name, path in _served_in(entry))
        elif entry.suffix.lower() in MEDIA_TYPES:
            yield entry.name, entry


def _file(name: str, body: bytes) -> File:
    return File(body, MEDIA_TYPES[Path(name).suffix.lower()], f'"{hashlib.sha256(body).hexdigest()[:20]}"')
