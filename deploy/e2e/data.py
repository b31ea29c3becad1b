"""The steps that stored rooms must outlive: an upgrade from the first release, a database, and a restore."""

from __future__ import annotations

import asyncio
import json
import tempfile
from collections.abc import Sequence

from deploy.e2e.cluster import BACKUPS, DEPLOY, RELEASE, Cluster, run
from deploy.e2e.gateway import Gateway
from deploy.e2e.steps import require
from deploy.e2e.talk import Talk

RELEASED = "489bb50"
_NO_VOLUMES = [f"--set={server}.persistence.enabled=false" for server in ("redis", "nats", "postgres")]
_CLAIM = {
    "apiVersion": "v1",
    "kind": "PersistentVolumeClaim",
    "metadata": {"name": BACKUPS},
    "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}


class DataSteps:
    def __init__(
        self, cluster: Cluster, gateway: Gateway, talk: Talk, released: Sequence[str], database: Sequence[str]
    ) -> None:
        """`released` and `database` are Helm's arguments for the first release's image, and for PostgreSQL's."""
        self._cluster = cluster
        self._gateway = gateway
        self._talk = talk
        self._released = released
        self._database = database

    async def install_first_release(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            archive = f"{folder}/chart.tar"
            await run("git", "-C", str(DEPLOY.parent), "archive", f"--output={archive}", RELEASED, "deploy/helm/sabia")
            await run("tar", "-xf", archive, "-C", folder)
            await self._cluster.deploy(*self._released, chart=f"{folder}/deploy/helm/sabia")
        return f"{len(await self._cluster.pods())} pods are ready"

    async def upgrade_from_it(self) -> str:
        await self._cluster.deploy()
        await self._cluster.settled()
        require(not await self._cluster.pods("archiver"), "The same values should have stayed on Redis alone.")
        return f"{len(await self._cluster.pods())} pods are ready, on Redis alone"

    async def choose_a_database(self) -> str:
        await self._cluster.kubectl("create", "--filename=-", given=json.dumps(_CLAIM))
        chosen = f"--set=postgres.enabled=true,backup.enabled=true,backup.existingClaim={BACKUPS}"
        self._cluster.values = [*self._cluster.values, *self._database, chosen]
        await self._cluster.deploy()
        await self._cluster.settled()
        async with asyncio.timeout(180):
            while not (count := await self._archived_rooms()):  # noqa: ASYNC110
                await asyncio.sleep(3)
        return f"PostgreSQL has {count} rooms"

    async def restore(self) -> str:
        before = await self._talk.logs()
        await self._run_job("backup")
        await self._cluster.helm("uninstall", "--wait", "--cascade=foreground")
        await self._cluster.deploy(*_NO_VOLUMES)
        gone = await self._gateway.call("GET", f"/v1/rooms/{next(iter(before))}", self._talk.owner_token)
        require(gone.status_code == 404, f"The new stores should be empty, but a room gave {gone.status_code}.")
        await self._run_job("restore")
        require(await self._talk.logs() == before, "The restored logs differ.")
        return f"a new install with empty stores has all {sum(map(len, before.values()))} events again"

    async def _run_job(self, name: str) -> None:
        await self._cluster.kubectl("create", "job", name, f"--from=cronjob/{RELEASE}-{name}")
        await self._cluster.kubectl("wait", f"job/{name}", "--for=condition=Complete", "--timeout=5m")

    async def _archived_rooms(self) -> int:
        query = ("psql", "--username=sabia", "--tuples-only", "--command=SELECT count(*) FROM sabia_rooms")
        return int(await self._cluster.kubectl("exec", f"{RELEASE}-postgres-0", "--", *query))
