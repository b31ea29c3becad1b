"""The steps that stored rooms must outlive: an upgrade from the first release, a database, and a restore."""

from __future__ import annotations

import asyncio
import json
import secrets
import tempfile
from collections.abc import Sequence

from deploy.e2e.cluster import BACKUPS, CHART, DEPLOY, RELEASE, Cluster, run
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
        await self._cluster.helm("upgrade", CHART, "--reuse-values", "--dry-run=server")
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
        return f"PostgreSQL has {await self._archived_rooms(RELEASE)} rooms"

    async def restore(self) -> str:
        await self._run_job("backup")
        return await self._install_anew_and_restore()

    async def restore_to_an_external_database(self) -> str:
        """The server is the chart's own, started outside the release."""
        password = secrets.token_hex(16)
        url = f"postgresql://sabia:{password}@outside-sabia-postgres/sabia"
        keys = (f"--from-literal=postgres-password={password}", f"--from-literal=postgres-url={url}")
        await self._cluster.kubectl("create", "secret", "generic", "outside", *keys)
        values = (*_NO_VOLUMES, "--set=postgres.existingSecret=outside")
        only = ("--show-only=templates/postgres.yaml", f"--namespace={self._cluster.namespace}")
        server = await run("helm", "template", "outside", CHART, *only, *self._cluster.values, *values)
        await self._cluster.kubectl("create", "--filename=-", given=server)
        outcome = await self._install_anew_and_restore(*values, "--set=postgres.enabled=false")
        return f"{outcome}, and its database has {await self._archived_rooms('outside-sabia')} rooms"

    async def stream_an_export(self) -> str:
        in_hub = ("exec", "--stdin", f"deployment/{RELEASE}-hub", "--", "sabia")
        export = await self._cluster.kubectl(*in_hub, "export", "-")
        counts = await self._cluster.kubectl(*in_hub, "import", "-", given=export)
        require("rooms already there" in counts, f"The import of a pod's own export said: {counts}")
        return f"a pod writes {len(export.splitlines())} lines, and reads them back"

    async def _install_anew_and_restore(self, *values: str) -> str:
        before = await self._talk.logs()
        await self._cluster.helm("uninstall", "--wait", "--cascade=foreground")
        await self._cluster.deploy(*_NO_VOLUMES, *values)
        gone = await self._gateway.call("GET", f"/v1/rooms/{next(iter(before))}", self._talk.owner_token)
        require(gone.status_code == 404, f"The new stores should be empty, but a room gave {gone.status_code}.")
        await self._run_job("restore")
        require(await self._talk.logs() == before, "The restored logs differ.")
        return f"a new install with empty stores has all {sum(map(len, before.values()))} events again"

    async def _run_job(self, name: str) -> None:
        await self._cluster.kubectl("create", "job", name, f"--from=cronjob/{RELEASE}-{name}")
        await self._cluster.kubectl("wait", f"job/{name}", "--for=condition=Complete", "--timeout=5m")
        await self._cluster.kubectl("delete", f"job/{name}")

    async def _archived_rooms(self, owner: str) -> int:
        """Waits until there is one."""
        query = ("psql", "--username=sabia", "--tuples-only", "--command=SELECT count(*) FROM sabia_rooms")
        async with asyncio.timeout(180):
            while True:
                if count := int(await self._cluster.kubectl("exec", f"{owner}-postgres-0", "--", *query)):
                    return count
                await asyncio.sleep(3)
