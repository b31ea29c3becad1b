"""Takes out of the image's environment what no service runs. The Dockerfile calls it, once the models are baked."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

PACKAGES = Path(sysconfig.get_path("purelib"))
PROGRAMS = Path(sysconfig.get_path("scripts"))

UNUSED = (
    # Downloaders, which only set-up runs.
    "rattler",
    "py_rattler-*",
    "hf_xet*",
    # ONNX Runtime's library for C programs, and its tools for converting models.
    "onnxruntime/capi/libonnxruntime.so*",
    "onnxruntime/transformers",
    "onnxruntime/quantization",
    "onnxruntime/tools",
    *(f"{package}/**/tests" for package in ("numpy", "scipy", "sklearn", "spacy", "thinc", "srsly")),
    *(f"**/*.{ending}" for ending in ("pyx", "pxd", "cpp", "c", "h", "a")),
    "**/__pycache__",
)
# The root is read-only, so what has no bytecode is compiled at every start. This writes it for just what services load.
LOAD_SERVICES = """
import importlib, importlib.metadata, pkgutil
import onnxruntime, openai.resources.chat, psycopg, sklearn.linear_model, spacy, sqlalchemy.dialects.postgresql, uvloop
for name, distributions in importlib.metadata.packages_distributions().items():
    if "sabia-chat" in distributions and name != "sabia_apps":
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
            if not any(part in module.name for part in ("__main__", "templates", "migrations")):
                importlib.import_module(module.name)
"""
# An image that extends this one gets pip from the base's Python, the first time that it calls it.
PIP = '#!/bin/sh\npython -m ensurepip --default-pip >/dev/null && exec python -m pip "$@"\n'


def main() -> None:
    for pattern in UNUSED:
        for path in list(PACKAGES.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    if strip := shutil.which("strip"):
        # Libraries that a wheel's builder has patched do not survive stripping, so packages are named.
        for package in ("blis", "thinc", "spacy", "srsly", "preshed", "cymem", "murmurhash", "uvloop", "hiredis"):
            subprocess.run([strip, "--strip-debug", *(PACKAGES / package).rglob("*.so")], check=True)
    subprocess.run([sys.executable, "-P", "-c", LOAD_SERVICES], check=True)
    (PROGRAMS / "pip").write_text(PIP)
    (PROGRAMS / "pip").chmod(0o755)


if __name__ == "__main__":
    main()
