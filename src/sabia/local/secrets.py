"""The secrets of a data folder. They are made once, so tokens outlive a restart."""

from __future__ import annotations

import json
import secrets
from pathlib import Path
from typing import TypedDict

from sabia.errors import FileError, SabiaError
from sabia.local.data import write_private

_FILE = "secrets.json"


class Secrets(TypedDict):
    jwt_secret: str


def load_secrets(data_dir: Path) -> Secrets:
    """The secrets that `sabia up` made in `data_dir`."""
    path = data_dir / _FILE
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise SabiaError(f"There is no {path}. Run `sabia up` first, or name its folder with --data.") from None
    except OSError as error:
        raise FileError(str(path), None, error.strerror or str(error)) from None
    except ValueError:
        stored = None
    secret = stored.get("jwt_secret") if isinstance(stored, dict) else None
    if not (secret and isinstance(secret, str)):
        raise FileError(str(path), None, "it holds no jwt_secret. Delete it to make a new one; old tokens then fail.")
    return Secrets(jwt_secret=secret)


def ensure_secrets(data_dir: Path) -> Secrets:
    """As `load_secrets`, making them on first use."""
    if not (data_dir / _FILE).exists():
        write_private(data_dir / _FILE, json.dumps(Secrets(jwt_secret=secrets.token_hex(32))) + "\n")
    return load_secrets(data_dir)
