"""What is proven. Each step raises if it fails, and else says what it saw."""

from __future__ import annotations

import asyncio
import json
import re
import time

from deploy.e2e.cluster import DEPLOY, RELEASE, Cluster
from deploy.e2e.gateway import Gateway
from sabia.errors import SabiaError

_TEAM_APP = str(DEPLOY / "examples" / "team-app.yaml")
_METRICS = "http://127.0.0.1:9100/metrics"
_THREE_PARSERS = "--set=services.parser.replicas=3"
_UNTOUCHED = {"redis", "nats", "postgres", "archiver", "assistant", "arthur", "travel", "trio"}
_SPREAD_SECONDS = 60
# One that every service refuses, and one that only the enforcer does.
_FAULTY_APPS = {
    "typo": {"app.yaml": "name: typo\nlangauges: [en]"},
    "unsound": {"app.yaml": "name: unsound\nextends: base", "norms.yaml": "norms: [{id: x}]"},
}


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise SabiaError(otherwise)


class Steps:
    def __init__(self, cluster: Cluster, gateway: Gateway) -> None:
        self._cluster = cluster
        self._gateway = gateway
        self.tokens: dict[str, str] = {}

    async def helm_test(self) -> str:
        intent_log = await self._cluster.kubectl("logs", f"deployment/{RELEASE}-intent")
        require("model_not_cached" not in intent_log, "The intent service trained a model that the image should hold.")
        await self._cluster.helm("test", "--logs")
        return "no model was trained, and d1 passes"

    async def sign_in(self) -> str:
        guest = await self._gateway.call("POST", "/v1/guests", body={"name": "Ana"})
        require(guest.status_code == 403, f"Guests should be off, but one got {guest.status_code}.")
        for user in ("ana", "bruno"):
            printed = await self._cluster.kubectl("exec", f"deployment/{RELEASE}-hub", "--", "sabia", "token", user)
            self.tokens[user] = printed.strip()
        return "guests are refused, and the hub's pod prints tokens"

    async def upgrade_unchanged(self) -> str:
        before = await self._pod_ids()
        await self._cluster.deploy()
        require(await self._pod_ids() == before, "An upgrade with unchanged values replaced pods.")
        return "no pod is replaced"

    async def scale_parser(self) -> str:
        await self._cluster.deploy(_THREE_PARSERS)
        ready_at = time.monotonic()
        before = await self._parser_calls()
        while True:
            await asyncio.sleep(8)
            after = await self._parser_calls()
            calls = [after[pod] - before[pod] for pod in after]
            waited = time.monotonic() - ready_at
            if len(calls) == 3 and min(calls) >= max(sum(calls) / 4, 1):
                return f"the last window's calls were {calls}, {waited:.0f} s after the new pods were ready"
            require(waited < _SPREAD_SECONDS, f"After {waited:.0f} s the parsers' calls were {calls}.")
            before = after

    async def upgrade(self) -> str:
        require(await self._roll_call() == 200, "The roll call was refused before the norm was added.")
        faulty = [f"--set-json=apps.{name}.files={json.dumps(files)}" for name, files in _FAULTY_APPS.items()]
        await self._replacing_services(self._cluster.deploy(_THREE_PARSERS, "--values", _TEAM_APP, *faulty))
        metrics = await self._cluster.read(f"deployment/{RELEASE}-enforcer", _METRICS)
        reported = set(re.findall(r'^sabia_app_faulty{app="(.+)"} 1', metrics, re.MULTILINE))
        require(reported == set(_FAULTY_APPS), f"The apps reported as faulty are {reported}.")
        require(await self._roll_call() == 403, "The changed norms did not roll out.")
        await self._cluster.helm("test", "--logs")
        return "other apps' bots stay, the new norm holds, the team's bot answers, and two faulty apps fail alone"

    async def roll_back(self) -> str:
        await self._replacing_services(self._cluster.helm("rollback", "--wait"))
        require(await self._roll_call() == 200, "The added norm outlived the rollback.")
        return "other apps' bots stay, and the norm is gone"

    async def delete_redis(self) -> str:
        (before,) = await self._cluster.pods("redis")
        await self._cluster.kubectl("delete", "pod", before["metadata"]["name"])
        await self._cluster.kubectl("rollout", "status", f"statefulset/{RELEASE}-redis", "--timeout=5m")
        await self._cluster.settled()
        (after,) = await self._cluster.pods("redis")
        require(after["metadata"]["uid"] != before["metadata"]["uid"], "The Redis pod was not replaced.")
        return "its successor is ready"

    async def inspect(self) -> str:
        for pod in await self._cluster.pods():
            restarts = pod["status"]["containerStatuses"][0]["restartCount"]
            require(not restarts, f"{pod['metadata']['name']} restarted {restarts} times.")
        # Work goes on without JetStream, so nothing else would show that its queues are missing.
        url = f"http://{RELEASE}-nats:8222/jsz?accounts=true&streams=true&consumers=true"
        (account,) = json.loads(await self._cluster.read(f"deployment/{RELEASE}-hub", url))["account_details"]
        queues = {stream["name"] for stream in account["stream_detail"] if stream.get("consumer_detail")}
        require({"sabia~proposals", "sabia~grants~cognia~cognia"} <= queues, f"NATS has only the queues {queues}.")
        return f"no container restarted, and NATS has {len(queues)} queues"

    async def _replacing_services(self, change) -> None:
        before = await self._pod_ids()
        await change
        await self._cluster.settled()
        kept = {name for name, _ in before & await self._pod_ids()}
        others = {name for name, _ in before if name.split("-")[1] in _UNTOUCHED}
        require(kept == others, f"Only the servers and other apps' bots should stay, not {kept}.")

    async def _pod_ids(self) -> set[tuple[str, str]]:
        return {(pod["metadata"]["name"], pod["metadata"]["uid"]) for pod in await self._cluster.pods()}

    async def _parser_calls(self) -> dict[str, int]:
        names = [pod["metadata"]["name"] for pod in await self._cluster.pods("parser")]
        pages = await asyncio.gather(*(self._cluster.read(name, _METRICS) for name in names))
        counts = [re.findall(r"^sabia_parser_batch_size_count (\d+)", page, re.MULTILINE) for page in pages]
        return {name: int(count) for name, (count,) in zip(names, counts, strict=True)}

    async def _roll_call(self) -> int:
        """The status of a message that the team's norm forbids, sent with a token from the first revision."""
        token = self.tokens["ana"]
        room = await self._gateway.insist("POST", "/v1/rooms", token, {"app": "cognia", "language": "en"})
        message = {"id": "roll-call", "text": "@everyone hello"}
        return (await self._gateway.call("POST", f"/v1/rooms/{room['id']}/messages", token, message)).status_code
