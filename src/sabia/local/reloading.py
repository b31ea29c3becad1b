"""`sabia up --reload`: notices changes in the apps' folders, checks them, and has the running system take them up.

The services read an app again in place, so sockets stay open and models stay loaded. Its bots get new processes, and
the old ones go on until those are ready. Rooms are in Redis, which is not touched.
"""

from __future__ import annotations

import contextlib
import importlib.util
import os
import time
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from sabia.apps import App, load_apps
from sabia.apps.app import BASE
from sabia.errors import SabiaError
from sabia.language.examples import app_examples
from sabia.language.examples.transcripts import app_transcripts
from sabia.local.plan import beside, bot_services
from sabia.local.process import ProcessSpec
from sabia.local.supervisor import Supervisor
from sabia.norms.app_check import check_app

_READERS = ("parser", "intent", "enforcer", "hub")
_SUFFIXES = (".py", ".yaml", ".yml", ".csv", ".tsv", ".txt", ".md", ".json", ".jsonl")
_SKIPPED = ("__pycache__", "node_modules", "dialogues")
_SECONDS = 60


class Reloader:
    def __init__(
        self,
        supervisor: Supervisor,
        apps: Mapping[str, App],
        folders: Sequence[Path],
        data: Path,
        pick_port: Callable[[], int],
        report: Callable[[str], None],
    ) -> None:
        self._supervisor = supervisor
        self._apps = dict(apps)
        self._folders = folders
        self._data = data.resolve()
        self._pick_port = pick_port
        self._report = report
        self._tried = self._seen = self._look()
        self._pending: set[Path] = set()
        """The files that have changed since the last reload that worked."""

    def poll(self) -> None:
        """Call it a few times a second. It waits for two like looks, since an editor may save in several steps."""
        before, self._seen = self._seen, self._look()
        if self._seen != before or self._seen == self._tried:
            return
        self._pending |= {path for path, _ in self._seen.items() ^ self._tried.items()}
        changed = self._pending
        names = [name for name, app in self._apps.items() if any(_is_in(app, path) for path in changed)]
        self._tried, started = self._seen, time.monotonic()
        try:
            self._apply(names, changed)
        except SabiaError as error:
            self._report(f"Not reloaded: {error}\nThe system goes on. Mend that, and save again.")
        else:
            self._pending = set()
            self._report(f"Reloaded {', '.join(names)} in {time.monotonic() - started:.1f} s.")

    def _apply(self, names: Sequence[str], changed: Collection[Path]) -> None:
        code = [path for path in changed if path.suffix == ".py"]
        for path in code:
            _check_syntax(path)
        fresh = load_apps(self._folders)
        for name in names:
            if name not in fresh:
                raise SabiaError(f"the app {name} has another name now, and that needs a new `sabia up`")
            _check(fresh[name])
        running = self._supervisor.specs()
        readers = [spec for spec in running if spec.service in _READERS and len(code) < len(changed)]
        old, new = self._replacements({name: fresh[name] for name in names}, running, changed)
        with ThreadPoolExecutor(len(readers) or 1) as pool:
            answers = pool.map(lambda spec: _ask_to_reload(spec, names), readers)
            self._supervisor.replace(old, new, _SECONDS, before_swap=lambda: list(answers))
        self._apps |= {name: fresh[name] for name in names}

    def _replacements(
        self, fresh: Mapping[str, App], running: Sequence[ProcessSpec], changed: Collection[Path]
    ) -> tuple[list[ProcessSpec], list[ProcessSpec]]:
        """The processes that must go, and those that must start."""
        enforcers = [spec for spec in running if spec.service == "enforcer"]
        earlier = [self._apps[name] for name in fresh]
        if all(_is_not_for_bots(app, path) for app in earlier for path in changed if _is_in(app, path)):
            return [], []
        touched: set[tuple[str, str | None]] = {*bot_services([*earlier, *fresh.values()])}
        wanted: set[tuple[str, str | None]] = {*bot_services((self._apps | dict(fresh)).values())}
        if any(app.manifest.webhooks != fresh[app.name].manifest.webhooks for app in earlier):
            touched.add(("enforcer", None))
            wanted.add(("enforcer", None))
        new = [beside(spec, *each, self._pick_port()) for each in touched & wanted for spec in enforcers]
        return [spec for spec in running if (spec.service, spec.bot) in touched], new

    def _look(self) -> dict[Path, tuple[int, int]]:
        folders = {each for app in self._apps.values() for each in app.folders if each.parent != BASE.parent}
        found = {}
        for path in (path for folder in folders for path in self._files_in(folder)):
            with contextlib.suppress(OSError):
                status = path.stat()
                found[path] = (status.st_mtime_ns, status.st_size)
        return found

    def _files_in(self, folder: Path) -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            here = Path(parent)
            if here == self._data or "pyvenv.cfg" in names:
                folders.clear()
                continue
            folders[:] = [name for name in folders if name not in _SKIPPED and not name.startswith(".")]
            is_web = here.is_relative_to(folder / "web")
            kept = (name for name in names if not name.startswith(".") and not name.endswith("~"))
            yield from (here / name for name in kept if is_web or name.lower().endswith(_SUFFIXES))


def _is_in(app: App, path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in app.folders)


def _is_not_for_bots(app: App, path: Path) -> bool:
    parts = next(path.relative_to(folder) for folder in app.folders[::-1] if path.is_relative_to(folder)).parts
    is_for_learning = parts[0] in app.languages and parts[1].startswith(("examples", "transcripts"))
    return is_for_learning or parts[0] in ("web", "norms.yaml")


def _check_syntax(path: Path) -> None:
    try:
        # Python's own cache tells versions apart only by their size and their second.
        Path(importlib.util.cache_from_source(str(path))).unlink(missing_ok=True)
        compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise SabiaError("\n" + "".join(traceback.format_exception_only(error)).rstrip()) from None
    except OSError:
        return


def _check(app: App) -> None:
    check_app(app)
    for language in app.understood_languages:
        app_examples(app, language)
        app_transcripts(app, language)


def _ask_to_reload(spec: ProcessSpec, names: Sequence[str]) -> None:
    address = f"{(spec.metrics or '').removesuffix('/metrics')}/reload/{','.join(names)}"
    try:
        answer = httpx.post(address, timeout=_SECONDS, trust_env=False, verify=False)
    except httpx.ConnectError:
        # It is being restarted, and reads the files as it starts.
        return
    except httpx.TransportError:
        raise SabiaError(f"{spec.name} failed to read the app again. Its log has the cause.") from None
    if not answer.is_success:
        raise SabiaError(f"{spec.name}: {answer.text.strip()}")
