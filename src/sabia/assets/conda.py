"""Packages from conda-forge, fetched with py-rattler, so that conda itself is not needed."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from sabia.assets.cache import cache_dir, cached
from sabia.assets.pins import CONDA_SHA256
from sabia.assets.progress import cause, progress
from sabia.errors import SabiaError

CHANNEL = "conda-forge"


def conda_package(name: str, version: str) -> Path:
    """The folder of one unpacked package, without its dependencies. Python code is under `site-packages/`."""
    entry = f"conda/{name}-{version}"

    def make(folder: Path) -> None:
        try:
            _run(_unpack(name, version, folder))
        except Exception as error:
            raise SabiaError(
                f"Cannot fetch {name} {version} from {CHANNEL} into {cache_dir() / entry}: {cause(error)}\n"
                "With the network available, install it with: sabia setup"
            ) from None

    return cached(entry, make)


def conda_program(name: str, versions: str) -> Path:
    """The program `name`, from the package of that name, installed with the libraries that it needs."""

    def make(folder: Path) -> None:
        try:
            with progress(name):
                _run(_install(name, versions, folder, cache_dir() / "conda" / name))
        except Exception as error:
            raise SabiaError(f"{CHANNEL}: {cause(error)}") from None

    return cached(f"conda/{name}", make) / "bin" / name


def _run(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(work)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def _spec(name: str, versions: str, platform: str) -> str:
    """With a pinned checksum, only that very file matches."""
    sha256 = CONDA_SHA256.get(f"{platform}/{name}-{versions}")
    exact = "==" if versions.replace(".", "").isdigit() else ""
    return f"{name} {exact}{versions}" + (f"[sha256={sha256}]" if sha256 else "")


async def _unpack(name: str, version: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer, extract

    gateway = Gateway(cache_dir=folder.parent / "index")
    found = await gateway.query([CHANNEL], ["noarch"], [_spec(name, version, "noarch")], recursive=False)
    records = [record for records in found for record in records]
    if not records:
        raise LookupError("there is no such package, or none with the pinned checksum")
    record = max(records, key=lambda each: each.build_number)
    with progress(f"{name} {version}", record.size) as advance:
        download = _Download(advance)
        await download_to_writer(Client(), record.url, download)
    if hashlib.sha256(download.content).digest() != record.sha256:
        raise ValueError("the download does not match its checksum")
    archive = folder.parent / record.file_name
    archive.write_bytes(download.content)
    extract(archive, folder)


async def _install(name: str, versions: str, folder: Path, final_folder: Path) -> None:
    from rattler import Gateway, Subdir, VirtualPackage, install, solve

    spec = _spec(name, versions, str(Subdir.current()))
    gateway = Gateway(cache_dir=folder.parent / "index")
    records = await solve([CHANNEL], [spec], gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(
        records,
        folder,
        cache_dir=folder.parent / "packages",
        alternative_target_prefix=final_folder,
        show_progress=False,
    )


class _Download:
    def __init__(self, advance: Callable[[int], None]) -> None:
        self.content = bytearray()
        self._advance = advance

    def write(self, chunk: bytes) -> int:
        self.content += chunk
        self._advance(len(chunk))
        return len(chunk)
