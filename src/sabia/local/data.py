"""The data folder: rooms, secrets, logs and the list of processes."""

from __future__ import annotations

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sabia.errors import SabiaError


def default_data_dir() -> Path:
    """SABIA_DATA, or else `.sabia` in the working directory."""
    return Path(os.environ.get("SABIA_DATA") or ".sabia").expanduser().absolute()


@contextmanager
def claim_data_dir(folder: Path) -> Iterator[None]:
    """Creates the folder if need be, and keeps any other `sabia up` out of it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("w")
    except OSError as error:
        raise SabiaError(f"Cannot keep data in {folder}: {error.strerror}. Choose a folder with --data.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SabiaError(
                f"The data folder {folder} is in use by another `sabia up`. Stop it, or choose another with --data."
            ) from None
        yield


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one step, with one that only its owner can read."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        draft.write(text)
    Path(draft.name).replace(path)
