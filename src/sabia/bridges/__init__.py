"""Call an outside service from a bot.

`sabia.bridges.openai:bot`, `sabia.bridges.a2a:bot` and `sabia.bridges.rasa:bot` are whole bots, which an app names
under `run`. Each passes a turn on to an endpoint, and turns any failure into a logged error.
Your own bots can use the same parts.
"""

from sabia.bridges.history import transcript
from sabia.outside.chat import ChatEndpoint, ModelSettings, complete
from sabia.outside.http import Endpoint, Failed, post_json

__all__ = ["ChatEndpoint", "Endpoint", "Failed", "ModelSettings", "complete", "post_json", "transcript"]
