"""Apps: the folders of data that say which bots a room has, and how they behave."""

from sabia.apps.app import App
from sabia.apps.catalog import builtin_folder, load_app, load_apps

__all__ = ["App", "builtin_folder", "load_app", "load_apps"]
