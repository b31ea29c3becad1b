"""Which differences from the release `accepted.toml` allows."""

import tomllib
from pathlib import Path

ACCEPTED = Path(__file__).with_name("accepted.toml")
_FILE = tomllib.loads(ACCEPTED.read_text())
LISTED = {line for group in _FILE["group"] for line in group["changes"]}


def is_private(name: str) -> bool:
    """Whether a module, or a reported change, lies in a private package and is none of its entry points."""
    path = name.split(":")[0].split("(")[0]
    return any(
        path.startswith(tuple(each["prefixes"])) and not any(_is_within(path, kept) for kept in each["entry_points"])
        for each in _FILE["private"]
    )


def _is_within(path: str, entry_point: str) -> bool:
    """The entry point itself, a part of it, or a module that holds it."""
    return f"{path}.".startswith(f"{entry_point}.") or entry_point.startswith(f"{path}.")
