"""`sabia token`."""

from pathlib import Path
from typing import Annotated

import typer

from sabia.errors import SabiaError


def token(
    user: Annotated[str, typer.Argument(help="The user id.")],
    name: Annotated[str | None, typer.Option(help="The name shown; by default, the user id.")] = None,
    org: Annotated[str | None, typer.Option(help="The organisation; by default, the guests'.")] = None,
    operator: Annotated[bool, typer.Option("--operator", help="Give the operator's scope.")] = False,
    bot_of: Annotated[str | None, typer.Option(help="Make it a remote bot's, in this app. USER is its handle.")] = None,
    hours: Annotated[float, typer.Option(min=0, help="How long it is valid.")] = 24,
    data: Annotated[Path | None, typer.Option(help="The data folder of `sabia up`, which holds its secret.")] = None,
    secret: Annotated[str | None, typer.Option(envvar="SABIA_JWT_SECRET", help="The hub's secret.")] = None,
    service: Annotated[bool, typer.Option("--service", help="Make it a backend's, which runs --org's rooms.")] = False,
) -> None:
    """Print a token, signed with the hub's shared secret."""
    from sabia.common import tokens

    if service and bot_of:
        raise SabiaError("A token is a backend's or a bot's, so give --service or --bot-of.")
    scope = " ".join(["operator"] * operator + ["service"] * service) or None
    print(
        tokens.sign(secret or local_secret(data), user, name or user, hours * 3600, org=org, scope=scope, bot_of=bot_of)
    )


def local_secret(data: Path | None) -> str:
    from sabia.local import default_data_dir
    from sabia.local.secrets import load_secrets

    folder = data or default_data_dir()
    if not (folder / "secrets.json").is_file():
        raise SabiaError(f"{folder} holds no secret. Run `sabia up` first, give --data, or set SABIA_JWT_SECRET.")
    return load_secrets(folder)["jwt_secret"]
