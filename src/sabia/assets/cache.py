"""The user's cache. An entry is complete or absent, and reading one needs no network and no write."""

from __future__ import annotations

import fcntl
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sabia.errors import SabiaError


def cache_dir() -> Path:
    """SABIA_CACHE, or else `sabia` in the XDG cache folder. It may not exist yet."""
    if chosen := os.environ.get("SABIA_CACHE"):
        return Path(chosen).expanduser().absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "sabia"


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The file or folder `name` in the cache. If it is absent, `make` creates it at the path that it is given.

    Of several processes that ask at once, one makes the entry and the others wait. `make` may leave scratch files
    beside its path; they are removed.
    """
    entry = cache_dir() / name
    if entry.exists():
        return entry
    with _locked(entry):
        if not entry.exists():
            scratch = entry.with_name(f".{entry.name}.partial")
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            try:
                make(scratch / entry.name)
                (scratch / entry.name).rename(entry)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return entry


@contextmanager
def _locked(entry: Path) -> Iterator[None]:
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        lock = entry.with_name(f".{entry.name}.lock").open("w")
    except OSError as error:
        raise SabiaError(
            f"{entry} is missing, and the cache cannot be written ({error.strerror}). "
            "Set SABIA_CACHE to a folder that you can write to, and run `sabia setup`."
        ) from None
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
