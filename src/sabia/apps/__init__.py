"""Load an app.

An app is one folder: `app.yaml`, norms, examples, replies, bots and a web view. An app that extends another is read as
its folder laid over the other's. Files are read on first use, and a fault in one is reported with its line.
"""

from sabia.apps.app import App
from sabia.apps.catalog import builtin_folder, load_app, load_apps
from sabia.apps.manifest import BotSpec, IntentSpec, Manifest, SlotSpec
from sabia.apps.phrases import Phrases
from sabia.apps.topics import Topics
from sabia.common.yamlfile import load as load_yaml

__all__ = [
    "App",
    "BotSpec",
    "IntentSpec",
    "Manifest",
    "Phrases",
    "SlotSpec",
    "Topics",
    "builtin_folder",
    "load_app",
    "load_apps",
    "load_yaml",
]
