"""`sabia nlu`."""

import typer

commands = typer.Typer(help="Measure intent classifiers.", no_args_is_help=True)
