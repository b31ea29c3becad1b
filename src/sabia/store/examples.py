"""Added examples and intents in Redis: one hash for each app and language, which intent replicas poll."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from sabia.common.text import emoji, words
from sabia.errors import SabiaError
from sabia.language.examples.added import AddedIntent, Additions
from sabia.language.examples.record import Example, tidy
from sabia.store import keys
from sabia.store.connection import Redis, Script
from sabia.store.link import hash_tag

MAX_TEXT = 400
MAX_ENTRIES = 5000
"""Of operators' examples, intents and bots' sets together, in one app and language."""
MAX_DECLARED = 500
INTENT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_./-]{0,79}")

# ARGV: a new version, the limit, then fields with their values; an empty value deletes.
# Answers how many fields changed, or -1 when they do not fit.
_CHANGE = Script("""
local new, changed = 0, 0
for i = 3, #ARGV, 2 do
  if ARGV[i + 1] ~= '' and redis.call('HEXISTS', KEYS[1], ARGV[i]) == 0 then new = new + 1 end
end
if new > 0 and math.max(redis.call('HLEN', KEYS[1]) - 1, 0) + new > tonumber(ARGV[2]) then return -1 end
for i = 3, #ARGV, 2 do
  if (redis.call('HGET', KEYS[1], ARGV[i]) or '') ~= ARGV[i + 1] then
    changed = changed + 1
    if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
    else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
  end
end
if changed > 0 then redis.call('HSET', KEYS[1], 'version', ARGV[1]) end
return changed
""")


class ExampleRefused(SabiaError):
    """An example or an intent that cannot be stored; the message says why."""


def key_prefix(app: str, language: str) -> str:
    return f"sabia:{{examples:{app}:{language}}}"


async def all_taught(redis: Redis) -> list[tuple[str, str]]:
    """The apps and languages that have additions, whether or not the app can be loaded."""
    found = await redis.keys_like(f"{key_prefix('*', '*')}:added")
    return [(app, language) for _, app, language in (hash_tag(key).split(":") for key in found)]


def example_id(text: str) -> str:
    """The same words have the same id, so adding them again replaces their intent."""
    return keys.digest(*(words(text) or emoji(text)))


class ExampleStore:
    def __init__(self, redis: Redis, app: str, language: str) -> None:
        self._redis = redis
        self._key = f"{key_prefix(app, language)}:added"

    async def version(self) -> str:
        """Differs after every change. It is random, so that a restored backup cannot pass for what replaced it."""
        return (await self._redis.call("HGET", self._key, "version") or b"").decode()

    async def read(self) -> Additions:
        reply = await self._redis.call("HGETALL", self._key)
        fields = dict(reply) if isinstance(reply, dict) else dict(zip(reply[::2], reply[1::2], strict=True))
        additions = Additions(version=fields.pop(b"version", b"").decode())
        for field, value in fields.items():
            kind, _, name = field.decode().partition(":")
            if kind == "example":
                additions.examples[name] = Example(*json.loads(value))
            elif kind == "intent":
                additions.intents[name] = AddedIntent(**json.loads(value))
            elif kind == "addressed":
                additions.addressed[name] = tuple(json.loads(value))
            elif kind == "bot":
                declared = json.loads(value)
                additions.declared[name] = [Example(*row) for row in declared["examples"]]
                additions.declared_acts[name] = declared["acts"]
        return additions

    async def add_example(self, example: Example) -> str:
        """Gives the example's id."""
        await self._change(_example_fields([example]))
        return example_id(example.text)

    async def delete_example(self, id: str) -> bool:
        return await self._change({f"example:{id}": ""})

    async def add_addressed(self, text: str, *, for_bots: bool) -> None:
        """Says whom these words are for, when they are said among people."""
        text, _ = _row(Example(text, "addressing"))
        await self._change({f"addressed:{example_id(text)}": json.dumps([text, for_bots])})

    async def delete_fields(self, fields: Iterable[str]) -> bool:
        """Each is `example:ID` or `addressed:ID`."""
        return await self._change(dict.fromkeys(fields, ""))

    async def put_intent(self, name: str, intent: AddedIntent, texts: Sequence[str] = ()) -> None:
        """Sets its act and answer, and adds to its examples."""
        _check_name(name)
        examples = _example_fields(Example(text, name) for text in texts)
        await self._change({f"intent:{name}": json.dumps(asdict(intent)), **examples})

    async def delete_intent(self, name: str) -> bool:
        """Deletes the operators' examples of it too."""
        examples = (await self.read()).examples
        fields = [f"example:{id}" for id, example in examples.items() if example.intent == name]
        return await self._change(dict.fromkeys([f"intent:{name}", *fields], ""))

    async def declare(self, bot: str, examples: Iterable[Example], acts: Mapping[str, str]) -> None:
        rows = sorted({_row(example) for example in examples})
        if len(rows) > MAX_DECLARED:
            raise ExampleRefused(f"{bot} declares {len(rows)} examples; the limit is {MAX_DECLARED} in a language.")
        declared = json.dumps({"examples": rows, "acts": dict(acts)}, sort_keys=True)
        await self._change({f"bot:{bot}": declared if rows else ""})

    async def _change(self, fields: Mapping[str, str]) -> bool:
        pairs = [part for pair in fields.items() for part in pair]
        changed = await self._redis.run(_CHANGE, [self._key], [secrets.token_hex(8), MAX_ENTRIES, *pairs])
        if changed < 0:
            raise ExampleRefused(f"An app holds {MAX_ENTRIES:,} additions in a language. Move some into its files.")
        return bool(changed)


async def declare(
    redis: Redis, app: str, language: str, bot: str, examples: Iterable[Example], acts: Mapping[str, str] | None = None
) -> None:
    """Replaces `bot`'s examples, and its intents' speech acts. Declaring the same again changes nothing."""
    await ExampleStore(redis, app, language).declare(bot, examples, acts or {})


def _example_fields(examples: Iterable[Example]) -> dict[str, str]:
    return {f"example:{example_id(example.text)}": json.dumps(_row(example)) for example in examples}


def _row(example: Example) -> tuple[str, str]:
    _check_name(example.intent)
    text = tidy(example.text)
    if not (any(character.isalnum() for character in text) or emoji(text)):
        raise ExampleRefused(f"An example of {example.intent} has no words.")
    if len(text) > MAX_TEXT:
        raise ExampleRefused(f"An example of {example.intent} has {len(text)} characters; the limit is {MAX_TEXT}.")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise ExampleRefused(f"An example of {example.intent} is not valid Unicode.")
    return text, example.intent


def _check_name(name: str) -> None:
    if not INTENT_NAME.fullmatch(name):
        raise ExampleRefused(f"{name[:80]!r} cannot name an intent: use up to 80 letters, digits and _ . / -")
