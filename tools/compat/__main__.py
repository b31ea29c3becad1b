"""Compares this checkout with the released commit, and exits with 1 if anything of that release is broken."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from tools.compat import python_names
from tools.compat.accepting import ACCEPTED, LISTED, is_private

RELEASE = "489bb50"
ROOT = Path(__file__).resolve().parents[2]


def source_folders(root: Path) -> dict[str, Path]:
    """Each Python package, with the folder that holds it."""
    wheel = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    return {Path(package).name: (root / package).parent for package in wheel["packages"]}


def protobuf_breaks(released: Path, current: Path) -> list[str]:
    command = [ROOT / "node_modules/.bin/buf", "breaking", current / "proto", "--against", released / "proto"]
    done = subprocess.run(command, capture_output=True, text=True)
    return (done.stdout + done.stderr).splitlines() if done.returncode else []


def surface(root: Path) -> set[str]:
    """Runs `surface.py` on that tree's own code."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, source_folders(root).values()))}
    command = [sys.executable, "-P", Path(__file__).with_name("surface.py"), root]
    return set(json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout))


def surface_breaks(was: set[str], now: set[str]) -> Iterator[str]:
    yield from (f"{line} is gone" for line in sorted(was - now) if not line.endswith(" is required"))
    for line in sorted(now - was):
        # A new part may require what it likes, but an old one may not begin to.
        if line.endswith(" is required") and line.removesuffix(" is required").rpartition(" ")[0] in was:
            yield line


def breaks(released: Path, current: Path) -> list[str]:
    return [
        *python_names.breaks(source_folders(released), source_folders(current)),
        *protobuf_breaks(released, current),
        *surface_breaks(surface(released), surface(current)),
    ]


def main() -> None:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        print(f"Not compared with the release: this checkout lacks {RELEASE}. Try `git fetch --unshallow`.")
        return
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
        found = breaks(Path(folder), ROOT)
    faults = [line for line in found if line not in LISTED and not is_private(line)]
    faults += [f"{ACCEPTED.name} lists a change that is no more: {line}" for line in sorted(LISTED - set(found))]
    if faults:
        sys.exit("\n".join([f"Programs written against {RELEASE} may break:", *faults]))
    print(f"Python names, protobuf, routes, flags and Helm values still serve programs written against {RELEASE}.")


if __name__ == "__main__":
    main()
