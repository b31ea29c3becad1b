"""`sabia up`."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sabia.errors import SabiaError
from sabia.local import default_data_dir


def up(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The web chat's port; 0 picks a free one.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", show_default=".sabia", help="Where rooms and logs are kept.")
    ] = None,
    replicas: Annotated[int, typer.Option(min=1, max=64, help="Processes for each service.")] = 1,
    app: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="An app to serve beside the built-in ones. Repeatable.")
    ] = None,
    llm: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible API, for an app of agents and all others.")
    ] = None,
    model: Annotated[str | None, typer.Option("--model", "--llm-model", metavar="NAME", help="Its model.")] = None,
    reload: Annotated[
        bool, typer.Option("--reload", help="Apply changes to the apps' files as they are saved.")
    ] = False,
) -> None:
    """Run the whole system on this machine, until Ctrl-C."""
    with suppress(KeyboardInterrupt):
        _interrupt_once_on_signals()
        from sabia.local.system import LocalSystem

        env = _model_variables(llm, model)
        folder = data or default_data_dir()
        with LocalSystem(
            port=port, data=folder, replicas=replicas, apps=app or (), env=env, report=_report, reload=reload
        ) as system:
            print(f"ready {system.url}", flush=True)
            _report(f"Open that address in a browser. Logs are in {folder / 'logs'}. Ctrl-C stops everything.")
            _report(f"The console, for operators: {system.console_url}")
            while True:
                # The kernel may hand a signal to another thread; its handler runs only when this one wakes.
                time.sleep(0.2)
                system.reload_changes()


def _model_variables(url: str | None, model: str | None) -> dict[str, str]:
    given = {name: value for name, value in (("SABIA_LLM_URL", url), ("SABIA_LLM_MODEL", model)) if value}
    known = os.environ | given
    if given and not (
        known.get("SABIA_LLM_URL", "").startswith(("http://", "https://")) and known.get("SABIA_LLM_MODEL")
    ):
        raise SabiaError("Give both an address and a model, as in: --llm http://localhost:11434/v1 --model llama3.2")
    return given


def _report(news: str) -> None:
    # The output may be a file on a full disk, which must not stop the system.
    with suppress(OSError):
        print(news, file=sys.stderr, flush=True)


def _interrupt_once_on_signals() -> None:
    """The first signal starts an orderly stop, which has its own time limit; later ones do not cut it short."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)

    def interrupt(*_: object) -> None:
        for number in numbers:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)
