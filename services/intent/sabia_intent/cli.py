"""`sabia nlu`."""

from __future__ import annotations

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sabia.errors import FileError, SabiaError

if TYPE_CHECKING:
    from sabia.apps import App
    from sabia.examples import Example

commands = typer.Typer(help="Measure intent classifiers.", no_args_is_help=True)


class Choice(StrEnum):
    CASCADE = "cascade"
    NEAREST = "1nn"
    SVM = "svm"


@commands.command("eval")
def evaluate(
    train: Annotated[Path | None, typer.Option(help="Examples to learn: CSV, Sabiá's YAML or Rasa's NLU YAML.")] = None,
    test: Annotated[Path | None, typer.Option(help="Examples to classify. The intent oos marks out of scope.")] = None,
    app: Annotated[str | None, typer.Option(help="An app's name or folder: its topics, and its examples.")] = None,
    language: Annotated[str, typer.Option(help="The language of the examples.")] = "en",
    classifier: Annotated[Choice, typer.Option(help="The default, or one of the paper's two.")] = Choice.CASCADE,
    leave_one_out: Annotated[bool, typer.Option("--leave-one-out", help="Test each example on the rest.")] = False,
    sample: Annotated[int | None, typer.Option(min=1, help="Leave out only this many, chosen at random.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Train a classifier and measure it, with the code that serves."""
    from sabia.examples import app_examples
    from sabia_intent import evaluation
    from sabia_intent.corpus import Corpus

    if not train and not app:
        raise SabiaError("Give the examples to learn, with --train FILE or --app APP.")
    if bool(test) == leave_one_out:
        raise SabiaError("Give either --test FILE or --leave-one-out.")
    chosen = _find_app(app, language) if app else None
    topics = chosen.topics[language] if chosen else None
    examples = app_examples(chosen, language) if chosen and not train else _read(train)
    corpus = Corpus.of(classifier.value, language, examples, topics)
    if not corpus.texts:
        raise SabiaError(f"{train or app} has no example with words in it.")
    results = evaluation.hold_out(corpus, _read(test), topics) if test else evaluation.leave_one_out(corpus, sample)
    report = results.report() | {
        "classifier": classifier.value,
        "training_examples": len(corpus.texts),
        "intents": len(corpus.classes),
    }
    print(json.dumps(report) if as_json else _describe(report))


def _read(path: Path | None) -> list[Example]:
    from sabia.examples import load_examples

    if path and (examples := load_examples(path)):
        return examples
    raise FileError(str(path), None, "the file has no examples")


def _find_app(name: str, language: str) -> App:
    from sabia.apps import load_app, load_apps

    apps = load_apps()
    if name not in apps and not Path(name).is_dir():
        raise SabiaError(f"{name!r} is not a folder, nor one of the built-in apps: {', '.join(apps)}")
    app = apps.get(name) or load_app(Path(name), apps)
    if language not in app.languages:
        raise SabiaError(f"{app.name} has no language {language!r}; it has: {', '.join(app.languages)}")
    return app


def _describe(report: dict[str, Any]) -> str:
    def percent(key: str) -> str:
        return "no such rows" if report[key] is None else f"{report[key]:.1%}"

    lines = [
        f"Classifier           {report['classifier']}",
        f"Learnt               {report['training_examples']:,} distinct examples of {report['intents']} intents",
        f"Tested               {report['in_scope_rows']:,} in scope, {report['oos_rows']:,} out of scope",
        f"Accuracy             {percent('accuracy')}",
        f"  with rejection     {percent('accuracy_with_rejection')}",
        f"Out-of-scope recall  {percent('oos_recall')}",
        f"Sentence encoder ran {percent('encoder_share')}",
        f"CPU per message      {report['cpu_ms_per_message']:.2f} ms",
        f"CPU to train         {report['training_cpu_seconds']} s",
    ]
    if report["most_confused"]:
        lines.append("Most confused")
        lines += [f"{pair['count']:>6}  {pair['intent']} as {pair['taken_for']}" for pair in report["most_confused"]]
    return "\n".join(lines)
