from collections.abc import Callable, Mapping
from pathlib import Path

import pytest

from sabia.apps import App, builtin_folder, load_app
from sabia.v1.understanding_pb2 import Classification, Query, Utterance
from sabia_intent.pipeline import Pipeline
from sabia_parser.pipeline import Pipeline as Parser


@pytest.fixture(scope="session")
def cognia() -> App:
    return load_app(builtin_folder() / "cognia", {})


@pytest.fixture(scope="session")
def understand(cognia: App) -> Callable[..., Classification]:
    """A text through CognIA's parser and classifier."""
    parser, pipeline = Parser({"cognia": cognia}), Pipeline({"cognia": cognia})

    def run(text: str, language: str = "en") -> Classification:
        [parse] = parser.parse([Utterance(app="cognia", language=language, text=text)])
        return pipeline.classify([Query(app="cognia", language=language, text=text, parse=parse)])[0]

    return run


@pytest.fixture
def make_app(tmp_path: Path, cognia: App) -> Callable[[Mapping[str, str]], App]:
    """The app `shop`, from its files' contents."""

    def make(files: Mapping[str, str]) -> App:
        for name, content in {"app.yaml": "name: shop", **files}.items():
            path = tmp_path / "shop" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)
        return load_app(tmp_path / "shop", {"cognia": cognia})

    return make
