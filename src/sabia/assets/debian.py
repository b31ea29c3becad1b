"""A program from the system's apt sources, without root. apt checks the signatures and checksums."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from sabia.assets.cache import cached
from sabia.assets.progress import progress
from sabia.errors import SabiaError

_TIMEOUT_SECONDS = 600


def debian_program(name: str) -> Path:
    """The program `name`, from the package of that name. It must need no other package."""

    def make(program: Path) -> None:
        if not (shutil.which("apt-get") and shutil.which("dpkg-deb")):
            raise SabiaError("apt: this system does not have it")
        with progress(name):
            tree = _unpack(name, program.parent)
        for found in tree.glob(f"usr/*bin/{name}"):
            found.rename(program)
            return
        raise SabiaError(f"apt: the package {name} has no program of that name")

    return cached(f"debian/{name}", make)


def _unpack(package: str, scratch: Path) -> Path:
    # A fresh system has no package lists, and only root may update the system's. So apt gets lists of its own.
    (scratch / "lists/partial").mkdir(parents=True)
    (scratch / "cache/archives/partial").mkdir(parents=True)
    # The system's hooks expect root, and would touch the system's own cache.
    (scratch / "apt.conf").write_text(
        "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n"
        f'Dir::State::Lists "{scratch}/lists";\nDir::Cache "{scratch}/cache";\nAcquire::Languages "none";\n'
    )
    apt = ["apt-get", "--quiet", "--config-file", str(scratch / "apt.conf")]
    # One broken source fails the update, though the package may well come from another.
    update = _run([*apt, "update"], scratch)
    download = _run([*apt, "download", package], scratch)
    archive = next(scratch.glob("*.deb"), None)
    if archive is None:
        raise SabiaError(f"apt: {_complaint(update) or _complaint(download)}")
    unpacking = _run(["dpkg-deb", "--extract", str(archive), "tree"], scratch)
    if unpacking.returncode:
        raise SabiaError(f"apt: {_complaint(unpacking)}")
    return scratch / "tree"


def _run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            cwd=folder,
            env=os.environ | {"LC_ALL": "C"},
            capture_output=True,
            text=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise SabiaError(f"apt: no answer in {_TIMEOUT_SECONDS} s") from None


def _complaint(result: subprocess.CompletedProcess[str]) -> str:
    faults = (line for line in result.stderr.splitlines() if line.startswith(("E:", "W: Failed", "dpkg-deb:")))
    return next(faults, "")
