"""Keeps the module paths of earlier releases importable. An old path gives the very module that it moved to."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVES = {
    "sabia.apps.check": "sabia.norms.app_check",
    "sabia.archive": "sabia.store.archive",
    "sabia.bridges.http": "sabia.outside.http",
    "sabia.clock": "sabia.common.clock",
    "sabia.defaults": "sabia.common.defaults",
    "sabia.dialogues": "sabia.local.dialogues",
    "sabia.encoder": "sabia.language.encoder",
    "sabia.events": "sabia.room.events",
    "sabia.examples": "sabia.language.examples",
    "sabia.grpc_access": "sabia.runtime.grpc_access",
    "sabia.language.examples.store": "sabia.store.examples",
    "sabia.language.examples.teaching": "sabia.sdk.teaching",
    "sabia.pictures": "sabia.store.pictures",
    "sabia.records": "sabia.room.records",
    "sabia.settings": "sabia.common.settings",
    "sabia.terminal": "sabia.cli.terminal",
    "sabia.text": "sabia.common.text",
    "sabia.tokens": "sabia.common.tokens",
    "sabia.understanding": "sabia.language.understanding",
    "sabia.usage": "sabia.local.usage",
    "sabia.yamlfile": "sabia.common.yamlfile",
    "sabia_hub.face_models": "sabia_hub.app_assets",
}
"""A package takes its modules along, and one of them may then have a move of its own."""


def new_path(name: str) -> str:
    for old, new in MOVES.items():
        if name == old or name.startswith(f"{old}."):
            return new_path(new + name.removeprefix(old))
    return name


class _OldPaths:
    """A finder and loader, in the sense of `importlib`."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if new_path(name) != name else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # `import` hands out whatever this leaves in `sys.modules`.
        sys.modules[module.__name__] = importlib.import_module(new_path(module.__name__))


def keep_old_paths() -> None:
    sys.meta_path.insert(0, _OldPaths())
