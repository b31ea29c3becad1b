"""Keeps people's words from becoming markup in a bot's Markdown, and splits a long text without breaking its code."""

from __future__ import annotations

import re
from collections.abc import Iterable

CUT = " […]"
_FENCE = re.compile(r"^ {0,3}```.*$", re.MULTILINE)
_MARKUP = re.compile(r"[\\`*_\[\]<>#~|&]|^ *[-+=]|(?<=\d)[.)](?= )", re.MULTILINE)
_CODE = re.compile(r"(```.*?(?:```|\Z)|`[^`\n]+`)", re.DOTALL)
# "**" alone is more likely the bot's own emphasis than a quotation.
_HAS_WORD = re.compile(r"[^\W_]")


def escape(text: str) -> str:
    """The text as Markdown that shows it as it is."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def with_quotes_escaped(markdown: str, texts: Iterable[str]) -> str:
    """Escapes each place where one of the texts stands whole, unless that is inside code."""
    risky = sorted({text for text in texts if _MARKUP.search(text) and _HAS_WORD.search(text)}, key=len, reverse=True)
    if not risky:
        return markdown
    quotes = re.compile("|".join(map(re.escape, risky)))
    code = [found.span() for found in _CODE.finditer(markdown)]

    def safe(found: re.Match[str]) -> str:
        is_code = any(start < found.start() and found.end() < end for start, end in code)
        return found[0] if is_code or markdown[: found.start()].endswith("\\") else escape(found[0])

    return quotes.sub(safe, markdown)


def split(text: str, longest: int, most: int) -> list[str]:
    """Breaks at a paragraph, a line or a word. A block of code is closed, and opened again in the next part."""
    parts: list[str] = []
    while len(text) > longest and len(parts) < most:
        room = longest - len(f"\n```{CUT}")
        breaks = (text.rfind(mark, room // 2, room) for mark in ("\n\n", "\n", " "))
        end = next((each for each in breaks if each > 0), room)
        part, text = text[:end].rstrip(), text[end:].lstrip("\n").removeprefix(" ")
        if len(fences := _FENCE.findall(part)) % 2:
            part, text = f"{part}\n```", f"{fences[-1][:40]}\n{text}"
        parts.append(part)
    return [*parts, text] if len(parts) < most else [*parts[:-1], parts[-1] + CUT]
