"""Installs the chart in a namespace of its own, changes it under load, and checks that nothing was lost."""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import sys
import time
from collections.abc import Awaitable, Callable

from deploy.e2e.cluster import Cluster, local_volumes, own_namespace
from deploy.e2e.data import DataSteps
from deploy.e2e.gateway import Gateway
from deploy.e2e.steps import Steps, require
from deploy.e2e.talk import Talk
from sabia.errors import SabiaError
from sabia.local.ports import Ports


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make e2e-k8s ARGS=", description=__doc__)
    parser.add_argument("--image", required=True, metavar="NAME:TAG", help="built from the Dockerfile")
    parser.add_argument("--released-image", required=True, metavar="NAME:TAG", help="built from the commit 489bb50")
    parser.add_argument("--postgres-image", metavar="NAME:TAG", help="in place of the chart's")
    parser.add_argument("--quick", action="store_true", help="only the upgrade, the database and the restore")
    parser.add_argument("--servers-image", metavar="NAME:TAG", help="one with nats-server, redis-server and redis-cli")
    parser.add_argument("--local-volumes", action="store_true", help="for a node on this machine with no provisioner")
    parser.add_argument("--values", action="append", default=[], metavar="FILE", help="more values for the chart")
    parser.add_argument("--rooms", type=int, default=8, help="rooms that talk throughout (default: 8)")
    options = parser.parse_args()
    if options.rooms < 1:
        parser.error("--rooms must be at least 1")
    return options


def image_values(key: str, image: str | None) -> list[str]:
    if not image:
        return []
    repository, _, tag = image.rpartition(":")
    require(repository and "/" not in tag, f"{image} needs a tag, as in {image}:1.")
    return [f"--set-string={key}.repository={repository},{key}.tag={tag}"]


def chart_values(options: argparse.Namespace) -> list[str]:
    images = {"image": options.image, "redis.image": options.servers_image, "nats.image": options.servers_image}
    files = [f"--values={file}" for file in options.values]
    return files + [value for key, image in images.items() for value in image_values(key, image)]


async def take(step: Callable[[], Awaitable[str]], talk: Talk | None = None) -> None:
    print(f"{step.__name__.replace('_', ' ')}: ", end="", flush=True)
    started = time.monotonic()
    outcome = await step()
    if talk:
        seconds = [sent.closed_at - sent.sent_at for sent in await talk.turns_since_last_asked()]
        outcome += f"; {len(seconds)} turns, the slowest {max(seconds):.1f} s"
    print(f"{outcome} ({time.monotonic() - started:.0f} s)", flush=True)


async def prove(cluster: Cluster, gateway: Gateway, options: argparse.Namespace) -> None:
    steps = Steps(cluster, gateway)
    talk = Talk(gateway, steps.tokens)
    images = image_values("image", options.released_image), image_values("postgres.image", options.postgres_image)
    data = DataSteps(cluster, gateway, talk, *images)
    more = (
        steps.helm_test,
        steps.upgrade_unchanged,
        steps.scale_parser,
        steps.upgrade,
        steps.roll_back,
        steps.delete_redis,
    )
    await take(data.install_first_release)
    async with asyncio.TaskGroup() as tasks, gateway.http:
        forwarding = tasks.create_task(gateway.forward_forever())
        await take(steps.sign_in)
        await talk.start(options.rooms, tasks)
        for step in (data.upgrade_from_it, data.choose_a_database, *(() if options.quick else more)):
            await take(step, talk)
        violations = await talk.finish()
        require(not violations, "\n".join(f"{kind}: {detail}" for kind, detail in violations))
        print(f"Of {talk.acknowledged()} acknowledged messages, none was lost, doubled, reordered or wrongly answered.")
        await take(steps.inspect)
        await take(data.stream_an_export)
        await take(data.restore)
        if not options.quick:
            await take(data.restore_to_an_external_database)
        forwarding.cancel()


async def main(options: argparse.Namespace) -> None:
    async with own_namespace(chart_values(options)) as cluster:
        print(f"Context {cluster.context}, namespace {cluster.namespace}", flush=True)
        if not options.local_volumes:
            classes = await cluster.kubectl("get", "storageclasses", "--output=name")
            require(classes, "The cluster has no StorageClass. If its node is this machine, pass --local-volumes.")
        async with local_volumes(cluster) if options.local_volumes else contextlib.nullcontext():
            try:
                with Ports() as ports:
                    await prove(cluster, Gateway(cluster, ports.pick()), options)
            except Exception:
                print("\n" + await cluster.kubectl("get", "pods"))
                # Every pod fails its probes while it starts or drains, which would bury the other warnings.
                print(await cluster.kubectl("get", "events", "--field-selector=type=Warning,reason!=Unhealthy"))
                raise


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(main(read_options()))
    except* SabiaError as failures:
        print(*failures.exceptions, sep="\n", file=sys.stderr)
        status = 1
    sys.exit(status)
