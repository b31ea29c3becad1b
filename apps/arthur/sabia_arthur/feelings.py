"""What a person feels, by their face and their words, and the expression with which Arthur meets it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

EMOTIONS = ("anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral")
_CLEAR, _STRONG = 0.2, 0.42
_MAX_LENGTH = 1000
_MAX_SYMBOLS = 10
_SYMBOL = re.compile(r"([^\w\s!-~])")
# VADER scores these, but here they are answers, requests and facts.
_PLAIN = (
    "no",
    "yes",
    "yeah",
    "yep",
    "ok",
    "okay",
    "sure",
    "please",
    "forget",
    "number",
    "like",
    "well",
    "engaged",
    "lol",
)
_ADDED = {"funeral": -2.5, "divorce": -1.8, "promoted": 2.2, "married": 1.0, "wedding": 1.5, "hospital": -1.0}
_ADDED |= {"sacked": -2.0, "redundant": -1.8, "burgled": -2.2}
_IDIOMS = re.compile(r"\b(?:passed away|put (?:down|to sleep)|broke up|laid off|feel(?:ing)? (?:down|blue))\b", re.I)
# A capital within a sentence marks a name, and Joy or Mia is no feeling.
_NAMES = re.compile(r"(?<=[\w,] )[A-Z][a-z]+\b")
_NEGATIVE = {
    "anger": re.compile(r"\b(?:angry|furious|mad|annoy\w+|hate|outrag\w+|unfair|frustrat\w+)\b", re.I),
    "fear": re.compile(r"\b(?:afraid|scar(?:ed|y)|terrif\w+|frighten\w+|worr\w+|anxious|nervous|panic\w*)\b", re.I),
    "disgust": re.compile(r"\b(?:disgust\w*|gross|revolting|yuck|nasty)\b", re.I),
}
_LEARNT = {
    **dict.fromkeys(("low", "lonely", "tired", "bad_news"), "sadness"),
    **dict.fromkeys(("happy", "good_news"), "joy"),
    "anxious": "fear",
    "angry": "anger",
}
_SURPRISE = re.compile(r"\b(?:wow|whoa|surpris\w+|unbelievable|astonish\w+|guess what|can'?t believe)\b", re.I)


@dataclass(frozen=True)
class Feeling:
    seen: str
    """The emotion on their face; neutral without a camera."""
    heard: str
    """The emotion in their words."""
    score: float
    """The words' polarity, from -1 to 1."""
    doubtful: bool = False
    """The words point both ways, or only faintly to something bad, and no learnt intent bears them out."""

    @property
    def emotion(self) -> str:
        return self.heard if self.seen == "neutral" else self.seen

    @property
    def polarity(self) -> int:
        return (self.score >= _CLEAR) - (self.score <= -_CLEAR)

    @property
    def expression(self) -> str:
        """He shares a feeling, except that an angry or frightened face, or a smile over bad news, worries him."""
        if self.seen in ("anger", "fear") or (self.seen == "joy" and self.polarity < 0):
            return "worry"
        return self.emotion


def feel(text: str, seen: object, intent: str = "") -> Feeling:
    """The learnt `intent` tells of a feeling that no single word shows, as in "it has been a long week"."""
    plain = _IDIOMS.sub("died", _NAMES.sub("", _shortened(text)))
    scores = _analyser().polarity_scores(plain)
    score: float = scores["compound"]
    learnt = _LEARNT.get(intent, "")
    is_mixed = min(scores["pos"], scores["neg"]) > max(scores["pos"], scores["neg"]) / 5
    is_doubtful = not learnt and (is_mixed or -_STRONG < score < 0)
    if learnt == "joy" and score > -_CLEAR:
        score = max(score, _CLEAR)
    elif intent == "good_news":
        # Tears may be of joy, so he is neither glad nor sorry.
        score = 0
    elif learnt and learnt != "joy":
        score = min(score, -_CLEAR)
    if score <= -_CLEAR:
        usual = learnt if learnt in _NEGATIVE else "sadness"
        heard = next((emotion for emotion, words in _NEGATIVE.items() if words.search(text)), usual)
    elif _SURPRISE.search(text):
        heard = "surprise"
    else:
        heard = "joy" if score >= _CLEAR else "neutral"
    return Feeling(
        str(seen) if seen in EMOTIONS else "neutral", heard, score, is_doubtful and heard in ("joy", "sadness")
    )


def _shortened(text: str) -> str:
    """VADER spells each emoji out, and its time grows with the square of the words."""
    *kept, rest = _SYMBOL.split(text[:_MAX_LENGTH].replace("’", "'"), maxsplit=_MAX_SYMBOLS)
    return "".join(kept) + _SYMBOL.sub("", rest)


def is_emotive(word: str) -> bool:
    return word in _analyser().lexicon


@cache
def _analyser() -> SentimentIntensityAnalyzer:
    analyser = SentimentIntensityAnalyzer()
    analyser.lexicon = {word: score for word, score in analyser.lexicon.items() if word not in _PLAIN} | _ADDED
    return analyser
