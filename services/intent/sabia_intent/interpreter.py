"""One app in one language: its classifier, and what each of the classifier's labels means."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sabia.apps import App
from sabia.apps.manifest import IntentSpec
from sabia.examples import OUT_OF_SCOPE, Example, app_examples
from sabia.examples.added import Additions
from sabia.v1.understanding_pb2 import Classification, Query
from sabia_intent.clarity import Clarity
from sabia_intent.classifiers import Classifier, load_classifier
from sabia_intent.classifiers.interim import Interim
from sabia_intent.corpus import Corpus
from sabia_intent.encoder import shared_encoder
from sabia_intent.masking import mask
from sabia_intent.models import corpus_of, load_model


@dataclass(frozen=True)
class Meaning:
    intent: str
    spec: IntentSpec
    built_in: bool
    bot: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Interpreter:
    """Never changes: additions and new models give a new one, which replaces it between two messages."""

    app: App
    examples: list[Example]
    corpus: Corpus
    classifier: Classifier
    meanings: dict[str, Meaning]
    clarity: Clarity

    @classmethod
    def load(cls, app: App, language: str) -> Interpreter:
        examples = app_examples(app, language)
        corpus = corpus_of(app, language, examples)
        classifier = load_classifier(corpus.classifier, load_model(corpus), shared_encoder())
        meanings = {name: Meaning(name, app.intents.get(name, IntentSpec()), True) for name in corpus.classes}
        return cls(app, examples, corpus, classifier, meanings, Clarity(app, corpus))

    def with_additions(self, additions: Additions) -> Interpreter:
        """These on top of the app's own examples, served by nearest neighbour."""
        examples, meanings = list(self.examples), dict(self.meanings)
        for bot, example in additions.all_examples():
            # Two bots may use one name for intents of their own.
            label = f"{example.intent}@{bot}" if bot and example.intent != OUT_OF_SCOPE else example.intent
            examples.append(Example(example.text, label))
            act = additions.declared_acts.get(bot, {}).get(example.intent, IntentSpec().act)
            spec = self.app.intents.get(example.intent) or IntentSpec.model_construct(act=act)
            meanings.setdefault(label, Meaning(example.intent, spec, False, bot))
        for label, meaning in meanings.items():
            if added := additions.intents.get(meaning.intent):
                spec = self.app.intents.get(meaning.intent) or IntentSpec(act=added.act)
                meanings[label] = replace(meaning, spec=spec, answer=added.answer)
        corpus = corpus_of(self.app, self.corpus.language, examples)
        unchanged = corpus.digest == self.corpus.digest
        classifier = self.classifier if unchanged else Interim(corpus, self.corpus, self.classifier)
        return Interpreter(self.app, examples, corpus, classifier, meanings, Clarity(self.app, corpus))

    def classify(self, query: Query) -> tuple[Classification, str]:
        """The classification, and the step that decided it."""
        masked = mask(query.parse.converted or query.text, self.app.topics[self.corpus.language])
        prediction = self.classifier(masked)
        if not prediction.accepted:
            return out_of_scope(query), prediction.step
        meaning = self.meanings[prediction.label]
        classification = Classification(
            intent=meaning.intent,
            speech_act=meaning.spec.act,
            confidence=prediction.confidence,
            clear=self.clarity.is_clear(masked, meaning.spec, prediction, built_in=meaning.built_in),
            bot=meaning.bot,
            answer=meaning.answer,
        )
        return classification, prediction.step


def out_of_scope(query: Query) -> Classification:
    return Classification(speech_act="question" if query.parse.question else "other")
