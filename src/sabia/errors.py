"""Errors whose message is written for the user. The command line prints them without a traceback."""

import warnings

__all__ = ["FileError", "FileWarning", "HistoryUnavailable", "SabiaError", "Unavailable"]


class SabiaError(Exception):
    """Something the user can put right; the message says what."""


class FileError(SabiaError):
    """A fault in a file that the user wrote."""

    def __init__(self, source: str, line: int | None, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}" if line else f"{source}: {problem}")
        self.source = source
        self.line = line
        self.problem = problem


class Unavailable(SabiaError):
    """NATS, Redis or another service cannot be reached now. Trying again later is safe."""


class HistoryUnavailable(Unavailable):
    """What was asked for is in the database, which cannot be reached. Rooms that are in use are not affected."""


class FileWarning(UserWarning):
    """Something in a file that was read, but perhaps not as the user meant it."""


def warn(source: str, line: int | None, problem: str) -> None:
    warnings.warn(str(FileError(source, line, problem)), FileWarning, stacklevel=2)
