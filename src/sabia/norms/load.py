"""Reads an app's norms from its folders."""

from sabia import yamlfile
from sabia.apps import App
from sabia.apps.app import BASE
from sabia.norms.compile import compile_norms
from sabia.norms.model import Norms


def load_norms(app: App) -> Norms:
    """The app's `norms.yaml`, over that of the app it extends. With none, the default norms."""
    paths = list(app.files("norms.yaml")) or [BASE / "norms.yaml"]
    return compile_norms(app, [yamlfile.load(path) for path in paths])
