"""Reports each timing to Locust, and with --samples also to a file, from which `make bench` draws."""

import itertools
import time

import gevent
import orjson
from locust import events

UNFINISHED_SECONDS = 5
"""A turn this old when the run ends is a failure. Younger ones are left out."""
_lines = []
_seen = itertools.count(1)


@events.init_command_line_parser.add_listener
def _options(parser):
    parser.add_argument(
        "--samples", default="", include_in_web_ui=False, help="A file for every timing, as JSON Lines."
    )
    parser.add_argument("--until", default="", include_in_web_ui=False, help="Stop at the fifth timing of this name.")


@events.test_stopping.add_listener
def _note_the_end(**_):
    """Figures are taken up to here, by the clock, so that a stall at the end cannot shorten the run."""
    _lines.append(orjson.dumps({"name": "end", "due": time.time() - UNFINISHED_SECONDS, "error": None}) + b"\n")


@events.quitting.add_listener
def _write(environment, **_):
    if path := environment.parsed_options.samples:
        with open(path, "ab") as file:  # noqa: PTH123
            file.writelines(_lines)


def record(user, name, due, end=None, error=None, **details):
    """Times run from when the message was due, not from when it left, so that a stall shows."""
    seconds = (end or time.time()) - due
    environment = user.environment
    environment.events.request.fire(
        request_type="chat", name=name, response_time=seconds * 1000, response_length=0, exception=error
    )
    if environment.parsed_options.samples:
        sample = {"name": name, "due": due, "seconds": seconds, "error": error and str(error), **details}
        _lines.append(orjson.dumps(sample, option=orjson.OPT_APPEND_NEWLINE))
    if name == environment.parsed_options.until and next(_seen) == 5:
        gevent.spawn(environment.runner.quit)
