"""Markdown for Web Chat, which by default draws raw HTML and fetches any picture that it is given."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt

_LINK = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?'\")\]])")
_MARKUP = re.compile(r"[\\`*_\[\]{}<>#~|&]|^[-+=]|(?<=\d)[.)](?= )", re.MULTILINE)

_BLOCKS = MarkdownIt("js-default").disable("inline")
_WORD_JOINER = "\u2060"
# The first character of a tag, of a picture, and of the address of a link that is not http or https.
_UNSAFE = re.compile(r"<(?=[^\s=])(?!https?://[^\s<>]*>)|!(?=\[)|\](?=[(:])(?![(:] *<?https?://)", re.IGNORECASE)


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def as_markdown(text: str) -> str:
    """Markdown that shows the text as it is, with its line breaks, and its http and https addresses as links."""
    pieces = [f"<{piece}>" if index % 2 else escaped(piece) for index, piece in enumerate(_LINK.split(text))]
    return "  \n".join(line.strip() for line in "".join(pieces).splitlines())


def safe_markdown(markdown: str) -> str:
    """The same Markdown, in which HTML is text, a picture is a link, and only http and https addresses are links.

    An invisible character breaks up their syntax. Unlike a backslash, that looks right whether or not the reader's
    parser takes the place for inline code, on which parsers differ. Fenced code is left exact, to be copied.
    """
    markdown = re.sub(r"\r\n?", "\n", markdown)
    fenced: set[int] = set()
    if _UNSAFE.search(markdown):
        for token in _BLOCKS.parse(markdown):
            if token.type == "fence" and token.map:
                fenced.update(range(token.map[0] + 1, token.map[1]))
    lines = enumerate(markdown.split("\n"))
    return "\n".join(line if at in fenced else _UNSAFE.sub(rf"\g<0>{_WORD_JOINER}", line) for at, line in lines)
