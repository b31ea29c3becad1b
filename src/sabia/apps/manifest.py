"""The shapes of an app's `app.yaml` and `intents.yaml`."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt, StringConstraints, model_validator

from sabia.apps.webhooks import Webhooks


def shaped(pattern: str, advice: str) -> BeforeValidator:
    """Says what to write, where pydantic would print the pattern."""

    def check(value: object) -> object:
        if not re.fullmatch(pattern, str(value)):
            raise ValueError(advice)
        return value

    return BeforeValidator(check)


_NAME = r"^[a-z][a-z0-9_-]{0,39}$"
# Names become NATS subjects, Redis keys and metric labels, so their alphabet is narrow.
Name = Annotated[
    str, StringConstraints(pattern=_NAME), shaped(_NAME, "use a letter, then up to 39 of a-z, 0-9, _ and -")
]
_DURATION = r"^([1-9][0-9]{0,5}(\.[0-9]{1,3})?|0\.[0-9]{0,2}[1-9])(ms|s|m|h)$"
Duration = Annotated[
    str, StringConstraints(pattern=_DURATION), shaped(_DURATION, "write a time above zero, such as 5s")
]
_UNITS_MS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000}
LanguageCode = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]


def milliseconds(duration: Duration) -> int:
    number, unit, _ = re.split(r"([a-z]+)", duration)
    return round(float(number) * _UNITS_MS[unit])


class Strict(BaseModel):
    """A part of a file that users write: a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Roles(Strict):
    people: tuple[Name, ...] = Field(
        default=("owner", "member"), min_length=1, description="A room's creator takes the first, others the last."
    )
    bots: tuple[Name, ...] = Field(
        default=("assistant",), min_length=1, description="The first is the host's, who answers when no bot is named."
    )
    managers: tuple[Name, ...] | None = Field(
        default=None, description="People's roles that may manage members and bots. By default, the room's owner may."
    )


class HandoffSpec(Strict):
    """Lets a room ask for a human, and includes the norms that keep bots silent meanwhile."""

    role: Name = Field(description="The role that is asked for, unless the request names another.")
    within: Duration = Field(default="5m", description="After this long, the room is told that nobody has come.")


class Budgets(Strict):
    """The tokens of language models that the app's bots may use in each period. Norms read the fact `budget`."""

    room: PositiveInt | None = None
    organisation: PositiveInt | None = None
    per: Duration = Field(default="24h", description="Periods start at multiples of this, so days start at 0:00 UTC.")

    def period(self, now: int) -> int:
        return now // milliseconds(self.per)


class BotSpec(Strict):
    """One bot's entry in `app.yaml`."""

    name: str = Field(min_length=1, max_length=40, description="Shown in the chat; a mention, like the handle.")
    role: Name
    description: str = Field(default="", max_length=1000, description="What it is good at, for choosing who answers.")
    topics: tuple[Name, ...] = Field(default=(), description="The topics that this bot is the expert on.")
    on_call: bool = Field(default=False, description="It joins only when needed, so `present` facts leave it out.")
    run: str | None = Field(default=None, description="`module:object` or `file.py:object`. A remote bot has none.")
    service: Name | None = Field(default=None, description="Its name for `sabia serve`. By default, the handle.")
    extra: str | None = Field(default=None, description="The extra of sabia-chat that its code needs.")
    extra_time: float = Field(default=0, ge=0, le=600, description="Seconds added to each of its deadlines.")
    settings: dict[str, Any] = Field(default={}, description="Handed to the bot's code.")


MEASURES = ("money", "duration", "percent", "date", "time", "number")
"""The kinds of slot that the parser's grammar reads. Their values carry over from one request to the next."""
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class SlotSpec(Strict):
    """One slot's entry in `app.yaml`."""

    entity: Literal[
        "money", "duration", "percent", "date", "time", "number", "text", "pattern", "values", "email", "yes_no"
    ]
    currency: str | None = Field(default=None, description="For money: any other currency gets a question.")
    min: str | None = None
    max: str | None = None
    several: bool = Field(default=False, description="Unrelated values in one message are all kept, with no question.")
    by_bots: bool = Field(default=False, description="Only bots set it, and it carries over to later requests.")
    pattern: str | None = Field(default=None, max_length=500, description="A regular expression, in RE2's syntax.")
    values: dict[_Words, tuple[_Words, ...]] = Field(
        default={}, max_length=5000, description="Each value with its synonyms, or a plain list of values."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_short_forms(cls, given: Any) -> Any:
        """`pattern` and `values` name the kind themselves, and a value needs no list of synonyms."""
        if not isinstance(given, dict):
            return given
        kinds = [kind for kind in ("pattern", "values") if given.get(kind)]
        given = {"entity": kinds[0], **given} if kinds else dict(given)
        if isinstance(values := given.get("values"), list):
            given["values"] = {str(value): () for value in values}
        elif isinstance(values, dict):
            given["values"] = {value: [more] if isinstance(more, str) else more or () for value, more in values.items()}
        return given

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        for kind in ("pattern", "values"):
            if (self.entity == kind) != bool(getattr(self, kind)):
                raise ValueError(f"`entity: {kind}` and the key `{kind}` go together")
        if self.entity not in (*MEASURES, "text") and (self.min or self.max):
            raise ValueError(f"a slot of the kind {self.entity} has no min or max")
        if self.pattern:
            compile_pattern(self.pattern)
        return self


def compile_pattern(pattern: str) -> Any:
    """With RE2, which takes linear time whatever a person types. Case does not matter."""
    import re2

    options = re2.Options()
    options.case_sensitive, options.longest_match, options.log_errors = False, True, False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        raise ValueError(f"the pattern is not valid in RE2's syntax: {error.args[0].decode()}") from None


_WebPath = Annotated[str, shaped(r"(?:\w[\w.-]*/)*\w[\w.-]*", "give a path such as view.js or dist/chart.js")]


class Asset(Strict):
    """Files from an npm package. Set-up fetches them, and the view finds each at `assets/FILE`."""

    npm: Annotated[str, shaped(r"(?:@\w[\w.-]*/)?\w[\w.-]*", "give the name of an npm package")]
    version: Annotated[str, shaped(r"\d+\.\d+\.\d+[\w.+-]*", "give an exact version, such as 1.2.3")]
    integrity: str = Field(description="As `npm view NAME@VERSION dist.integrity` prints it.")
    files: tuple[_WebPath, ...] = Field(min_length=1, max_length=100)


class Web(Strict):
    """What the web chat loads for the app's rooms. Paths are within the app's folder `web`."""

    view: _WebPath | None = Field(default=None, description="A JavaScript module.")
    workers: tuple[_WebPath, ...] = Field(default=(), description="Web workers that may compile WebAssembly.")
    assets: tuple[Asset, ...] = Field(default=(), max_length=20)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        names = [path.rpartition("/")[2] for asset in self.assets for path in asset.files]
        if repeated := [name for name in names if names.count(name) > 1 and not name.startswith("LICEN")]:
            raise ValueError(f"two assets have a file named {repeated[0]}")
        return self


class Manifest(Strict):
    """All of `app.yaml`."""

    version: Literal[1] = 1
    name: Name
    extends: Name | None = Field(default=None, description="An app whose data this one adds to.")
    title: str = ""
    languages: tuple[LanguageCode, ...] = Field(default=("en",), min_length=1)
    roles: Roles = Roles()
    private: bool = Field(default=False, description="A room is for its creator alone: no invite admits anyone.")
    history: Literal["all", "since_joining"] = Field(default="all", description="What a newcomer may read.")
    handoff: HandoffSpec | None = None
    budgets: Budgets | None = None
    needs_llm: bool = Field(default=False, description="It is left out unless SABIA_LLM_URL is set.")
    tasks: bool = Field(
        default=False, description="Adds the intents with which people steer a task in their own words."
    )
    list_not_understood: bool = Field(
        default=True, description="Whether operators get a list of the messages to its bots that had no intent."
    )
    eagerness: float = Field(
        default=0.5, ge=0, le=1, description="Unnamed, bots speak when the chance that they are meant is over 1 - this."
    )
    understanding: bool = Field(
        default=True,
        description="If false, no message goes to the parser or the intent service.",
    )
    web: Web = Web()
    webhooks: Webhooks = ()
    bots: dict[Name, BotSpec] = {}
    slots: dict[Name, SlotSpec] = {}
    acts: tuple[Name, ...] = Field(default=(), description="Speech acts that only its bots use.")
    settings: dict[str, Any] = {}


class IntentSpec(Strict):
    """One intent's entry in `intents.yaml`."""

    act: Name = Field(default="question", description="The speech act, which norms read.")
    needs: tuple[Name, ...] = Field(default=(), description="Slots without which it cannot be carried out.")
    follow_up: bool = Field(default=False, description='It only makes sense after a bot spoke: "how about 5 years?"')
    continues: bool = Field(default=False, description='It repeats the speaker\'s last intent: "and savings?"')
    topical: bool = Field(default=False, description='With no topic named, the last one applies: "is it safe?"')
    like: str = Field(default="", description="An intent so near to this one that a close call needs no question.")
    general: bool = Field(default=False, description="No expert takes it, whichever topic it names.")
    instead: dict[Name, tuple[Name, ...]] = Field(
        default={}, description="For a needed slot, the slots of which any one can stand in for it."
    )
