"""A namespace of our own on the cluster that kubectl points at, and the release in it."""

from __future__ import annotations

import asyncio
import contextlib
import json
import secrets
import tempfile
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sabia.errors import SabiaError

DEPLOY = Path(__file__).parents[1]
RELEASE = "sabia"
BACKUPS = "backups"
CHART = str(DEPLOY / "helm" / "sabia")
_PATIENCE = "--timeout=10m"
_READ_URL = "import sys, urllib.request; print(urllib.request.urlopen(sys.argv[1]).read().decode())"


async def run(*command: str, given: str = "") -> str:
    pipe = asyncio.subprocess.PIPE
    try:
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
    except FileNotFoundError:
        raise SabiaError(f"{command[0]} is not installed.") from None
    try:
        output, errors = await process.communicate(given.encode())
    except asyncio.CancelledError:
        process.kill()
        raise
    if process.returncode:
        raise SabiaError(f"{' '.join(command)} failed:\n{output.decode()}{errors.decode()}")
    return output.decode()


@dataclass
class Cluster:
    context: str
    """Named in every call, so that a change of context in another terminal cannot redirect the run."""
    namespace: str
    values: Sequence[str]
    """Helm's arguments for every install and upgrade."""

    def kubectl_command(self, *arguments: str) -> list[str]:
        return ["kubectl", "--context", self.context, "--namespace", self.namespace, *arguments]

    async def kubectl(self, *arguments: str, given: str = "") -> str:
        return await run(*self.kubectl_command(*arguments), given=given)

    async def helm(self, verb: str, *arguments: str) -> str:
        where = ("--kube-context", self.context, "--namespace", self.namespace)
        return await run("helm", verb, RELEASE, *arguments, *where, _PATIENCE)

    async def deploy(self, *arguments: str, chart: str = CHART) -> None:
        await self.helm("upgrade", chart, "--install", "--reset-values", "--wait", *self.values, *arguments)

    async def pods(self, component: str = "") -> list[dict[str, Any]]:
        """The pods of services and servers, with those that are draining."""
        which = f"={component}" if component else " notin (test,secret,load,migrate,backup,restore)"
        found = await self.kubectl("get", "pods", "--output=json", f"--selector=app.kubernetes.io/component{which}")
        return json.loads(found)["items"]

    async def settled(self) -> None:
        """Waits until old pods are gone, and every other pod is ready."""
        async with asyncio.timeout(600):
            while not all(_serving(pod) for pod in await self.pods()):  # noqa: ASYNC110
                await asyncio.sleep(2)

    async def read(self, pod: str, url: str) -> str:
        """Fetches from within a pod, as a NetworkPolicy may keep others out."""
        return await self.kubectl("exec", pod, "--", "python", "-c", _READ_URL, url)


def _serving(pod: dict[str, Any]) -> bool:
    containers = pod["status"].get("containerStatuses", [{"ready": False}])
    return "deletionTimestamp" not in pod["metadata"] and all(container["ready"] for container in containers)


@contextlib.asynccontextmanager
async def own_namespace(values: Sequence[str]) -> AsyncIterator[Cluster]:
    """It refuses any pod below the `restricted` level, and is deleted afterwards."""
    context = (await run("kubectl", "config", "current-context")).strip()
    cluster = Cluster(context, f"sabia-e2e-{secrets.token_hex(3)}", values)
    await cluster.kubectl("create", "namespace", cluster.namespace)
    try:
        await cluster.kubectl("label", "namespace", cluster.namespace, "pod-security.kubernetes.io/enforce=restricted")
        yield cluster
    finally:
        await cluster.kubectl("delete", "namespace", cluster.namespace, _PATIENCE)


@contextlib.asynccontextmanager
async def local_volumes(cluster: Cluster) -> AsyncIterator[None]:
    """Backs the servers' claims with temporary folders. The node must be this machine."""
    with tempfile.TemporaryDirectory(prefix="sabia-e2e-", ignore_cleanup_errors=True) as folder:
        claims = [BACKUPS, *(f"data-{RELEASE}-{server}-0" for server in ("redis", "nats", "postgres"))]
        volumes = [_local_volume(cluster.namespace, claim, Path(folder)) for claim in claims]
        manifest = json.dumps({"apiVersion": "v1", "kind": "List", "items": volumes})
        await cluster.kubectl("create", "--filename=-", given=manifest)
        try:
            yield
        finally:
            await cluster.kubectl("delete", "--filename=-", "--wait=false", given=manifest)


def _local_volume(namespace: str, claim: str, parent: Path) -> dict[str, Any]:
    folder = parent / claim
    folder.mkdir()
    # Kubernetes does not hand a hostPath to the pod's group. The private parent keeps other users out.
    folder.chmod(0o777)
    spec = {
        "capacity": {"storage": "100Gi"},
        "accessModes": ["ReadWriteOnce"],
        "hostPath": {"path": str(folder), "type": "Directory"},
        "claimRef": {"namespace": namespace, "name": claim},
    }
    return {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": f"{namespace}-{claim}"}, "spec": spec}
