"""Fetches the encoder and bakes each app's models, before the service starts."""

from collections.abc import Mapping

from sabia.apps import App
from sabia.encoder import encoder_files
from sabia.examples import app_examples
from sabia_intent.clarity import read_domain
from sabia_intent.models import bake, corpus_of


def prepare(apps: Mapping[str, App]) -> None:
    encoder_files()
    for app in apps.values():
        for language in app.languages:
            read_domain(app, language)  # A fault in it shows now, and not when the service starts.
            if examples := app_examples(app, language):
                bake(corpus_of(app, language, examples))
