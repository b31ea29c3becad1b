"""A running system, as a person and as a scraper see it."""

import contextlib
import uuid
from collections.abc import Iterator

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.support import Stack


class System:
    def __init__(self, stack: Stack, http: httpx.Client) -> None:
        self.stack = stack
        self.http = http
        self.token = http.post("/v1/guests", json={"name": "Ana"}).json()["token"]
        http.headers["Authorization"] = f"Bearer {self.token}"

    def room(self, app: str = "cognia") -> str:
        return self.http.post("/v1/rooms", json={"app": app, "language": "en"}).raise_for_status().json()["id"]

    def say(self, room: str, text: str, *, wait: bool = True, **headers: str) -> httpx.Response:
        message = {"id": uuid.uuid4().hex, "text": text}
        return self.http.post(f"/v1/rooms/{room}/messages", json=message, params={"wait": wait}, headers=headers)

    def samples(self, service: str | None = None) -> list:
        pages = [self.http.get(entry["metrics"]).text for entry in self.stack.processes(service) if entry["metrics"]]
        return [each for page in pages for family in text_string_to_metric_families(page) for each in family.samples]

    def value(self, service: str, name: str, **labels: str) -> float:
        """The sum of the series that have these labels."""
        samples = self.samples(service)
        return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())

    @contextlib.contextmanager
    def frozen(self, service: str) -> Iterator[None]:
        process = psutil.Process(self.stack.processes(service)[0]["pid"])
        process.suspend()
        try:
            yield
        finally:
            process.resume()
