"""`sabia up`, run as a user runs it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import httpx
import jwt
import psutil

from sabia.apps import load_apps
from sabia.local.secrets import load_secrets
from tests.support.waiting import until

SABIA = [sys.executable, "-m", "sabia"]
# These say where programs and models are. Any other setting in a developer's shell would change what is tested.
_KEPT = ("SABIA_CACHE", "SABIA_NATS_SERVER", "SABIA_REDIS_SERVER")


def clean_env() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("SABIA_") or name in _KEPT}


class Stack:
    """`with Stack(tmp_path) as stack:`, or `start` and `stop`. Started again, it has the same port and data.

    It starts far sooner if `built_in` names the only built-in apps that a test needs.
    """

    def __init__(
        self,
        data: Path,
        *,
        replicas: int = 1,
        apps: Sequence[Path] = (),
        built_in: Collection[str] | None = None,
        env: Mapping[str, str] | None = None,
        port: int = 0,
        reload: bool = False,
    ) -> None:
        self.data = data
        self.port = port
        self.url = ""
        self._options = [f"--data={data}", f"--replicas={replicas}", *(f"--app={app}" for app in apps)]
        self._options += ["--reload"] * reload
        self._env = clean_env() | dict(env or {})
        if built_in is not None:
            self._env["SABIA_SKIP_APPS"] = ",".join(load_apps().keys() - built_in)
        self._output = data / "up.log"

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Self:
        self.data.mkdir(parents=True, exist_ok=True)
        with self._output.open("wb") as output:
            command = [*SABIA, "up", f"--port={self.port}", *self._options]
            self.process = subprocess.Popen(command, env=self._env, stdout=output, stderr=output)
        try:
            ready = until(self._ready_line, timeout=600)
        except BaseException:
            self.stop()
            raise
        self.url, self.port = ready[1], int(ready[2])
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()

    def output(self) -> str:
        return self._output.read_text()

    def logs(self) -> str:
        """The logs of every process."""
        return "".join(path.read_text(errors="replace") for path in sorted(self.data.glob("logs/*.log")))

    def processes(self, service: str | None = None) -> list[dict[str, Any]]:
        listed = json.loads((self.data / "processes.json").read_text())
        return [entry for entry in listed if service in (None, entry["service"])]

    def setting(self, name: str) -> str:
        """A variable that the hubs were given, such as SABIA_REDIS_URL."""
        return psutil.Process(self.processes("hub")[0]["pid"]).environ()[name]

    def kill(self, service: str, replica: int = 0) -> dict[str, Any]:
        """Kills one process, and returns its entry."""
        entry = self.processes(service)[replica]
        os.kill(entry["pid"], signal.SIGKILL)
        until(lambda: entry not in self.processes())
        return entry

    def ready(self) -> bool:
        """Whether every listed service passes its readiness probe."""
        probes = [entry["metrics"].replace("/metrics", "/readyz") for entry in self.processes() if entry["metrics"]]
        try:
            with httpx.Client(trust_env=False) as client:
                return all(client.get(probe).is_success for probe in probes)
        except httpx.TransportError:
            return False

    def operator_token(self) -> str:
        claims = {"sub": "operator", "name": "Operator", "scope": "operator", "exp": int(time.time()) + 3600}
        secret = self._env.get("SABIA_JWT_SECRET") or load_secrets(self.data)["jwt_secret"]
        return jwt.encode(claims, secret, algorithm="HS256")

    def _ready_line(self) -> re.Match[str] | None:
        assert self.process.poll() is None, f"sabia up ended with status {self.process.returncode}:\n{self.output()}"
        return re.search(r"^ready (http://127\.0\.0\.1:(\d+))\n", self.output(), re.MULTILINE)
