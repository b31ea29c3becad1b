"""Tests wait on conditions. The time limits only turn a hang into a failure."""

import asyncio
import inspect
import time
from collections.abc import Callable
from typing import Any

_POLL_SECONDS = 0.02


def until(condition: Callable[[], Any], timeout: float = 60) -> Any:
    """The first true value of `condition()`. This blocks: in an async test, use `eventually`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still {value!r} after {timeout} s"
        time.sleep(_POLL_SECONDS)
    if inspect.isawaitable(value):
        raise TypeError("for an async condition, use `await eventually(condition)`")
    return value


async def eventually(condition: Callable[[], Any], timeout: float = 60) -> Any:
    """The first true value of `condition()`, which may be async."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        assert time.monotonic() < deadline, f"still {value!r} after {timeout} s"
        await asyncio.sleep(_POLL_SECONDS)
