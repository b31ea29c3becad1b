"""Calls to services outside the platform: any JSON endpoint, and a language model."""
