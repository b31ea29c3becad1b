"""The hub's own settings."""

from pathlib import Path
from zoneinfo import ZoneInfo

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr

from sabia.settings import EnvSettings


class HubSettings(EnvSettings):
    jwt_secret: SecretStr = Field(min_length=32)
    """Signs and verifies tokens."""
    guests: bool = False
    """Whether anyone may get a token from POST /v1/guests."""
    origins: str = "http://localhost:*,http://127.0.0.1:*"
    """Other sites whose pages may call the hub, separated by commas; or `*`, or `none`."""
    guest_days: PositiveFloat = 365
    time_zone: ZoneInfo = ZoneInfo("America/Sao_Paulo")
    """For people whose token names none."""
    rate_limit: bool = True
    """`off` lifts the per-client rate limits, for load tests."""
    messages_per_second: PositiveFloat = 10
    messages_burst: PositiveInt = 60
    requests_per_second: PositiveFloat = 50
    requests_burst: PositiveInt = 300
    max_body: PositiveInt = 65_536
    """Bytes in a request's body, or in a frame."""
    max_in_flight: PositiveInt = 256
    """Proposals and open turns that one hub has under way. More are refused at once."""
    stalled_reader_seconds: PositiveFloat = 10
    """How long a socket's client may leave its buffers full before it is dropped."""
    commit_seconds: PositiveFloat = 15
    """How long a sender waits for a commit before being told to try again."""
    wait_seconds: PositiveFloat = 30
    """How long `?wait=true` waits for the turn to close."""
    processes_file: Path | None = None
    """Set by `sabia up`, so that GET /v1/usage can report on its processes."""
