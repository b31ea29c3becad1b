"""Settings that every service shares. Each is read from the variable `SABIA_<NAME>`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from sabia.errors import SabiaError

NO_DATABASE = "none"
"""As SABIA_DATABASE_URL, this keeps `sabia up` from using its own."""


class EnvSettings(BaseSettings):
    """The base of any group of settings."""

    model_config = SettingsConfigDict(env_prefix="SABIA_", env_ignore_empty=True)

    @classmethod
    def read(cls) -> Self:
        """The settings in the environment, or an error that names the variable at fault."""
        try:
            return cls()
        except ValidationError as invalid:
            faults = (
                f"SABIA_{str(fault['loc'][0]).upper()}: {fault['msg']}" if fault["loc"] else fault["msg"]
                for fault in invalid.errors()
            )
            raise SabiaError("; ".join(faults)) from None


class Settings(EnvSettings):
    nats_url: str = "nats://127.0.0.1:4222"
    """One URL or several, separated by commas, with credentials if the server needs them."""
    redis_url: str = "redis://127.0.0.1:6379"
    database_url: str = ""
    """`postgresql://...` or `sqlite:///PATH`, for history. With none, Redis keeps all of it."""
    parser_address: str = "127.0.0.1:7001"
    """A gRPC target: `host:port`, `dns:///host:port`, or `ipv4:host:port,host:port` for replicas."""
    intent_address: str = "127.0.0.1:7002"
    host: str = "127.0.0.1"
    """The interface that this service listens on."""
    port: int | None = None
    """The hub's HTTP port, or the parser's or intent service's gRPC port."""
    metrics_port: int = 0
    """Serves /metrics, /healthz and /readyz. Zero picks a free port."""
    apps: Annotated[list[Path], NoDecode] = []
    """Folders of apps beside the built-in ones, separated as in PATH."""
    skip_apps: str = ""
    """Names of apps not to serve, separated by commas."""
    bot: str | None = None
    """The one handle to run, where a service has several bots."""
    reload: bool = False
    """Set by `sabia up --reload`, which may then ask at the metrics port for an app to be read again."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("apps", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return [part for part in value.split(os.pathsep) if part] if isinstance(value, str) else value
