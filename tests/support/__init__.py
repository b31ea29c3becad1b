"""What tests of every part share. The fixtures are in `tests/conftest.py`."""

from tests.support.stack import Stack
from tests.support.waiting import eventually, until

__all__ = ["Stack", "eventually", "until"]
