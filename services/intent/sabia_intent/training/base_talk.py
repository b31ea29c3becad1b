"""Fits the shipped models of addressing: `make addressing`, after a change to transcripts, features or signs.

The base transcripts are from many domains. Each domain has a few examples of its own, from which a small app is
trained, so that the model learns what it is worth for a text to fit an intent.
"""

from __future__ import annotations

from collections.abc import Iterator

from sabia.apps import App, load_app, load_apps
from sabia.apps.app import BASE
from sabia.apps.manifest import BotSpec
from sabia.language.examples import app_examples
from sabia.language.examples.csvfile import read_csv
from sabia.language.examples.transcripts import app_transcripts, load_transcripts
from sabia.room.talk import CROWD
from sabia_intent.addressing.features import SETTINGS
from sabia_intent.addressing.model import BASE_MODEL, TALK
from sabia_intent.arrays import pack_texts, to_bytes, unpack_texts
from sabia_intent.interpreter import Interpreter
from sabia_intent.models import SHIPPED, refine_addressing, transcripts_digest
from sabia_intent.training.addressing import Case, cases_of, fit_addressing
from sabia_intent.training.digest import digest_of

# The small apps here have few examples, so too few messages are clear requests to show what that is worth. These
# log-odds are added instead: for a clear request, and again for one that the app's author wrote word for word.
# In a crowd the signs of the conversation all speak against a newcomer's request, so it needs more.
_TRUST = {("[clear]", "wording"): 2, ("[example]", "wording"): 3, ("[clear]", CROWD): 5}


def data_digest() -> str:
    return digest_of(TALK.glob("*/*.csv"))


def cases_by_domain() -> Iterator[tuple[str, str, list[Case]]]:
    """Rooms are named `DOMAIN/NUMBER`, and intents `DOMAIN/NAME`. In a domain with none, the bot may know anything."""
    base = load_app(BASE, {})
    for folder in sorted(path.parent for path in TALK.glob("*/transcripts.csv")):
        language = folder.name
        transcripts, examples = load_transcripts(folder / "transcripts.csv"), read_csv(folder / "examples.csv")
        for domain in dict.fromkeys(each.room.partition("/")[0] for each in transcripts):
            rooms = [each for each in transcripts if each.room.startswith(f"{domain}/")]
            name = next(line.by for room in rooms for line in room.messages if line.want == "bot")
            cast = {"languages": (language,), "bots": {"bot": BotSpec(name=name, role="assistant")}}
            app = App(base.manifest.model_copy(update=cast), base.folders)
            own = [each for each in examples if each.intent.startswith(f"{domain}/")]
            interpreter = Interpreter.trained(app, language, [*app_examples(app, language), *own])
            yield language, domain, cases_of(rooms, interpreter)


def fit_base() -> None:
    cases = [case for *_, own in cases_by_domain() for case in own]
    fitted = fit_addressing(cases, {})
    for (feature, setting), odds in _TRUST.items():
        fitted["weights"][unpack_texts(fitted["features"]).index(feature), SETTINGS.index(setting)] += odds
    BASE_MODEL.write_bytes(to_bytes({**fitted, "digest": pack_texts([data_digest()])}))
    print(f"Fitted {BASE_MODEL.name} to {len(cases):,} messages.")


def fit_built_in_apps() -> None:
    for app in load_apps().values():
        for language in app.languages:
            if transcripts := app_transcripts(app, language):
                interpreter = Interpreter.trained(app, language, app_examples(app, language))
                digest = {"digest": pack_texts([transcripts_digest(transcripts)])}
                path = app.folders[-1] / language / SHIPPED
                path.write_bytes(to_bytes({**refine_addressing(interpreter, transcripts), **digest}))
                print(f"Fitted {app.name}'s {language}/{SHIPPED}.")


if __name__ == "__main__":
    fit_base()
    fit_built_in_apps()
