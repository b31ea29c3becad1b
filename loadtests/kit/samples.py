"""Reports each timing to Locust, and with --samples also to a file, from which `make bench` draws."""

import time

import orjson
from locust import events

_lines = []


@events.init_command_line_parser.add_listener
def _options(parser):
    parser.add_argument(
        "--samples", default="", include_in_web_ui=False, help="A file for every timing, as JSON Lines."
    )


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
