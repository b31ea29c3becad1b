from collections.abc import Callable
from datetime import UTC, datetime

import pytest

from sabia.v1.understanding_pb2 import Entity, Parse, Utterance
from sabia_parser.pipeline import Pipeline

WEDNESDAY_NOON = int(datetime(2027, 2, 10, 12, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture(scope="session")
def pipeline() -> Pipeline:
    return Pipeline({})


@pytest.fixture(scope="session")
def parse(pipeline: Pipeline) -> Callable[..., Parse]:
    def run(text: str, language: str = "en", now: int = WEDNESDAY_NOON, **fields: object) -> Parse:
        return pipeline.parse([Utterance(text=text, language=language, now=now, **fields)])[0]

    return run


@pytest.fixture(scope="session")
def read(parse: Callable[..., Parse]) -> Callable[..., str]:
    """A text's entities on one line, such as "money 5.00 BRL; time 14:00..15:00; time 15:00|03:00"."""

    def describe(entity: Entity) -> str:
        value = (entity.value or "|".join(entity.readings)) + (f"..{entity.until}" if entity.until else "")
        return f"{entity.kind} {value} {entity.currency}".strip()

    return lambda *arguments, **fields: "; ".join(map(describe, parse(*arguments, **fields).entities))
