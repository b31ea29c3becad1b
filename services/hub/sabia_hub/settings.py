"""The hub's own settings."""

from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, model_validator

from sabia.common.settings import EnvSettings


class HubSettings(EnvSettings):
    jwt_secret: SecretStr = Field(min_length=32)
    """Signs and verifies tokens."""
    jwt_previous_secret: SecretStr | None = Field(default=None, min_length=32)
    """Still verifies tokens, while the secret is being rotated."""
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    """Where set, every token must carry these."""
    jwks_url: str | None = Field(default=None, pattern=r"^(https?://.+|discover)$")
    """An identity provider's keys. `discover` finds them through the issuer's OpenID configuration."""
    jwks_refresh_seconds: PositiveFloat = 300
    jwt_org_claim: str = "org"
    """The provider's claim that names a person's organisation. Without it, the issuer does."""
    jwt_org_required: bool = False
    """Whether a provider's token that names no organisation is refused."""
    jwt_operator_claim: str = "scope"
    """The provider's claim that makes an operator, such as `roles` or `realm_access.roles`; or `none`."""
    jwt_operator_value: str = "operator"
    """What that claim must hold."""
    jwt_service_value: str | None = None
    """What the operator's claim must hold to make a backend. By default, no provider's token does."""
    jwt_bot_claim: str = "bot_of"
    """The provider's claim that names a remote bot's app; or `none`."""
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
    room_messages_per_second: PositiveFloat = 10
    room_messages_burst: PositiveInt = 200
    requests_per_second: PositiveFloat = 50
    requests_burst: PositiveInt = 300
    service_requests_per_second: PositiveFloat = 500
    """For a backend's token, which acts for many people. Its bursts are four times this."""
    pictures_per_second: PositiveFloat = 0.5
    pictures_burst: PositiveInt = 20
    max_body: PositiveInt = 65_536
    """Bytes in a request's body, or in a frame."""
    max_json_depth: PositiveInt = 32
    max_rooms: PositiveInt = 1000
    """Rooms that one person may be in, apart from those that have ended."""
    max_sockets: PositiveInt = 100
    """Sockets that one person may hold on one hub."""
    max_in_flight: PositiveInt = 256
    """Proposals and open turns that one hub has under way. More are refused at once."""
    stalled_reader_seconds: PositiveFloat = 10
    """How long a socket's client may leave its buffers full before it is dropped."""
    commit_seconds: PositiveFloat = 15
    """How long a sender waits for a commit before being told to try again."""
    wait_seconds: PositiveFloat = 30
    """How long `?wait=true` waits for the turn to close."""
    audit_entries: PositiveInt = 50_000
    """About how many entries the audit log keeps, for each organisation and for all together."""
    processes_file: Path | None = None
    """Set by `sabia up`, so that GET /v1/usage can report on its processes."""

    @model_validator(mode="after")
    def _provider_is_pinned(self) -> Self:
        if self.jwks_url and not (self.jwt_issuer and self.jwt_audience):
            raise ValueError(
                "SABIA_JWKS_URL needs SABIA_JWT_ISSUER and SABIA_JWT_AUDIENCE, or other sites' tokens pass"
            )
        return self
