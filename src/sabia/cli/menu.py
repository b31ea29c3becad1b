"""Which buttons the terminal offers, and when a typed number presses one."""

from __future__ import annotations

from typing import NamedTuple

from sabia.common.text import ends_in_question
from sabia.model import Action, Event, Message


class Button(NamedTuple):
    message: Message
    action: Action


class Menu:
    """Numbers belong to the buttons that were listed last, until those are answered or a bot moves on."""

    def __init__(self, me: str, role: str) -> None:
        self._me, self._role = me, role
        self._unanswered: dict[int, Message] = {}
        self._numbered: list[Button] = []

    def follow(self, event: Event) -> list[Button]:
        """Returns the buttons that this event offers, which now have the numbers."""
        fields = event.model_extra or {}
        if event.type in ("joined", "role_changed") and fields["member"] == self._me:
            self._role = fields["role"]
        elif event.type == "deleted":
            self._unanswered.pop(fields["target"], None)
        elif isinstance(event, Message) and event.action:
            self._unanswered.pop(event.action.seq, None)
        elif isinstance(event, Message) and event.bot:
            if event.actions and not event.answered:
                self._unanswered[event.seq] = event
            if buttons := self._buttons_of(event):
                self._numbered = buttons
                return buttons
            if ends_in_question(event.text) or any(each.message.turn != event.turn for each in self._numbered):
                self._numbered = []
        return []

    def number_all(self) -> list[Button]:
        """Gives the numbers to every button that can still be pressed."""
        self._numbered = [button for message in self._unanswered.values() for button in self._buttons_of(message)]
        return self._numbered

    def chosen(self, line: str) -> Button | None:
        button = {str(number): each for number, each in enumerate(self._numbered, 1)}.get(line)
        return button if button and button.message.seq in self._unanswered else None

    def _buttons_of(self, message: Message) -> list[Button]:
        actions = message.actions if message.seq in self._unanswered else []
        return [Button(message, action) for action in actions if self._may_press(action)]

    def _may_press(self, action: Action) -> bool:
        return (not action.roles or self._role in action.roles) and (not action.members or self._me in action.members)
