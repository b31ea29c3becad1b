"""The dashboards and the alerts, against a real Prometheus that scrapes the system under load."""

import contextlib
import json
import math
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import yaml

from sabia.local.ports import Ports
from tests.support import until

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm/sabia"
RULES = CHART / "rules/alerts.yaml"
RULE_TESTS = Path(__file__).with_name("alerts.test.yaml")
VARIABLES = {"$namespace": "chat", "$__rate_interval": "1m", "$__range": "5m", "$app": ".*", "$bot": ".*"}
# Every duration in the rules is divided by this. With ALERT_SPEED=1, the test takes the real minutes.
SPEED = int(os.environ.get("ALERT_SPEED", "20"))
# These exist only after a model's first call, with a faulty app, or with a webhook.
ON_DEMAND = ("sabia_model_calls_total", "sabia_app_faulty", "sabia_webhook_lag_seconds")


def rules() -> list[dict]:
    return [rule for group in yaml.safe_load(RULES.read_text())["groups"] for rule in group["rules"]]


@pytest.fixture(scope="module")
def has_data(prometheus_installed, system, tmp_path_factory):
    """Tells whether a query gives a number."""
    folder = tmp_path_factory.mktemp("prometheus")
    targets = [urlsplit(entry["metrics"]).netloc for entry in system.stack.processes() if entry["metrics"]]
    job = {"job_name": "sabia", "static_configs": [{"targets": targets, "labels": {"namespace": "chat"}}]}
    every = {"scrape_interval": "1s", "evaluation_interval": "1s"}
    quicker = folder / "rules.yaml"
    quicker.write_text(re.sub(r"(\[|for: )(\d+)m", lambda m: f"{m[1]}{int(m[2]) * 60 // SPEED}s", RULES.read_text()))
    config = folder / "prometheus.yaml"
    config.write_text(yaml.safe_dump({"global": every, "rule_files": [str(quicker)], "scrape_configs": [job]}))
    with Ports() as ports:
        address = f"127.0.0.1:{ports.pick()}"
        options = [f"--config.file={config}", f"--storage.tsdb.path={folder}", f"--web.listen-address={address}"]
        server = subprocess.Popen(["prometheus", *options])

        def is_ready() -> bool:
            assert server.poll() is None, "Prometheus has stopped"
            with contextlib.suppress(httpx.TransportError):
                return http.get("/-/ready").is_success
            return False

        def ask(query: str) -> bool:
            answer = http.get("/api/v1/query", params={"query": query}).json()
            assert answer["status"] == "success", (query, answer)
            return any(math.isfinite(float(each["value"][1])) for each in answer["data"]["result"])

        try:
            with httpx.Client(base_url=f"http://{address}", trust_env=False, timeout=30) as http:
                until(is_ready)
                yield ask
        finally:
            server.kill()
            server.wait()


def require_data(system, has_data, queries):
    """Keeps the system busy until every query gives a number."""
    empty = set(queries)
    assert empty

    def load_and_ask() -> bool:
        room = system.room()
        for text in ("what is cdb?", "i would like to invest R$ 50 in six months", "zxqv blorp", " "):
            system.say(room, text)
        empty.difference_update([query for query in empty if has_data(query)])
        return not empty

    try:
        until(load_and_ask)
    except AssertionError as error:
        error.add_note("No data from:\n" + "\n".join(sorted(empty)))
        raise


@pytest.mark.parametrize("name", ["service-levels", "services", "conversations"])
def test_every_panel_has_data(system, has_data, name):
    text = (CHART / f"dashboards/sabia-{name}.json").read_text()
    for variable, value in VARIABLES.items():
        text = text.replace(variable, value)
    panels = json.loads(text)["panels"]
    assert all(panel["targets"] for panel in panels)
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    # These two are empty while nothing fires and no model is called, so they need only be valid.
    idle = [query for query in queries if re.match(r"ALERTS|sum by \(app, bot, kind\)", query)]
    for query in idle:
        has_data(query)
    require_data(system, has_data, set(queries) - set(idle))


def test_every_series_that_a_rule_reads_exists(system, has_data):
    selectors = [found for rule in rules() for found in re.findall(r"sabia[_:][\w:]+(?:\{.*?\})?", rule["expr"])]
    require_data(system, has_data, [each for each in selectors if not each.startswith(ON_DEMAND)])


def test_causing_a_fault_fires_the_alert_that_names_it(system, has_data):
    def cause(room, text, *alerts):
        firing = [f'ALERTS{{alertstate="firing", {labels}}}' for labels in alerts]
        started = time.monotonic()

        def have_fired():
            system.say(room, text)
            time.sleep(0.2)
            return all(map(has_data, firing))

        assert not any(map(has_data, firing))
        until(have_fired, timeout=300)
        print(f"{alerts} fired after {time.monotonic() - started:.0f} s")

    cause(system.room("flawed"), "fail now", 'alertname="SabiaBotFailing", app="flawed", bot="moody"')
    assert system.value("enforcer", "sabia_unanswered_total", app="flawed", cause="bot_failed") >= 3
    room = system.room()
    with system.frozen("intent"):
        absent = 'alertname="SabiaServiceAbsent", component="intent"'
        cause(room, "@cognia what is cdb?", absent, 'alertname="SabiaUnderstandingDegraded", peer="intent"')
    assert system.value("enforcer", "sabia_unanswered_total", app="cognia", cause="degraded") > 0

    def understands_again():
        before = system.value("enforcer", "sabia_messages_total", outcome="understood")
        system.say(room, "what is cdb?")
        return system.value("enforcer", "sabia_messages_total", outcome="understood") > before

    until(understands_again)


def test_the_alerts_pass_their_promtool_tests(prometheus_installed):
    result = subprocess.run(["promtool", "test", "rules", RULE_TESTS], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_every_alert_is_seen_to_fire_and_has_a_runbook_entry():
    alerts = {rule["alert"] for rule in rules() if "alert" in rule}
    cases = [case for test in yaml.safe_load(RULE_TESTS.read_text())["tests"] for case in test["alert_rule_test"]]
    assert {case["alertname"] for case in cases if case["exp_alerts"]} == alerts
    assert (
        set(re.findall(r"^### (Sabia\w+)$", (ROOT / "docs/operations/operate.md").read_text(), re.MULTILINE)) == alerts
    )


def test_the_dashboards_are_what_their_generator_builds():
    subprocess.run([sys.executable, ROOT / "tools/scripts/generate_dashboards.py", "--check"], check=True)
