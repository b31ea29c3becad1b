"""Fetches the encoder, before the service starts."""

from collections.abc import Mapping

from sabia.apps import App
from sabia_intent.encoder import encoder_files


def prepare(apps: Mapping[str, App]) -> None:
    encoder_files()
