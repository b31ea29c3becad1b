"""Renders the chart with Helm, and finds things in the result."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import yaml

from sabia.apps import load_apps
from sabia.local.plan import bot_services

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm/sabia"


def example(name: str) -> dict:
    return yaml.safe_load((ROOT / f"deploy/examples/{name}.yaml").read_text())


def builtin_bots() -> set[tuple[str, str]]:
    return set(bot_services(load_apps().values()))


def container(workload: dict) -> dict:
    (only,) = pod_spec(workload)["containers"]
    return only


def pod_spec(workload: dict) -> dict:
    if workload["kind"] == "CronJob":
        workload = workload["spec"]["jobTemplate"] | {"kind": "Job"}
    return workload["spec"] if workload["kind"] == "Pod" else workload["spec"]["template"]["spec"]


def variables(workload: dict) -> dict:
    return {each["name"]: each.get("value", each.get("valueFrom")) for each in container(workload).get("env", [])}


class Refused(Exception):
    """Helm would not take the values."""


class Release:
    def __init__(self, text: str) -> None:
        self.text = text
        self.objects = [each for each in yaml.load_all(text, yaml.CSafeLoader) if each]

    def all(self, *kinds: str) -> list[dict]:
        return [each for each in self.objects if each["kind"] in kinds]

    def one(self, kind: str, name: str) -> dict:
        (found,) = [each for each in self.all(kind) if each["metadata"]["name"] == f"sabia-{name}"]
        return found

    def workloads(self) -> list[dict]:
        return self.all("Deployment", "StatefulSet", "Job", "CronJob", "Pod")

    def secrets_used(self) -> Iterator[str]:
        for workload in self.workloads():
            yield from (each["secretKeyRef"]["name"] for each in variables(workload).values() if isinstance(each, dict))


class Chart:
    def __init__(self, helm: Path) -> None:
        self.helm = helm

    def run(self, *arguments: str, values: dict | None = None) -> str:
        command = [self.helm, *arguments, CHART, "--values=-"]
        done = subprocess.run(command, input=json.dumps(values or {}), capture_output=True, text=True)
        if done.returncode:
            raise Refused(done.stdout + done.stderr)
        return done.stdout

    def render(self, values: dict | None = None, release: str = "sabia") -> Release:
        return Release(self.run("template", release, values=values))
