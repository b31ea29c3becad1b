"""Fetches the encoder and bakes each app's models, before the service starts."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import scipy.linalg  # noqa: F401 - a limit on threads reaches only the libraries that are loaded
from threadpoolctl import threadpool_limits

from sabia.apps import App
from sabia.language.encoder import encoder_files
from sabia_intent.interpreter import Interpreter

_AT_ONCE = 2


def prepare(apps: Mapping[str, App]) -> None:
    encoder_files()
    # The encoder does most of the work, and lets other threads run meanwhile. The limit is the whole process's: if
    # the fit that ended first lifted it, the other's sums would change order, and its model would depend on timing.
    with threadpool_limits(1), ThreadPoolExecutor(_AT_ONCE) as pool:
        pairs = [(app, language) for app in apps.values() for language in app.understood_languages]
        list(pool.map(lambda pair: Interpreter.load(*pair), pairs))
