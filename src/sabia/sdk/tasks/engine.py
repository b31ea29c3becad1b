"""Runs a bot's tasks: reads the message, applies its commands, and takes the top task as far as it can go."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from sabia.outside.chat import ChatEndpoint, ModelSettings
from sabia.room.answers import TASK_QUESTION
from sabia.sdk import stock
from sabia.sdk.reply import Answer, Reply
from sabia.sdk.tasks import questions
from sabia.sdk.tasks.commands import Command, Fill, Hold, Resume, Start, Yes, reduce
from sabia.sdk.tasks.forms import check_forms, in_forms
from sabia.sdk.tasks.keeping import Keeper, Step
from sabia.sdk.tasks.model import ask_model
from sabia.sdk.tasks.reading import STEERING, Reader, start_of
from sabia.sdk.tasks.said import Amend, Found, Said, parts_of
from sabia.sdk.tasks.spec import Kind, Slot, TaskSpec
from sabia.sdk.tasks.stack import Ask, Question, Refuse, Request, Stack, Task
from sabia.sdk.turn import Turn
from sabia.v1.understanding_pb2 import Unused

Context = TypeVar("Context")
Otherwise = Callable[[Turn], Awaitable[Answer]]
Texts = Sequence[str] | Mapping[str, Sequence[str]]
# Among several people, the bot stops asking after this many messages that were no answer.
_MOST_MISSES = 2


class Tasks(Generic[Context]):
    """A set of tasks. Each `Bot` has one, behind `Bot.task`. Make your own to call `converse` yourself."""

    def __init__(self, model: Callable[[], ChatEndpoint | None] | None = None, *, notes_apart: bool = False) -> None:
        """`model` gives the endpoint that reads what stays unsure. By default, it is that of SABIA_LLM_URL.

        With `notes_apart`, a note such as "Back to your earlier request" is a message of its own.
        """
        self._notes_apart = notes_apart
        self.specs: dict[str, TaskSpec] = {}
        self._model = model or (lambda: ModelSettings.read().endpoint())
        self._consulted: WeakKeyDictionary[Turn, tuple[str, list[Command]]] = WeakKeyDictionary()

    def task(
        self,
        name: str,
        *,
        slots: Mapping[str, Slot | Kind] = {},
        confirm: str | bool | None = None,
        examples: Texts = (),
        at_once: Texts = (),
        changed_by: Sequence[str] = (),
        undone_by: Sequence[str] = (),
        read: Callable[[Said, Found], None] | None = None,
        harmless: bool = False,
    ) -> Callable[[Callable[[Context, Task], Awaitable[Answer]]], Callable[[Context, Task], Awaitable[Answer]]]:
        """Declares the task that the intent `name` starts. Its handler runs once every required slot has a value.

        `confirm` is the preview, with `{slot}` for values, or the key of a reply, or True for a plain summary. With
        None, the summary is shown only after a doubtful reading. With False nothing is, unless the handler calls
        `Task.confirm`. A message in one of the forms `at_once` skips the preview. While this task is open, a request
        for one of `changed_by` corrects it, and one for `undone_by` drops it. `read` may adjust the values found.
        A message that only speaks of the task, as "did I book it?" does, starts it only if it is `harmless`.
        """

        def register(handler: Callable[[Context, Task], Awaitable[Answer]]) -> Any:
            typed = {slot: each if isinstance(each, Slot) else Slot(each) for slot, each in slots.items()}
            texts = _by_language(name, examples), _by_language(name, at_once)
            self.specs[name] = TaskSpec(name, handler, typed, confirm, *texts, changed_by, undone_by, read, harmless)
            check_forms(self.specs[name])
            return handler

        return register

    def offer(self, turn: Turn, reply: Reply, requests: Mapping[str, Request]) -> Reply:
        """The reply, with a button for each label, which starts that request for this turn's speaker."""
        actions, data = questions.request_buttons(turn, requests)
        return replace(reply, actions=[*reply.actions, *actions], data={**(reply.data or {}), **data})

    async def adopt(self, turn: Turn, request: Request, awaiting: str) -> None:
        """Opens a task that was begun without the engine, and whose question for the slot `awaiting` has been asked."""

        async def push(stack: Stack) -> Step:
            question = Question(id="", kind="slot", slot=awaiting)
            stack.tasks.append(Task(id=turn.key, name=request.task, values=request.values, question=question))
            return Step()

        await Keeper(turn, None, "adopt").change(push)

    def in_a_form(self, said: Said) -> Request | None:
        """The request, if the whole message is one, in one of its task's `at_once` forms."""
        starts = in_forms(self.specs, said)
        if len(starts) != 1:
            return None
        return Request(task=starts[0].task, values=starts[0].found.values, exact=starts[0].exact)

    async def converse(
        self,
        turn: Turn,
        context: Context,
        otherwise: Otherwise,
        stack: Stack | None = None,
        amend: Amend | None = None,
        start: Request | None = None,
    ) -> list[Reply]:
        """Answers a person's message. Handlers get `context`, and `otherwise` gets what is about no task.

        The stack is kept in the bot's durable data. A bot that keeps it in a transaction of its own passes it in.
        `amend` gets the message and its parts, and returns the parts as they read with what only the bot knows.
        A bot that has itself read the whole message as a request passes that as `start`.
        """
        keeper = Keeper(turn, stack)
        if not (start or self._may_start(turn, amend)) and await keeper.is_idle():
            return stock.replies_in(await otherwise(turn))
        step = await keeper.change(partial(self._hear, turn, amend, start))
        replies: list[Reply] = []
        notes, unused = list(step.notes), [Unused(kind=kind, text=text) for kind, text in step.unused]
        if step.aside:
            replies += stock.replies_in(await otherwise(turn))
            step = await keeper.change(partial(self._after_aside, turn))
            notes += step.notes
        while step.ready:
            said, then = await self._perform(turn, context, step.ready)
            replies += [*step.replies, *(_led_in(notes, said) if said else ())]
            step = await keeper.change(then)
            notes = [*(() if said else notes), *step.notes]
        if step.asking:
            # The note goes first, so that it cannot be taken for a part of what is shown.
            notes += [note.text.strip() for note in stock.replies_in(stock.noting(turn, " ", unused)) if unused]
            unused = []
        replies += _led_in(notes, step.replies, self._notes_apart)
        if step.asking:
            turn.ask(TASK_QUESTION, "")
            turn.proposed.patch.awaiting_intent = step.asking
        return stock.replies_in(stock.noting(turn, replies, unused))

    def _may_start(self, turn: Turn, amend: Amend | None) -> bool:
        whole, parts = parts_of(turn, "", amend)
        if turn.press:
            return turn.press.id.startswith(questions.BUTTON)
        is_named = any(part.intent in (*self.specs, "resume") for part in parts)
        is_for_model = not whole.intent and not turn.resumes and self._model() is not None
        return is_named or is_for_model or bool(in_forms(self.specs, whole))

    async def _hear(self, turn: Turn, amend: Amend | None, start: Request | None, stack: Stack) -> Step:
        # A task that the bot no longer has cannot go on.
        stack.tasks = [task for task in stack.tasks if task.name in self.specs]
        top = stack.top
        whole, parts = parts_of(turn, top.question.slot if top and top.question else "", amend)
        is_press = bool(turn.press and turn.press.id.startswith(questions.BUTTON))
        if is_press:
            commands = questions.pressed_commands(turn, stack)
        else:
            commands = [start_of(start)] if start else await self._read(turn, stack, whole, parts)
        was_aside, stack.offer, stack.aside = stack.aside, {}, False
        if not commands:
            is_unread = top and not (was_aside or turn.press) and whole.intent in ("", *STEERING)
            if not (is_press or is_unread):
                return Step(aside=True)
            stack.misses += 1
            if stack.misses > _MOST_MISSES and sum(not member.bot for member in turn.members) > 1:
                return Step()
            key = "closed" if is_press else "no_answer" if whole.enquires else "unread"
            return self._go_on(turn, stack, [turn.phrase(f"tasks.{key}")])

        if spoken_of := [each for each in commands if isinstance(each, Start) and not each.asked_for]:
            commands = [each for each in commands if each not in spoken_of]
            if not commands:
                return self._not_asked(turn, stack, spoken_of[0])
        after, cancelled = reduce(stack, commands, turn.key)
        stack.tasks, stack.misses = after.tasks, 0
        notes = [turn.phrase("tasks.hold")] if Hold() in commands and top and not top.paused else []
        notes += [turn.phrase("tasks.nothing_open")] if Resume() in commands and not top else []
        step = self._go_on(turn, stack, notes)
        step.replies[:0] = [_dropped(turn, task) for task in cancelled]
        step.unused = [] if is_press or start else self._unused(commands, parts)
        return step

    def _not_asked(self, turn: Turn, stack: Stack, start: Start) -> Step:
        if stack.top:
            return self._go_on(turn, stack, [turn.phrase("tasks.unchanged")])
        stack.offer = {"yes": (request := Request(task=start.task, values=start.found.values))}
        text = turn.phrase("tasks.not_asked", task=questions.label(turn, f"task.{start.task}"))
        reply = Reply(text, {"task": start.task, "status": "offered"}, start.task, "question")
        return Step(replies=[self.offer(turn, reply, {turn.phrase("tasks.go_ahead"): request})])

    async def _read(self, turn: Turn, stack: Stack, whole: Said, parts: Sequence[Said]) -> list[Command]:
        top = stack.top
        if turn.press or (stack.aside and whole.intent not in self.specs):
            return []
        commands = Reader(self.specs, stack, partial(questions.label, turn)).commands(whole, parts)
        if not commands and whole.intent in ("", *STEERING) and whole.own_text and (endpoint := self._model()):
            # A transaction may run again, but the model is asked once for each question.
            asked = top.question.id if top and top.question else ""
            if self._consulted.get(turn, (None,))[0] != asked:
                read = await ask_model(endpoint, self.specs, stack, whole, turn.seconds_left / 2)
                self._consulted[turn] = asked, read
            commands = self._consulted[turn][1]
        # A yes that was typed before the preview appeared is no answer to it.
        is_unseen = top and top.question and not _has_spoken_in(turn, top.question.turn)
        return [Hold() if is_unseen and isinstance(each, Yes) else each for each in commands]

    def _unused(self, commands: Sequence[Command], parts: Sequence[Said]) -> list[tuple[str, str]]:
        giving = [each for each in commands if isinstance(each, Start | Fill)]
        left = [("number", entity.text) for each in giving for entity in each.found.unused]
        started = {each.task for each in giving if isinstance(each, Start) and not each.exact}
        values = " ".join(str(value) for each in giving for value in each.found.values.values())
        for part in parts if started else ():
            is_another_request = len(parts) > 1 and part.intent not in (*self.specs, *STEERING)
            left += [("clause", part.own_text)] if is_another_request else [(e.kind, e.text) for e in part.unused]
        # A clause that gave a name, as "and put Bo in it" does, has been dealt with.
        lists = [value for each in giving for value in each.found.values.values() if isinstance(value, list)]
        names = [str(name) for each in lists for name in each]
        left = [(kind, text) for kind, text in left if not (kind == "clause" and any(name in text for name in names))]
        return [(kind, text) for kind, text in left if kind == "number" or text.strip(" .,!?") not in values]

    async def _after_aside(self, turn: Turn, stack: Stack) -> Step:
        for task in stack.tasks:
            task.paused = True
        stack.aside = bool(turn.proposed.patch.awaiting and stack.tasks)
        return Step() if stack.aside else self._go_on(turn, stack, [])

    def _go_on(self, turn: Turn, stack: Stack, notes: list[str]) -> Step:
        """Asks the top task's next question, or takes it off the stack for its handler."""
        if (task := stack.top) is None:
            return Step(notes=notes)
        spec = self.specs[task.name]
        if task.paused and task.question:
            notes = [*notes, turn.phrase("tasks.back_to", task=questions.label(turn, f"task.{task.name}"))]
        try:
            _require_slots(turn, spec, task)
        except Ask as ask:
            return Step(notes=notes, replies=[questions.put_question(turn, spec, task, ask)], asking=task.name)
        return Step(notes=notes, ready=stack.tasks.pop())

    async def _perform(
        self, turn: Turn, context: Context, task: Task
    ) -> tuple[list[Reply], Callable[[Stack], Awaitable[Step]]]:
        """The handler's replies, and what is then to be done with the stack."""
        spec, asked = self.specs[task.name], None
        try:
            replies, status = stock.replies_in(await spec.handler(context, task._with_slots(spec.slots))), "done"
        except Refuse as refusal:
            replies, status = [Reply(refusal.text, refusal.data)], "refused"
        except Ask as ask:
            replies, status, asked = [], "asking", ask

        async def then(stack: Stack) -> Step:
            if asked is None:
                return self._go_on(turn, stack, [])
            stack.tasks.append(task)
            # A handler may find that its task is another one.
            question = questions.put_question(turn, self.specs[task.name], task, asked)
            return Step(replies=[question], asking=task.name)

        return [_stamped(reply, task, status) for reply in replies], then


def _require_slots(turn: Turn, spec: TaskSpec, task: Task) -> None:
    """Raises the question that comes next, if the declaration alone calls for one."""
    if task.editing is not None and (ask := questions.edit_question(turn, spec, task)):
        raise ask
    for name, slot in spec.slots.items():
        if name in task.doubts:
            options = questions.options_for(turn, name, slot, task.doubts[name])
            raise Ask(name, turn.phrase("tasks.which") if options else "", options)
        if name in task.values and slot.check and (fault := slot.check(turn, slot.typed(task.values[name]))):
            text = questions.worded(turn, fault, questions.shown_values(turn, spec, task))
            del task.values[name]
            raise Ask(name, text)
    for name, slot in spec.slots.items():
        if slot.required and name not in task.values:
            raise Ask(name)
    if isinstance(spec.confirm, str):
        task.confirm(questions.worded(turn, spec.confirm, questions.shown_values(turn, spec, task)))
    elif spec.confirm or (spec.confirm is None and not task.sure):
        task.confirm(questions.summary(turn, spec, task))


def _by_language(task: str, texts: Texts) -> Mapping[str, Sequence[str]]:
    if isinstance(texts, str):
        raise TypeError(f"the task {task}: examples and at_once are lists, not text")
    return texts if isinstance(texts, Mapping) else {"en": texts}


def _has_spoken_in(turn: Turn, seq: int) -> bool:
    recent = turn.grant.recent
    return not recent or seq < recent[0].seq or any(event.message.bot and event.turn == seq for event in recent)


def _dropped(turn: Turn, task: Task) -> Reply:
    return _stamped(
        Reply(turn.phrase("tasks.dropped", task=questions.label(turn, f"task.{task.name}"))), task, "dropped"
    )


def _stamped(reply: Reply, task: Task, status: str) -> Reply:
    return replace(
        reply, data={"task": task.name, "status": status, **(reply.data or {})}, intent=reply.intent or task.name
    )


def _led_in(notes: Sequence[str], replies: Sequence[Reply], apart: bool = False) -> list[Reply]:
    """The notes go before the last reply, which is the one that they lead into."""
    if not (notes and replies):
        return [*replies, *([Reply(" ".join(notes))] if notes else ())]
    if apart:
        return [*replies[:-1], Reply(" ".join(notes)), replies[-1]]
    return [*replies[:-1], replace(replies[-1], text=" ".join([*notes, replies[-1].text]))]
