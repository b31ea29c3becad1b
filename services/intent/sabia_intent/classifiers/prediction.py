"""What every classifier answers."""

from collections.abc import Callable
from typing import NamedTuple

from sabia.examples import OUT_OF_SCOPE


class Prediction(NamedTuple):
    label: str
    """The best class, however far it is."""
    confidence: float
    near: bool
    """The text is similar enough to that class's nearest example to be accepted."""
    step: str
    """What decided: `lexical`, `encoder`, `words` or `added`."""
    doubt: float = 0
    """The vote of the out-of-scope examples."""

    @property
    def accepted(self) -> bool:
        return self.near and self.label != OUT_OF_SCOPE


Classifier = Callable[[str], Prediction]
"""From a masked text."""

NOTHING = Prediction(OUT_OF_SCOPE, 0, False, "lexical")
