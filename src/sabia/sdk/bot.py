"""A bot: its handlers, and how a grant finds one."""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, TypeVar

import structlog

from sabia.apps import App, builtin_folder, load_apps
from sabia.apps.flow import SAY
from sabia.sdk import stock
from sabia.sdk.drafts import drafting
from sabia.sdk.markdown import with_quotes_escaped
from sabia.sdk.reply import Answer, Pass, Piece, Reply
from sabia.sdk.tasks import Tasks
from sabia.sdk.tasks.reading import STEERING
from sabia.sdk.teaching import Declaration
from sabia.sdk.turn import Turn, to_json
from sabia.v1 import bus_pb2
from sabia.v1.understanding_pb2 import Unused

log = structlog.get_logger()

Handler = Callable[[Turn], Awaitable[Answer]]
Streamer = Callable[[Turn], AsyncIterator[Piece]]
Background = Callable[[App], Coroutine[Any, Any, None]]
AnyHandler = TypeVar("AnyHandler", bound=Handler | Streamer)


@dataclass(frozen=True)
class Route:
    handler: Handler
    needs: Sequence[str]
    examples: Mapping[str, Sequence[str]]
    """The example texts of each language."""
    act: str


class Bot:
    """Handlers for intents, actions and moves. The app's `app.yaml` gives the bot its handle, name and role."""

    def __init__(self, *, defaults: str | None = None) -> None:
        """`defaults` names a built-in app, whose replies and settings stand in for any that the room's app lacks."""
        self._defaults = defaults
        self.routes: dict[str, Route] = {}
        self.tasks: list[Background] = []
        self.checks: list[Callable[[App, str], object]] = []
        """Called with the app and the handle at start-up, to refuse settings that the bot cannot work with."""
        self._moves: dict[str, Handler] = {**stock.MOVES, "answer": self.answer}
        self._otherwise: Handler | None = None
        self._actions: dict[str, Handler] = dict(stock.PRESSES)
        self._tasks: Tasks[Turn] = Tasks()
        self.task = self._tasks.task
        """Declares a task, as `Tasks.task` does. Its handler gets the `Turn` and the `Task`."""

    def on(
        self,
        name: str,
        *,
        needs: Sequence[str] = (),
        examples: Sequence[str] | Mapping[str, Sequence[str]] = (),
        act: str = "request",
    ) -> Callable[[AnyHandler], AnyHandler]:
        """Handles an intent, or an action that the app's flow chooses.

        The handler runs once every slot in `needs` has a value; the platform asks for those that are missing.
        `examples` teach the intent, whose speech act is `act`: a list in English, or lists by language.
        """
        if isinstance(needs, str) or isinstance(examples, str):
            raise TypeError(f'@bot.on("{name}"): needs and examples are lists, not text')
        by_language = examples if isinstance(examples, Mapping) else {"en": examples}

        def register(handler: AnyHandler) -> AnyHandler:
            self.routes[name] = Route(_checked(handler), needs, by_language, act)
            return handler

        return register

    def action(self, id: str) -> Callable[[AnyHandler], AnyHandler]:
        """Handles a press of this bot's button of that id. Nothing that a person types ever reaches it."""

        def register(handler: AnyHandler) -> AnyHandler:
            self._actions[id] = _checked(handler)
            return handler

        return register

    def otherwise(self, handler: AnyHandler) -> AnyHandler:
        """Handles what no other handler and no edge of the flow does, understood or not."""
        self._otherwise = _checked(handler)
        return handler

    def move(self, name: str) -> Callable[[AnyHandler], AnyHandler]:
        """Handles a move that a norm names under `do`, or replaces a stock one."""

        def register(handler: AnyHandler) -> AnyHandler:
            self._moves[name] = _checked(handler)
            return handler

        return register

    def background(self, task: Background) -> Background:
        """Runs `task(app)` beside the handlers, for as long as the bot is served."""
        self.tasks.append(task)
        return task

    def declaration(self) -> Declaration:
        declaration = Declaration()
        taught = {intent: (route.examples, route.act) for intent, route in self.routes.items()}
        taught |= {name: (spec.examples, "request") for name, spec in self._tasks.specs.items()}
        for intent, (examples, act) in taught.items():
            for language, texts in examples.items():
                if texts:
                    declaration.examples.setdefault(language, {})[intent] = list(texts)
                    declaration.acts[intent] = act
        return declaration

    async def answer(self, turn: Turn) -> Answer:
        """The move `answer`: a task, else a handler for the intent, the flow's action or reply, or `otherwise`."""
        said = turn.grant.trigger.message
        if self._tasks.specs and said.sender and not said.bot and turn.speaker.id:
            return await self._tasks.converse(turn, turn, self._answer_each)
        return await self._answer_each(turn)

    async def _answer_each(self, turn: Turn) -> Answer:
        answer = await self._answer_one(turn)
        for further in turn.further():
            # One question at a time can wait on an answer.
            if not turn.proposed.patch.awaiting and (more := stock.replies_in(await self._answer_one(further))):
                answer = _joined(answer, more)
            else:
                answer = stock.noting(turn, answer, [Unused(kind="clause", text=further.text)])
        return answer

    async def _answer_one(self, turn: Turn) -> Answer:
        if turn.press and turn.press.id in self._actions and turn.pressed and turn.pressed.sender == turn.handle:
            return await self._actions[turn.press.id](turn)
        if turn.grant.trigger.notice.text and turn.intent not in self.routes:
            return Pass("it has no handler for this notice")
        filled = [name for name in turn.grant.frame.slots if turn.has(name)]
        action = turn.app.flow.action(turn.answer, turn.speech_act, turn.topics, filled) if turn.answer else None
        if route := self.routes.get(turn.intent) or self.routes.get(action or ""):
            doubted = [doubt.slot for doubt in turn.doubts if doubt.slot in route.needs or doubt.slot in turn.missing]
            # An answer to a question is never asked about again, for that could go on without end.
            unsure = () if turn.resumes else turn.guessed
            if lacking := [*doubted, *(slot for slot in route.needs if slot not in filled or slot in unsure)]:
                return stock.noting(turn, stock.ask_for(turn, lacking[0]), turn.left_out())
            answer = await route.handler(turn)
            return stock.noting(turn, answer, turn.left_out(route.needs))
        if turn.grant.frame.answer:
            return stock.noting(turn, turn.grant.frame.answer, turn.left_out(()))
        if action == SAY and turn.answer:
            return stock.noting(turn, turn.phrase(turn.answer), turn.left_out(()))
        if action in stock.ACTIONS:
            return await stock.ACTIONS[action](turn)
        if self._otherwise:
            return await self._otherwise(turn)
        return await self._unhandled(turn, action)

    async def respond(self, turn: Turn) -> bus_pb2.Reply:
        """Makes the grant's moves in order. A handler that raises costs this grant and nothing else."""
        try:
            turn.defaults = _defaults_for(turn.app, self._defaults) if self._defaults else None
            for move in turn.grant.moves:
                _add(turn, await self._make(move, turn))
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            if isinstance(error, asyncio.CancelledError) and (task := asyncio.current_task()) and task.cancelling():
                raise
            log.exception("handler_failed", bot=turn.handle, room=turn.room, norm=turn.grant.cause.norm)
            return bus_pb2.Reply(grant=turn.grant.id, pass_reason=f"error: {type(error).__name__}")
        return turn.proposed

    async def _make(self, move: str, turn: Turn) -> Answer:
        if move in self._moves:
            return await self._moves[move](turn)
        if turn.has_phrase(move):
            return Reply(turn.phrase(move, name=turn.speaker.name), intent=move)
        log.warning(f'{turn.handle} has no move "{move}". Add @bot.move("{move}"), or a reply of that name.')
        return Pass(f"no handler for the move {move}")

    async def _unhandled(self, turn: Turn, action: str | None) -> Answer:
        if turn.speech_act in stock.BY_ACT:
            return await self._moves[stock.BY_ACT[turn.speech_act]](turn)
        if not turn.obliged or turn.notice is not None:
            return Pass("it has no answer")
        if turn.app.manifest.tasks and turn.intent in STEERING:
            return await self._moves["offer_help" if turn.intent in ("agree", "hold") else "not_understood"](turn)
        if name := action or turn.intent:
            log.warning(f'{turn.handle} has no handler for "{name}". Add one with @bot.on("{name}").')
        is_unclear = not turn.intent and turn.speech_act != "question"
        return await self._moves["not_understood" if is_unclear else "out_of_scope"](turn)


@cache
def _defaults_for(app: App, name: str) -> App | None:
    return None if builtin_folder() / name in app.folders else load_apps()[name]


def _checked(handler: Handler | Streamer) -> Handler:
    if inspect.isasyncgenfunction(handler):
        return drafting(handler)
    if not inspect.iscoroutinefunction(handler):
        raise TypeError(f"{getattr(handler, '__name__', handler)} must be `async def`, taking one Turn")
    return handler


def _joined(first: Answer, second: Answer) -> Answer:
    """One message for two answers, unless each has data or pictures of its own."""
    replies = [*stock.replies_in(first), *stock.replies_in(second)]
    if len(replies) != 2 or all(each.data for each in replies):
        return replies
    one, other = replies
    if other.attachments or other.actions or one.actions or one.format != other.format:
        return replies
    return (
        one if one.text == other.text else replace(one, text=f"{one.text}\n{other.text}", data=one.data or other.data)
    )


def _peoples_words(turn: Turn) -> list[str]:
    grant = turn.grant
    said = [event.message.text for event in (grant.trigger, *grant.recent) if not event.message.bot]
    values = [*grant.frame.press.values.values(), *(v for slot in grant.frame.slots.values() for v in slot.values)]
    return [grant.frame.text, *said, *values, *(member.name for member in grant.members if not member.bot)]


def _add(turn: Turn, answer: Answer) -> None:
    if isinstance(answer, Pass):
        turn.proposed.pass_reason = answer.reason
        return
    if not isinstance(answer, str | Reply | Sequence | None):
        raise TypeError(f"a handler returns text, a Reply, a list of them or None, not {type(answer).__name__}")
    for each in [answer] if isinstance(answer, str | Reply) else answer or ():
        reply = Reply(each) if isinstance(each, str) else each
        turn.proposed.messages.add(
            text=with_quotes_escaped(reply.text, _peoples_words(turn)) if reply.format else reply.text,
            format=reply.format or "",
            actions=[asdict(each) for each in reply.actions] or None,
            intent=reply.intent or ((turn.answer or turn.intent) if reply.speech_act else ""),
            speech_act=reply.speech_act or "",
            data=to_json(reply.data),
            attachments=[each.model_dump() for each in reply.attachments] or None,
        )
