"""One app in one language: its models, and what each of the classifier's labels means."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sabia.apps import App
from sabia.apps.manifest import IntentSpec
from sabia.language.examples import OUT_OF_SCOPE, Example, app_examples
from sabia.language.examples.added import Additions
from sabia.language.examples.marks import read_marks
from sabia.norms.vocabulary import COURTESY
from sabia.v1.understanding_pb2 import Choice, Classification, Clause, Parse, Query
from sabia_intent.addressing.features import TextFeatures, intent_features, vector_features, wording_features
from sabia_intent.addressing.model import Addressing
from sabia_intent.arrays import Arrays, part
from sabia_intent.clarity import Clarity
from sabia_intent.classifiers import Classifier, Prediction, load_classifier
from sabia_intent.classifiers.interim import Interim
from sabia_intent.corpus import Corpus
from sabia_intent.distress import shipped_model
from sabia_intent.encoder import Encode, Remembering, shared_encoder
from sabia_intent.masking import MAX_CHARACTERS, NUMBER, TOPIC, mask, tokens
from sabia_intent.models import corpus_of, load_addressing, load_model
from sabia_intent.negation import Evidence, Negations
from sabia_intent.parts import Asked, Splitter
from sabia_intent.relevance import Relevance
from sabia_intent.slots import load_slot_model
from sabia_intent.slots.model import SlotModel
from sabia_intent.spelling import Speller

_CHOICES = 3
# The runner-up is offered too if it has this share of the winner's score.
_RUNNER_UP = 0.3
_QUOTED = 80
# Weighing the classifier's scores against the values' support, and the chance that the winner then needs.
_SCORE_TO_ODDS, _SUPPORT = 7.0, 1.0
_SURE_OF_NEAR, _SURE_OF_CLOSE = 0.75, 0.9
# The log-odds of a wording whose addressee an operator has taught. It outweighs every other sign.
_TAUGHT = 60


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
    arrays: Arrays | None = None
    """The trained model, which lags behind `corpus` while the classifier is an `Interim`."""
    addressing: Addressing | None = None
    addressed: Mapping[tuple[str, ...], bool] = field(default_factory=dict)
    """By its masked words: whether an operator has said that a text is for the bots."""

    @classmethod
    def load(cls, app: App, language: str) -> Interpreter:
        interpreter = cls.trained(app, language, app_examples(app, language))
        return interpreter if app.manifest.private else replace(interpreter, addressing=load_addressing(interpreter))

    @classmethod
    def trained(cls, app: App, language: str, examples: list[Example]) -> Interpreter:
        corpus = corpus_of(app, language, examples)
        return cls.of(app, examples, corpus, load_model(corpus))

    @classmethod
    def of(cls, app: App, examples: list[Example], corpus: Corpus, arrays: Arrays) -> Interpreter:
        classifier = load_classifier(corpus.classifier, arrays, shared_encoder())
        meanings = {name: Meaning(name, app.intents.get(name, IntentSpec()), True) for name in corpus.classes}
        return cls(app, examples, corpus, classifier, meanings, Clarity(app, corpus), arrays)

    def with_model(self, arrays: Arrays | None = None, encode: Encode | None = None) -> Interpreter:
        """With a model of its own corpus: the one given, or else one from the cache or trained now."""
        arrays = load_model(self.corpus) if arrays is None else arrays
        classifier = load_classifier(self.corpus.classifier, arrays, encode or shared_encoder())
        return replace(self, classifier=classifier, arrays=arrays)

    def revised(self, app: App) -> Interpreter:
        """For the app as its files now are, with no training. Until that is done, a removed example still counts."""
        examples = app_examples(app, self.corpus.language)
        corpus = corpus_of(app, self.corpus.language, examples)
        is_same = corpus.digest == self.corpus.digest or not corpus.texts
        classifier = self.classifier if is_same else Interim(corpus, self.corpus, self.classifier)
        meanings = {name: Meaning(name, app.intents.get(name, IntentSpec()), True) for name in corpus.classes}
        clarity = Clarity(app, corpus)
        return Interpreter(
            app, examples, corpus, classifier, self.meanings | meanings, clarity, self.arrays, self.addressing
        )

    def with_additions(self, additions: Additions) -> Interpreter:
        """These on top of the app's own examples, served by nearest neighbour."""
        examples, meanings = list(self.examples), dict(self.meanings)
        for bot, example in additions.all_examples():
            if not bot and example.intent not in self.meanings:
                # An operator's example of an intent that one bot declared is that bot's too.
                owners = {each.bot for each in meanings.values() if each.intent == example.intent and each.bot}
                bot = min(owners, default="")
            # Two bots may use one name for intents of their own.
            label = f"{example.intent}@{bot}" if bot and example.intent != OUT_OF_SCOPE else example.intent
            examples.append(read_marks(example.text, label))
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
        clarity = Clarity(self.app, corpus)
        addressed = {tuple(tokens(self._mask(text))): for_bots for text, for_bots in additions.addressed.values()}
        return Interpreter(
            self.app, examples, corpus, classifier, meanings, clarity, self.arrays, self.addressing, addressed
        )

    def classify(self, query: Query) -> tuple[Classification, str]:
        """The classification, and the step that decided it."""
        parse = query.parse
        text = (parse.converted or query.text)[: 2 * MAX_CHARACTERS]
        masked = self._mask(self._speller.mend(text) if self._speller else parse.converted or query.text)
        whole = self.predict(masked, query.text, parse)
        split = self._splitter.split(parse, whole)
        own = [self._read(query, each.masked, each.prediction, [each.clause]) for each in split.parts]
        found = Classification()
        found.CopyFrom(own[0] if own else self._read(query, masked, whole, parse.clauses))
        for clause in split.unanswered if found.intent else ():
            found.unused.add(kind="clause", text=_quoted(query.text, clause))
        if len(own) > 1:
            own[0].unused.extend(found.unused[len(own[0].unused) :])
            # What lies between two parts is background to the later one.
            ends = [each.clause.end for each in split.parts[:-1]]
            for each, start, end in zip(own, [0, *ends], [*ends, len(query.text)], strict=True):
                found.parts.add(start=start, end=end, classification=each)
        if query.alone:
            found.alone = True
        elif self.addressing:
            found.addressing.update(self.addressing.weights(self._features(query.text, masked, parse, whole)))
            if self.addressed and (for_bots := self.addressed.get(tuple(tokens(masked)))) is not None:
                found.addressing["wording"] = _TAUGHT if for_bots else -_TAUGHT
        if self.app.descriptions and tokens(masked):
            # The classifier's own vector is of the masked text, which has lost its topics.
            is_same = whole.sentence is not None and TOPIC not in masked
            sentence = whole.sentence if is_same else shared_encoder()(query.text[:MAX_CHARACTERS]).sentence
            assert sentence is not None
            found.fits.update(self._relevance.fits(sentence))
        # With no sentence vector, the text is close to one of the app's own examples.
        found.distress = whole.sentence is not None and shipped_model().shows_in(masked, whole.sentence)
        found.provisional = isinstance(self.classifier, Interim)
        return found, whole.step

    def predict(self, masked: str, text: str, parse: Parse) -> Prediction:
        """The classifier's prediction. Among intents that mark slots, the message's values have a say too."""
        prediction = self.classifier(masked)
        if not (self.tagger and prediction.label in self.tagger.intents and (prediction.near or prediction.close)):
            return prediction
        rivals = {label: score for label, score in prediction.ranked if label in self.tagger.intents}
        support = self.tagger.support(text, parse, list(rivals)) if len(rivals) > 1 else ()
        if not any(support):
            return prediction
        odds = {
            label: math.exp(_SCORE_TO_ODDS * rivals[label] + _SUPPORT * more)
            for label, more in zip(rivals, support, strict=True)
        }
        ranked = sorted(((label, each / sum(odds.values())) for label, each in odds.items()), key=lambda each: -each[1])
        winner = ranked[0][0]
        chance = sum(each for label, each in ranked if self.corpus.kin_of(label) == self.corpus.kin_of(winner))
        is_sure = chance >= (_SURE_OF_NEAR if prediction.near else _SURE_OF_CLOSE)
        return prediction._replace(
            label=winner, near=is_sure, close=not is_sure, ranked=ranked if not is_sure else prediction.ranked
        )

    def text_features(self, texts: Sequence[str], parses: Sequence[Parse]) -> list[TextFeatures]:
        """What `classify` would show the model of addressing, for many texts at once."""
        masked = [self._mask(parse.converted) for parse in parses]
        encode = Remembering(shared_encoder())
        encode.prepare(masked)
        predict = self.with_model(self.arrays, encode).predict
        rows = zip(texts, masked, parses, strict=True)
        return [self._features(text, each, parse, predict(each, text, parse)) for text, each, parse in rows]

    def choice(self, label: str) -> Choice:
        meaning = self.meanings[label]
        words, act = self._labels[label], meaning.spec.act
        return Choice(intent=meaning.intent, speech_act=act, bot=meaning.bot, answer=meaning.answer, label=words)

    def is_task(self, label: str) -> bool:
        """Whether a label asks for something, as a courtesy, "never mind" and what is out of scope do not."""
        return label != OUT_OF_SCOPE and self.meanings[label].spec.act not in (*COURTESY, "cancel", "acknowledge")

    @cached_property
    def tagger(self) -> SlotModel | None:
        return load_slot_model(part("slots", self.arrays or {}))

    def _read(self, query: Query, masked: str, prediction: Prediction, clauses: Sequence[Clause]) -> Classification:
        found = out_of_scope(query)
        meaning = self.meanings.get(prediction.label) if prediction.label != OUT_OF_SCOPE else None
        # Nothing comes of a mistaken greeting or thanks, so a close one is taken.
        is_taken = prediction.accepted or bool(meaning and prediction.close and meaning.spec.act in COURTESY)
        if meaning and is_taken and self.is_task(prediction.label) and prediction.confidence < 1:
            acts, topics = meaning.spec.act != "question", self.app.topics[self.corpus.language]
            found.negation, unused = self._negations.judge(
                clauses, masked, prediction.label, acts, self._evidence, topics
            )
            for words in unused:
                found.unused.add(kind="negation", text=words[:_QUOTED])
        if meaning and is_taken and not found.negation:
            found.intent, found.speech_act, found.bot = meaning.intent, meaning.spec.act, meaning.bot
            found.confidence, found.answer = prediction.confidence, meaning.answer
            found.clear = self.clarity.is_clear(masked, meaning.spec, prediction, built_in=meaning.built_in)
        else:
            self._offer(found, prediction)
        # What has no intent may be the answer to a question, and so may a follow-up.
        is_tagged = not found.intent or (meaning and meaning.spec.follow_up)
        if self.tagger and (is_tagged or prediction.label in self.tagger.intents):
            found.taggings.extend(self.tagger.taggings(query.text, query.parse, prediction.label))
        return found

    def _offer(self, found: Classification, prediction: Prediction) -> None:
        """For a close call, the one or two intents that may be meant. Otherwise the nearest, as things to try."""
        ranked = list(prediction.ranked or [(prediction.label, 1.0)])
        tasks = [(label, score) for label, score in ranked if label in self.meanings and self.is_task(label)]
        found.close_call = bool(found.negation or (prediction.close and tasks and tasks[0][0] == prediction.label))
        if found.close_call:
            kin = self.corpus.kin_of
            others = [each for each in tasks if kin(each[0]) != kin(tasks[0][0])]
            near = [tasks[0][0], *(label for label, score in others[:1] if score >= _RUNNER_UP * tasks[0][1])]
            labels = near[:1] if found.negation else near
        else:
            labels = [label for label in (*dict(tasks), *self._openers) if label in self._openers]
        by_words: dict[str, str] = {}
        for label in labels:
            by_words.setdefault(self._labels[label], label)
        found.choices.extend(self.choice(label) for label in list(by_words.values())[:_CHOICES])

    def _features(self, text: str, masked: str, parse: Parse, prediction: Prediction) -> TextFeatures:
        meaning = self.meanings.get(prediction.label)
        spec = meaning.spec if meaning else None
        is_clear = bool(meaning and prediction.accepted) and self.clarity.is_clear(
            masked, spec or IntentSpec(), prediction, built_in=bool(meaning and meaning.built_in)
        )
        sentence = prediction.sentence
        if sentence is None and not prediction.near and tokens(masked):
            sentence = shared_encoder()(masked).sentence
        return TextFeatures(
            wording_features(text, masked, parse),
            intent_features(masked, parse, prediction, spec, is_clear, bool(self._openers)),
            vector_features(sentence, self.corpus.language),
        )

    def _mask(self, text: str) -> str:
        return mask(text, self.app.topics[self.corpus.language])

    @cached_property
    def _speller(self) -> Speller | None:
        """Only English has a list of words at hand: the encoder's. A task shows what it understood before it acts."""
        if not (self.app.manifest.tasks and self.corpus.language == "en"):
            return None
        return Speller((example.text for example in self.examples), shared_encoder().model.knows)

    @cached_property
    def _relevance(self) -> Relevance:
        return Relevance(self.app.descriptions, shared_encoder())

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.corpus)

    @cached_property
    def _negations(self) -> Negations:
        return Negations(part("negation", self.arrays or {}))

    @cached_property
    def _splitter(self) -> Splitter:
        def predict(clause: Clause) -> Asked:
            masked = self._mask(clause.converted)
            return Asked(clause, masked, self.classifier(masked))

        def family(label: str) -> object:
            spec = self.meanings[label].spec if label in self.meanings else IntentSpec()
            # Intents that share a speech act of the app's own are ways of asking for one thing.
            return (spec.act,) if spec.act in self._own_acts else label

        return Splitter(predict, self.is_task, family, self._evidence)

    @cached_property
    def _own_acts(self) -> set[str]:
        return {intent.act for intent in self.app.intents.values() if intent.follow_up and intent.needs}

    @cached_property
    def _openers(self) -> dict[str, None]:
        """The labels with which a person can start, in the order in which they were written."""
        classes = self.corpus.classes
        labels = dict.fromkeys((*(example.intent for example in self.examples if example.intent in classes), *classes))
        return {label: None for label in labels if self.is_task(label) and not self.meanings[label].spec.follow_up}

    @cached_property
    def _labels(self) -> dict[str, str]:
        """How a person might ask for each label: the reply `intent.NAME`, else its first example with no values."""
        labels = {label: meaning.intent.replace("_", " ") for label, meaning in self.meanings.items()}
        found = set()
        for example in self.examples:
            is_short = example.intent not in found and not example.marks and len(example.text) <= _QUOTED
            if is_short and not {NUMBER, TOPIC} & set(self._mask(example.text)):
                labels[example.intent] = example.text
                found.add(example.intent)
        phrases = self.app.phrases[self.corpus.language].templates
        return {label: phrases.get(f"intent.{each.intent}", labels[label]) for label, each in self.meanings.items()}


def out_of_scope(query: Query) -> Classification:
    return Classification(speech_act="question" if query.parse.question else "other")


def _quoted(text: str, clause: Clause) -> str:
    return text[clause.start : clause.end].strip(" ,;")[:_QUOTED]
