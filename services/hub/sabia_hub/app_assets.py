"""The npm packages that pages need: the chat's, those that apps declare, and the viewer at `/docs`.

Set-up fetches them.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from sabia.apps import App, load_apps
from sabia.assets.npm import NpmPackage
from sabia.errors import SabiaError

VIEWER = NpmPackage(
    "swagger-ui-dist",
    "5.36.0",
    "sha512-Lt6/Kb0gXmLdiabLhvso4VdJP9V7qJWB0zh0gzeXUV3+CMOTzMmvpJRSXN7EAjfwixwmoi9ezDbLHiexC7lA9A==",
    ("LICENSE", "swagger-ui-bundle.js", "swagger-ui.css"),
)
MARKDOWN = (
    NpmPackage(
        "marked",
        "18.4.4",
        "sha512-ckL5Z3LCJOwBqkBvc8CyXeLTQEuudO3UPs7aqAt//ffRQX8vsX/T5aIHmyl4ppMXUwQbZCRzGCQVtlYRgPbGkA==",
        ("LICENSE", "lib/marked.esm.js"),
    ),
    NpmPackage(
        "dompurify",
        "3.5.2",
        "sha512-RvrJuC66vrhoj+qX7KJCM8b4831WYkav0NakRZhnAT283CIBYTfl87wAkqO6r9OPKJDoaNcMexNQRIDW94azOg==",
        ("LICENSE", "dist/purify.es.mjs"),
    ),
)
"""The parser and the sanitiser of bots' Markdown, which `web/chat/libraries.js` loads."""


def packages_of(app: App) -> list[NpmPackage]:
    return [NpmPackage(each.npm, each.version, each.integrity, each.files) for each in app.manifest.web.assets]


def by_file(packages: Iterable[NpmPackage]) -> dict[str, NpmPackage]:
    return {PurePosixPath(path).name: package for package in packages for path in package.files}


PACKAGE_OF_FILE = by_file(package for app in load_apps().values() for package in packages_of(app))
"""The built-in apps' assets, which are also served under `/web/models/`."""


def prepare(apps: Mapping[str, App]) -> None:
    """People can chat without any of these, so a failure is reported and the system still starts."""
    needs = {"The page at /docs": [VIEWER], "Markdown in the web chat": list(MARKDOWN)}
    needs |= {f"The view of {name}": packages_of(app) for name, app in apps.items()}
    for who, packages in needs.items():
        try:
            for package in packages:
                package.fetch()
        except SabiaError as error:
            print(f"{who} will not work in full. {error}", file=sys.stderr, flush=True)
