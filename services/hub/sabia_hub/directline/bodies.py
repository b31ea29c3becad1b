"""The bodies of Direct Line's requests and answers."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from sabia.common.defaults import DEFAULT_APP
from sabia_hub.routes.common import Text


class _Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class ConversationOptions(_Wire):
    app: Text = DEFAULT_APP
    locale: Text | None = Field(default=None, description="Chooses the room's language, where the app has it.")


class Conversation(_Wire):
    conversation_id: str | None = None
    token: str
    expires_in: int = Field(serialization_alias="expires_in")
    stream_url: str | None = None


class Posted(BaseModel):
    id: str


class ChannelData(BaseModel):
    client_id: Text | None = Field(default=None, alias="clientActivityID", max_length=128)
    post_back: Any = Field(default=None, alias="postBack")
    message_back: Any = Field(default=None, alias="messageBack")


class Activity(_Wire):
    """The sender is the token's person, whatever `from` says."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"type": "message", "text": "hello"}]})

    type: Text
    text: Text | None = None
    value: Any = Field(default=None, description="The value of a suggested action or a card, to press its button.")
    reply_to_id: Any = Field(default=None, description="Ignored unless it is the id of a message in this conversation.")
    attachments: list[Any] | None = Field(default=None, description="Refused: this carries only text.")
    channel_data: ChannelData | None = None


class ActivitySet(BaseModel):
    activities: list[dict[str, Any]]
    watermark: str
