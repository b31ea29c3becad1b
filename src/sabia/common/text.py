"""Comparing text the way people type it."""

import re
import unicodedata

_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"([.!?？])[.!?？]*(?:\W*$|\s)")
_QUOTE_SIGNS = re.compile(r'[`>"“«]|://|www\.', re.IGNORECASE)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`(?!\w)", re.DOTALL)
# "> 500" is a comparison, and ">:(" a face.
_QUOTED_LINE = re.compile(r"^ {0,3}>+ ?(?=[^\W\d]|[@\"'*]).*$", re.MULTILINE)
_LINK = re.compile(r"\b(?:https?://|(?<![@.])www\.)\S*[^\s.,;:!?)]", re.IGNORECASE)
_QUOTATION = re.compile(r'"[^"\n]{1,400}"|“[^“”\n]{1,400}”|«[^«»\n]{1,400}»')


def fold(text: str) -> str:
    """Lower case without accents, one character for each of the original, so that positions carry over."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFKD", character)[0].lower()[0] for character in text)


def tidy(text: str) -> str:
    """One spelling for the spaces and accents that editors write in several ways."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())


def label_key(label: str) -> str:
    """The same for the ways in which one label gets typed in a column: "Hours", "hours" and "hours."."""
    return fold(tidy(label)).rstrip(".")


def words(text: str) -> list[str]:
    """The text's words, in lower case and with no accents."""
    return _WORD.findall(fold(unicodedata.normalize("NFC", text)))


def emoji(text: str) -> list[str]:
    """Pictographs, without their skin tones."""
    return [character for character in text if unicodedata.category(character) == "So" and character > "\u2100"]


def ends_in_question(text: str) -> bool:
    """Whether its last sentence, or the one before, asks something: "For how long? Give me a period."."""
    return any(mark in ("?", "？") for mark in _SENTENCE_END.findall(without_quotes(text[-400:]) + ".")[-2:])


def without_quotes(text: str) -> str:
    """Puts spaces in place of what is not the writer's own words, so that positions carry over.

    That is code, links, lines that start with `>`, and a quotation of four words or more within a longer message.
    """
    if _QUOTE_SIGNS.search(text) is None:
        return text
    for pattern in (_CODE, _QUOTED_LINE, _LINK):
        text = pattern.sub(_blank, text)
    unquoted = _QUOTATION.sub(lambda found: _blank(found) if len(found[0].split()) >= 4 else found[0], text)
    return unquoted if _WORD.search(unquoted) else text


def find_words(wanted: str, text: str) -> re.Match[str] | None:
    """Finds whole words of the writer's own: "50" is not in "500" or in "1,50", nor in a link."""
    whole = rf"(?<!\w)(?<!\d[.,]){re.escape(fold(wanted))}(?!\w|[.,]\d)"
    return re.search(whole, fold(without_quotes(text)))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
