"""Finds the `Bot` that an app names under `run`."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from sabia.apps import App
from sabia.errors import SabiaError
from sabia.sdk.bot import Bot


def load_bot(app: App, handle: str) -> Bot:
    target = app.bots[handle].run or ""
    where, _, name = target.partition(":")
    try:
        module = _load_file(app, where) if where.endswith(".py") else importlib.import_module(where)
    except ModuleNotFoundError as error:
        raise SabiaError(f"{app.name}: {handle} runs {target}, but {error.name} is not installed") from None
    bot = getattr(module, name or "bot", None)
    if not isinstance(bot, Bot):
        raise SabiaError(f"{app.name}: {handle} runs {target}, which is not a sabia.sdk.Bot")
    return bot


def _load_file(app: App, relative: str) -> ModuleType:
    path = next((folder / relative for folder in reversed(app.folders) if (folder / relative).is_file()), None)
    name = f"sabia_app_{app.name}_{Path(relative).stem}".replace("-", "_")
    spec = path and importlib.util.spec_from_file_location(name, path)
    if not path or not spec or not spec.loader:
        raise SabiaError(f"{app.name}: there is no file {relative} in {app.folders[-1]}")
    if name not in sys.modules or sys.modules[name].__file__ != str(path):
        # The bot's file may import others that lie beside it.
        sys.path.append(str(path.parent))
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]
