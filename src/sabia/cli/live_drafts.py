"""Bots' drafts, drawn below the conversation in a terminal, and wiped when they end."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rich.console import Console, Group
from rich.control import Control
from rich.live import Live
from rich.text import Text

from sabia.model import DraftSignal, Event, Message

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Others' text must not be able to drive the terminal."""
    return _CONTROLS.sub("", text)


@dataclass
class _Draft:
    text: str = ""
    activity: str = ""


class LiveDrafts:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._drafts: dict[tuple[int | None, str], _Draft] = {}
        self._live: Live | None = None
        self.names: dict[str, str] = {}

    def follow(self, news: Event | DraftSignal) -> None:
        if isinstance(news, DraftSignal):
            draft = self._drafts.setdefault((news.turn, news.member), _Draft())
            if news.type == "withdrawn":
                del self._drafts[news.turn, news.member]
            elif news.type == "delta":
                draft.text, draft.activity = draft.text + news.text, ""
            else:
                draft.activity = news.text
            self._draw()
        elif isinstance(news, Message) and (news.turn, news.sender) in self._drafts:
            del self._drafts[news.turn, news.sender]
            self._draw()
        elif news.type == "joined" and news.model_extra:
            self.names[news.model_extra["member"]] = news.model_extra["name"]

    def take_back_line(self) -> bool:
        """Call when a line was typed. Under a draft its echo is drawn over, and the answer is then True."""
        if self._live:
            self._console.control(Control.move(y=-1))
        return self._live is not None

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _draw(self) -> None:
        if not self._drafts:
            return self.close()
        lines: list[Text] = []
        width, most = self._console.width, max(self._console.height - 2, 1)
        for (_, member), draft in self._drafts.items():
            name = printable(self.names.get(member, member))
            text = Text.assemble((name, "bold cyan"), ": ", printable(draft.text[-width * most :]))
            lines += text.wrap(self._console, width)
            lines += [Text(f"  {printable(draft.activity)}", "dim italic")] if draft.activity else []
        # What has scrolled off the screen could not be wiped, so only the end of a long draft is drawn.
        shown = Group(*lines[-most:], Text('Say "stop" to stop it.', "dim"))
        if self._live is None:
            self._live = Live(console=self._console, auto_refresh=False, transient=True)
            self._live.start()
        return self._live.update(shown, refresh=True)
