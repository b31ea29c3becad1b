"""Reads an app's norms from its folders. Unsound norms never load."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from sabia.apps import App
from sabia.apps.app import BASE, HANDOFF
from sabia.common import yamlfile
from sabia.errors import SabiaError
from sabia.norms.check import Finding, check_norms
from sabia.norms.compile import compile_norms
from sabia.norms.model import Norms


class UnsoundNorms(SabiaError):
    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__("\n".join(["these norms are unsound", *map(str, findings)]))
        self.findings = findings


def norm_files(app: App, instead: Path | None = None) -> list[Path]:
    """The extended app's `norms.yaml`, then the app's own or the file `instead` of it. With none, the default."""
    paths = list(app.files("norms.yaml"))
    if instead:
        return [*(path for path in paths if path.parent != app.folders[-1]), instead]
    return paths if any(path.parent != HANDOFF for path in paths) else [BASE / "norms.yaml", *paths]


def read_norms(app: App, instead: Path | None = None) -> Norms:
    """Checks the words, and not the soundness."""
    return compile_norms(app, [yamlfile.load(path) for path in norm_files(app, instead)])


def load_norms(app: App, instead: Path | None = None) -> Norms:
    norms = read_norms(app, instead)
    if findings := check_norms(app, norms):
        raise UnsoundNorms(findings)
    return norms
