"""An agent that speaks A2A, as a bot. `url` is the address under which it serves its agent card."""

from __future__ import annotations

import asyncio
import contextlib
import uuid

import httpx
from a2a.client import Client, ClientCallContext, ClientConfig, create_client
from a2a.helpers import get_artifact_text, get_message_text, new_text_message
from a2a.types import Artifact, CancelTaskRequest, Role, SendMessageRequest, StreamResponse, TaskState, TaskStatus
from a2a.utils.errors import A2AError

from sabia.bridges.bridge import Show, markdown_replies, streaming_bridge
from sabia.bridges.history import last_messages, line_of
from sabia.bridges.wording import draft_text, final_text
from sabia.outside.http import MAX_BYTES, Endpoint, Failed, client_for
from sabia.sdk import Answer, Turn

_HISTORY = 8
_CANCEL_SECONDS = 2
_UNDER_WAY = (TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING)
_ANSWERED = (TaskState.TASK_STATE_COMPLETED, TaskState.TASK_STATE_INPUT_REQUIRED)


class _Progress:
    """What an agent has sent so far: a message, or a task with its artifacts."""

    def __init__(self) -> None:
        self.task = ""
        self.status = TaskStatus(state=TaskState.TASK_STATE_WORKING)
        self._texts: dict[str, str] = {}

    @property
    def text(self) -> str:
        is_answered = self.status.state in _ANSWERED
        last_word = get_message_text(self.status.message) if is_answered else ""
        return "\n\n".join(dict.fromkeys(filter(None, (*self._texts.values(), last_word))))

    def add(self, event: StreamResponse) -> None:
        match event.WhichOneof("payload"):
            case "message":
                self.status = TaskStatus(state=TaskState.TASK_STATE_COMPLETED, message=event.message)
            case "task":
                self.task, self.status = event.task.id, event.task.status
                for artifact in event.task.artifacts:
                    self._put(artifact, append=False)
            case "status_update":
                self.task, self.status = event.status_update.task_id, event.status_update.status
            case "artifact_update":
                self._put(event.artifact_update.artifact, event.artifact_update.append)
        if sum(map(len, self._texts.values())) > MAX_BYTES:
            raise Failed("the reply is too large")

    def _put(self, artifact: Artifact, append: bool) -> None:
        before = self._texts.get(artifact.artifact_id, "") if append else ""
        self._texts[artifact.artifact_id] = before + get_artifact_text(artifact, "")


async def _ask(turn: Turn, endpoint: Endpoint, seconds: float, show: Show) -> Answer:
    name, progress = turn.app.bots[turn.handle].name, _Progress()
    headers = {"Authorization": f"Bearer {key}"} if (key := endpoint.key) else {}
    context, client = ClientCallContext(service_parameters=headers), None
    try:
        async with asyncio.timeout(seconds):
            config = ClientConfig(httpx_client=client_for(str(endpoint.url)))
            client = await create_client(str(endpoint.url), config, resolver_http_kwargs={"headers": headers})
            async for event in client.send_message(await _request(turn), context=context):
                progress.add(event)
                if event.HasField("status_update") and progress.status.state in _UNDER_WAY:
                    if doing := get_message_text(progress.status.message):
                        await turn.activity(doing)
                else:
                    show(draft_text(progress.text, name))
    except TimeoutError:
        raise Failed("the agent timed out") from None
    except (A2AError, httpx.HTTPError, ValueError) as error:
        raise Failed(f"the agent failed ({type(error).__name__})") from None
    finally:
        if client and progress.task and progress.status.state in _UNDER_WAY:
            await _cancel(client, progress.task, context)
    if progress.status.state not in _ANSWERED:
        state = TaskState.Name(progress.status.state).removeprefix("TASK_STATE_").lower()
        raise Failed("the reply broke off" if progress.status.state in _UNDER_WAY else f"the agent's task is {state}")
    text = final_text(progress.text, name, ())
    if text == "":
        raise Failed("the reply is empty")
    return markdown_replies(text) if text else None


async def _request(turn: Turn) -> SendMessageRequest:
    """The agent keeps each room's conversation itself, so it gets only what was said since it last spoke."""
    said = await last_messages(turn, _HISTORY)
    own = max((number for number, each in enumerate(said) if each.sender == turn.handle), default=-1)
    context = str(uuid.uuid5(uuid.NAMESPACE_URL, f"{turn.room}/{turn.handle}"))
    message = new_text_message("\n".join(map(line_of, said[own + 1 :])), context_id=context, role=Role.ROLE_USER)
    message.message_id = str(uuid.uuid5(uuid.NAMESPACE_URL, turn.key))
    return SendMessageRequest(message=message)


async def _cancel(client: Client, task: str, context: ClientCallContext) -> None:
    """Closing the stream alone would leave the agent working."""
    with contextlib.suppress(A2AError, httpx.HTTPError, TimeoutError):
        async with asyncio.timeout(_CANCEL_SECONDS):
            await client.cancel_task(CancelTaskRequest(id=task), context=context)


bot = streaming_bridge(Endpoint, _ask)
