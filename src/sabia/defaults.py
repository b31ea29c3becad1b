"""Defaults that the command line shows. It imports nothing, so that commands start quickly."""

DEFAULT_URL = "http://127.0.0.1:8000"
