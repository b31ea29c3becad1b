"""Takes out of the image's environment what no service runs. The Dockerfile calls it, once the models are baked."""

import compileall
import ctypes
import importlib
import importlib.metadata
import os
import pkgutil
import shutil
import subprocess
import sysconfig
from collections.abc import Iterable
from pathlib import Path

PACKAGES = Path(sysconfig.get_path("purelib"))
PROGRAMS = Path(sysconfig.get_path("scripts"))
MODELS = Path(os.environ["SABIA_CACHE"])

UNUSED = (
    # Downloaders and installers, which only set-up runs. Their records go too, so that pip can install them again.
    *("rattler", "py_rattler-*", "huggingface_hub*", "hf_xet*", "fsspec*"),
    *("setuptools*", "_distutils_hack", "distutils-precedence.pth", "numpy/distutils"),
    # Rooms take no AVIF pictures, and Pillow works without this codec.
    *("PIL/_avif.*", "pillow.libs/libavif-*"),
    # ONNX Runtime's library for C programs, and its tools for converting models.
    *(f"onnxruntime/{part}" for part in ("capi/libonnxruntime.so*", "transformers", "quantization", "tools")),
    *(f"{package}/**/tests" for package in ("numpy", "scipy", "sklearn", "spacy", "thinc", "srsly")),
    *("icalendar/tests", "joblib/test", "jsonrpc/tests", "jsonschema/tests", "jsonschema/benchmarks"),
    # What only compilers and type checkers read.
    *(f"**/*.{ending}" for ending in ("pyx", "pxd", "pxi", "tp", "pyi", "cpp", "c", "h", "a")),
    "**/__pycache__",
)
# The parts of spaCy's models that `sabia_parser.syntax` never loads.
UNUSED_IN_MODELS = tuple(f"conda/**/{part}" for part in ("ner", "lemmatizer", "senter", "vocab/strings.json"))
# Ours is there to be read, and anyio reads its own to find what it exports.
KEEPS_SOURCE = ("sabia", "anyio")
# Libraries that are imported only when they are first needed, or only by a team's bots.
IMPORTED_LATE = ("a2a.client", "mcp", "onnxruntime", "openai.resources", "psycopg", "sklearn.svm", "spacy", "uvloop")
# An image that extends this one gets pip from the base's Python, the first time that it calls it.
PIP = '#!/bin/sh\npython -m ensurepip --default-pip >/dev/null && exec python -m pip "$@"\n'


def delete(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def strip_symbols() -> None:
    """The libraries that wheels carry in `*.libs` have been patched in a way that does not survive stripping."""
    libraries = [path for path in PACKAGES.rglob("*.so") if path.parent.suffix != ".libs"]
    if strip := shutil.which("strip"):
        subprocess.run([strip, "--strip-unneeded", *libraries], check=True)
    for library in libraries:
        ctypes.CDLL(str(library), os.RTLD_LAZY)


def write_bytecode() -> None:
    """The root is read-only, so a module with no bytecode is compiled at every start.

    Libraries keep only their bytecode, as `python -OO` writes it, which is smaller than their source alone.
    """
    for source in list(PACKAGES.rglob("*.py")):
        if source.relative_to(PACKAGES).parts[0].startswith(KEEPS_SOURCE):
            compileall.compile_file(source, quiet=2)
        elif compileall.compile_file(source, quiet=2, legacy=True, optimize=2):
            source.unlink()


def import_everything() -> None:
    """Fails the build if a service has lost something that it imports."""
    importlib.invalidate_caches()
    for name in IMPORTED_LATE:
        importlib.import_module(name)
    for name, distributions in importlib.metadata.packages_distributions().items():
        if "sabia-chat" in distributions and name != "sabia_apps":
            for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
                if not any(part in module.name for part in ("__main__", "templates", "migrations")):
                    importlib.import_module(module.name)


if __name__ == "__main__":
    delete(PACKAGES, UNUSED)
    delete(MODELS, UNUSED_IN_MODELS)
    strip_symbols()
    write_bytecode()
    import_everything()
    (PROGRAMS / "pip").write_text(PIP)
    (PROGRAMS / "pip").chmod(0o755)
