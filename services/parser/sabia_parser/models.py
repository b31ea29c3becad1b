"""Finds a language's spaCy model, without importing spaCy."""

from importlib.util import find_spec
from pathlib import Path

from sabia.assets import conda_package
from sabia.errors import SabiaError
from sabia_parser.grammar_file import ModelSpec


def model_folder(model: ModelSpec) -> Path:
    """From the model's Python package if that is installed, and otherwise from conda-forge, through the cache."""
    installed = find_spec(model.name)
    if installed and installed.origin:
        package = Path(installed.origin).parent
    else:
        package = conda_package(f"spacy-model-{model.name}", model.version) / "site-packages" / model.name
    for config in sorted(package.glob("*/config.cfg")):
        return config.parent
    raise SabiaError(f"{package} holds no spaCy model. Check `model` in the language's grammar file.")
