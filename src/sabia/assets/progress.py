"""Progress of a download, on standard error."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(title: str, size: int | None = None) -> Iterator[Callable[[int], None]]:
    """Shows a bar in a terminal, and one line elsewhere. Yields a function that counts bytes received."""
    if not sys.stderr.isatty():
        print(f"Fetching {title}", file=sys.stderr, flush=True)
        yield lambda _: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeElapsedColumn

    amount = DownloadColumn() if size else TimeElapsedColumn()
    with Progress("Fetching {task.description}", BarColumn(), amount, console=Console(stderr=True)) as bar:
        task = bar.add_task(title, total=size)
        yield lambda count: bar.advance(task, count)
        bar.update(task, total=size or 1, completed=size or 1)


def cause(error: BaseException) -> str:
    """The first line of a library's error."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
