"""Bots that stand in for outside ones, named under `run` in an app's `app.yaml`."""
