"""The library and weights with which Arthur's view recognises a face in the browser."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import PurePosixPath

from sabia.apps import App
from sabia.assets.npm import NpmPackage
from sabia.errors import SabiaError

_NETS = ("tiny_face_detector", "face_landmark_68", "face_recognition", "face_expression")
_PACKAGES = (
    NpmPackage(
        "@vladmandic/face-api",
        "1.7.15",
        "sha512-WDMmK3CfNLo8jylWqMoQgf4nIst3M0fzx1dnac96wv/dvMTN4DxC/Pq1DGtduDk1lktCamQ3MIDXFnvrdHTXDw==",
        (
            "LICENSE",
            "dist/face-api.esm.js",
            *(f"model/{net}_model{ending}" for net in _NETS for ending in (".bin", "-weights_manifest.json")),
        ),
    ),
    # The version of TensorFlow.js that face-api bundles.
    NpmPackage(
        "@tensorflow/tfjs-backend-wasm",
        "4.22.0",
        "sha512-/IYhReRIp4jg/wYW0OwbbJZG8ON87mbz0PgkiP3CdcACRSvUN0h8rvC0O3YcDtkTQtFWF/tcXq/KlVDyV49wmA==",
        ("dist/tfjs-backend-wasm.wasm", "dist/tfjs-backend-wasm-simd.wasm"),
    ),
)
PACKAGE_OF_FILE = {PurePosixPath(path).name: package for package in _PACKAGES for path in package.files}


def prepare(apps: Mapping[str, App]) -> None:
    """Set-up. Only the camera needs these, so a failure is reported and the system still starts."""
    if "arthur" not in apps:
        return
    try:
        for package in _PACKAGES:
            package.fetch()
    except SabiaError as error:
        print(f"Arthur's camera will not work. {error}", file=sys.stderr, flush=True)
