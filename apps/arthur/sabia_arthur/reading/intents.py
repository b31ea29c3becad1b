"""Settles a message's intent. The classifier finds its subject, and a few small words say what is wanted with it."""

from __future__ import annotations

import re

from sabia.sdk import words
from sabia.sdk.tasks import Said
from sabia_arthur.reading.wording import has, marked, opens_with

MOODS = ("low", "happy", "fine", "tired", "anxious", "angry", "lonely", "bored")
STORIES = ("story", "good_news", "bad_news")
ORDER_TO_FORGET = re.compile(
    r"(?:^|[,.;!] *)(?:(?:please|pls|just|so|now|kindly|(?:can|could|would) (?:you|u)|i (?:want|need) you to) )*"
    r"(?:forget|delete|erase|wipe)\b|\byou mind (?:\w+ )?(?:forgetting|deleting|erasing|wiping)\b",
    re.IGNORECASE,
)
_ERASURES = ("forget", "forget_all")
_NEVER_GUESSED = ("weather", "wishes", "insult", "apology", "joke", "sleep", "keep_face", "no_questions", "happy")
# The classifier gives these to much that it has no better name for.
_VAGUE = ("", "tell", *STORIES)
_FORBIDS = re.compile(
    r"(?:n['’]?t|not|never|hate) (?:(?:you|dare|ever|go|want|for|to) )*(?:forget|delete|erase|wipe)\b", re.IGNORECASE
)
_BETWEEN_US = re.compile(r"\bbetween (?:\w+ ){0,3}(?:us|ourselves|me)\b", re.IGNORECASE)
_ASKS_HIM = re.compile(
    r"(?:^|[,.;!?] *|\b(?:please|pls|kindly|you to|(?:can|could|would|will) (?:you|u)) )(?:just |please )?$", re.I
)
_REMIND_ME = re.compile(r"(?:^|[,.!] |please |you )remind me,? (?:wh\w+|how|of|about)\b", re.IGNORECASE)
_PASS_ON = re.compile(r"\b[Tt]ell (?:my \w+|[A-Z][a-z]+)\b")
_SHORT_CLAUSE = 5


def intent_of(said: Said) -> str:
    """Nothing that comes of it is beyond repair, so a close call is taken."""
    guess = said.intent or said.nearest
    if (guess in _ERASURES or ORDER_TO_FORGET.search(said.own_text)) and spares(said):
        return "keeps"
    return _of_privacy(said, guess) or _beyond_him(said, guess) or _learnt(said, guess)


def spares(said: Said) -> bool:
    """Whether talk of forgetting forbids it, puts it off or takes it back."""
    is_taken_back = any(
        each.start > said.start and has(said, "keeping", said.text[each.end :]) for each in said.find("takes_back")
    )
    return bool(_FORBIDS.search(said.own_text) or is_taken_back or has(said, "some_day"))


def _learnt(said: Said, guess: str) -> str:
    if not guess and _FORBIDS.search(said.own_text) and opens_with(said, "forbids"):
        return "keeps"
    if guess == "tell" and said.asks and "ask_fact" in said.likely and has(said, "own_life"):
        return "ask_fact"
    if guess in _VAGUE and _REMIND_ME.search(said.own_text):
        return "recall"
    if guess in _VAGUE and len(said.clauses) > 1:
        last = said.part(said.clauses[-1].start, said.end)
        if opens_with(last, "farewell") and len(words(last.own_text)) <= _SHORT_CLAUSE:
            return "bye"
    if said.intent or not said.negation:
        return said.intent or ("" if guess in _NEVER_GUESSED else guess)
    if guess == "sleep" and not has(said, "to_him") and not opens_with(said, "forbids"):
        return "tired"
    return "keeps" if guess in _ERASURES else guess if guess in _VAGUE else ""


def _of_privacy(said: Said, guess: str) -> str:
    """Sharing and keeping private have one subject, so the classifier often takes one for the other."""
    is_secret = has(said, "secret") or has(said, "unshared") or bool(_BETWEEN_US.search(said.own_text))
    is_ended = has(said, "ending") or has(said, "negation")
    is_of_profile = guess == "share" or (guess in _VAGUE and has(said, "profile"))
    is_wished = is_secret and is_of_profile and not is_ended and not said.enquires
    if guess == "keep_private" or is_wished:
        is_put_off = said.find("hesitates") or has(said, "some_day") or has(said, "no_change")
        if is_put_off and not (has(said, "no_telling") or said.find("wants")):
            return "privacy"
    if is_wished:
        return "keep_private"
    if not said.intent and has(said, "secret") and (said.is_question or said.negation) and len(said.clauses) < 2:
        return "keep_private"
    may_share = not said.intent and "share" in said.likely
    return "share" if may_share and has(said, "sharing") and not has(said, "negation") else ""


def _beyond_him(said: Said, guess: str) -> str:
    """He runs no errand and gives no medical advice. To tell of either is a story."""
    is_asking = said.is_question or has(said, "seeks_advice")
    if guess in (*_VAGUE, *MOODS, "advice") and has(said, "medicine") and has(said, "seeks_advice"):
        return "medical"
    if guess == "medical" and (has(said, "own_past") or not is_asking):
        return "recall" if is_asking else "story"
    is_ordered = any(_ASKS_HIM.search(said.text[said.start : each.start]) for each in said.find("errands"))
    is_ordered = is_ordered or any(_ASKS_HIM.search(said.text[: each.start()]) for each in _PASS_ON.finditer(said.text))
    if guess in (*_VAGUE, "advice") and is_ordered and not marked(said, "name") and not has(said, "call_me"):
        return "errand"
    is_told = opens_with(said, "own_life") and all(clause.form == "statement" for clause in said.clauses)
    return "story" if guess == "errand" and is_told and not (said.find("wants") or has(said, "to_him")) else ""
