"""`sabia norms`."""

import json

import typer

commands = typer.Typer(no_args_is_help=True, help="Work with an app's norms.")


@commands.command()
def schema() -> None:
    """Print the JSON Schema of norms.yaml, for editors."""
    from sabia.norms.schema import NormsFile

    print(json.dumps(NormsFile.model_json_schema(), indent=2, ensure_ascii=False))
