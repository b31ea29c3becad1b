"""The settings that an app gives a bot's memory."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sabia.errors import SabiaError

Seconds = Annotated[float, Field(ge=0.001, le=366 * 86_400, allow_inf_nan=False, strict=True)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    policy: Literal["default", "paper", "keep-all"] = "default"
    tick: Seconds = 2.0
    """Between two steps of decay."""
    idle: Seconds = 600.0
    """Before a memory sleeps by itself."""


def read_settings(given: object) -> Settings:
    if not isinstance(given, Mapping | None):
        raise SabiaError("memory: give a mapping, such as {policy: paper}.")
    try:
        return Settings.model_validate(dict(given or {}))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(["memory", *map(str, fault["loc"])])
        raise SabiaError(f"{where}: {fault['msg']}. The settings are {', '.join(Settings.model_fields)}.") from None
