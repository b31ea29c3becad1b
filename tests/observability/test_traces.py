import json
import secrets
import subprocess
import sys

import pytest
from websockets.sync.client import connect

from sabia.errors import SabiaError
from sabia.runtime import tracing
from tests.support import until

CALLER = "00f067aa0ba902b7"
ENDPOINT = {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:4318"}


def say_traced(system, room, text, flags="01") -> str:
    trace = secrets.token_hex(16)
    system.say(room, text, traceparent=f"00-{trace}-{CALLER}-{flags}").raise_for_status()
    return trace


def outline(spans, parent=CALLER, depth=0) -> list[str]:
    """The tree as indented lines. Siblings may race, so they are sorted, and commits are left out."""
    branches = [
        ["  " * depth + f"{span.service} {span.name}", *outline(spans, span.id, depth + 1)]
        for span in spans
        if span.parent == parent and span.name != "commit"
    ]
    return [line for branch in sorted(branches) for line in branch]


def test_one_trace_follows_a_message_through_every_service(system, collector):
    trace = say_traced(system, system.room(), "i would like to invest R$ 4321 in six months")
    expected = [
        "sabia-hub say",
        "  sabia-enforcer enforce",
        "    sabia-intent classify",
        "    sabia-mediator grant",
        "      sabia-enforcer enforce",
        "        sabia-experts grant",
        "          sabia-enforcer enforce",
        "        sabia-experts grant",
        "          sabia-enforcer enforce",
        "            sabia-mediator grant",
        "              sabia-enforcer enforce",
        "    sabia-parser parse",
    ]

    def first_attempts():
        # A busy machine may outlast a lease, and the grant is then sent again, in the same trace.
        spans = collector.trace(trace)
        return [span for span in spans if "sabia.refusal" not in span.attributes]

    until(lambda: set(outline(first_attempts())) >= set(expected))
    until(lambda: {span.attributes.get("sabia.bot") for span in first_attempts()} >= {"cdbguru", "poupancaguru"})
    spans = first_attempts()
    if not any(span.attributes.get("sabia.attempt") for span in spans):
        until(lambda: outline(first_attempts()) == expected)
    [commit, *_] = [span for span in spans if span.name == "commit"]
    assert [span.name for span in spans if span.id == commit.parent] == ["enforce"]
    assert not any(b"would like" in body or system.token.encode() in body for body in collector.bodies)


def test_each_message_on_a_socket_starts_a_trace(system, collector):
    room = system.room()
    with connect(f"{system.stack.url.replace('http', 'ws')}/v1/rooms/{room}/stream", proxy=None) as socket:
        socket.send(json.dumps({"type": "auth", "token": system.token}))
        for number in range(2):
            socket.send(json.dumps({"type": "say", "id": str(number), "text": "hello"}))

        def said():
            return [span for span in collector.spans if span.name == "say" and room in span.attributes.values()]

        until(lambda: len(said()) == 2)
    assert len({span.trace for span in said()}) == 2
    assert [span.parent for span in said()] == ["", ""]


@pytest.mark.parametrize("header", ["nonsense", f"00-{'0' * 32}-{CALLER}-01", "x" * 4000], ids=len)
def test_a_malformed_header_starts_a_new_trace(system, collector, header):
    room = system.room()
    assert system.say(room, "hello", traceparent=header).json()["replies"]
    [span] = until(lambda: [s for s in collector.spans if s.name == "say" and room in s.attributes.values()])
    assert span.parent == ""


def test_the_callers_choice_not_to_sample_holds_in_every_service(system, collector):
    room = system.room()
    unsampled, sampled = say_traced(system, room, "hello", flags="00"), say_traced(system, room, "hello")
    until(lambda: len({span.service for span in collector.trace(sampled)}) == 5)
    assert collector.trace(unsampled) == []


def test_a_bots_failure_is_logged_with_its_trace(system, collector):
    trace = say_traced(system, system.room("flawed"), "please fail")
    [span, *_] = until(lambda: [span for span in collector.trace(trace) if span.name == "grant"])
    assert span.error == "error"
    [entry, *_] = [json.loads(line) for line in system.stack.logs().splitlines() if trace in line]
    assert (entry["event"], entry["trace_id"], entry["span_id"]) == ("handler_failed", trace, span.id)


def test_without_an_exporter_nothing_of_opentelemetry_is_imported():
    program = """
import sys
from sabia.runtime import tracing
with tracing.exporting("hub"), tracing.entry_span("say", ""), tracing.span("enforce", "parent") as span:
    print(span.traceparent, [name for name in sys.modules if name.startswith("opentelemetry")])
"""
    assert subprocess.check_output([sys.executable, "-c", program], env={}, text=True) == "parent []\n"


@pytest.mark.parametrize(
    ("environment", "wanted"),
    [
        ({}, False),
        ({"OTEL_SERVICE_NAME": "chat", "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}, False),
        (ENDPOINT, True),
        ({"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": "http://127.0.0.1:4318/v1/traces"}, True),
        ({"OTEL_TRACES_EXPORTER": "otlp"}, True),
        (ENDPOINT | {"OTEL_TRACES_EXPORTER": "none"}, False),
        (ENDPOINT | {"OTEL_SDK_DISABLED": "TRUE"}, False),
    ],
)
def test_the_standard_variables_turn_tracing_on(environment, wanted):
    assert tracing.wanted(environment) is wanted


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OTEL_TRACES_EXPORTER", "zipkin"),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc"),
        ("OTEL_EXPORTER_OTLP_ENDPOINT", "127.0.0.1:4318"),
    ],
)
def test_a_variable_that_cannot_work_is_named(name, value):
    with pytest.raises(SabiaError, match=name):
        tracing.wanted(ENDPOINT | {name: value})
