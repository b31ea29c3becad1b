"""Which service processes a system has, and the variables of each."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from sabia.apps import App
from sabia.errors import SabiaError
from sabia.local.ports import LOOPBACK
from sabia.local.process import ProcessSpec
from sabia.local.readiness import service_ready

_RESERVED = ("nats", "redis", "hub", "enforcer", "archiver", "parser", "intent")
_PER_PROCESS = ("SABIA_PORT", "SABIA_BOT", "SABIA_JWT_SECRET")
# Replicas are the unit of parallelism; idle thread pools in each would only fight over the cores.
_DEFAULTS = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def bot_services(apps: Iterable[App]) -> list[tuple[str, str]]:
    """Each service and handle that needs a process. Apps that share a bot share its process."""
    found: dict[tuple[str, str], None] = {}
    for app in apps:
        for handle, bot in app.bots.items():
            service = bot.service or handle
            if bot.run and service in _RESERVED:
                raise SabiaError(f"In the app {app.name}, {handle} needs another `service`: {service!r} is taken.")
            if bot.run:
                found[service, handle] = None
    return list(found)


def plan_services(
    apps: Iterable[App],
    *,
    replicas: int,
    hub_port: int,
    env: Mapping[str, str],
    hub_env: Mapping[str, str],
    pick_port: Callable[[], int],
) -> list[ProcessSpec]:
    """Every process gets `env`, and hubs `hub_env` too."""
    grpc_ports = {service: [pick_port() for _ in range(replicas)] for service in ("parser", "intent")}
    shared = _DEFAULTS | {name: value for name, value in env.items() if name not in _PER_PROCESS}
    shared["SABIA_HOST"] = LOOPBACK
    for service, ports in grpc_ports.items():
        shared[f"SABIA_{service.upper()}_ADDRESS"] = "ipv4:" + ",".join(f"{LOOPBACK}:{port}" for port in ports)

    def process(service: str, replica: int, own: Mapping[str, str]) -> ProcessSpec:
        return _spec(service, replica + 1, {**shared, **own}, pick_port())

    bots = bot_services(apps)
    planned: list[ProcessSpec] = []
    for replica in range(replicas):
        planned += [process(name, replica, {"SABIA_PORT": str(ports[replica])}) for name, ports in grpc_ports.items()]
        planned.append(process("hub", replica, {**hub_env, "SABIA_PORT": str(hub_port)}))
        planned.append(process("enforcer", replica, {}))
        if env.get("SABIA_DATABASE_URL"):
            planned.append(process("archiver", replica, {}))
        planned += [process(service, replica, {"SABIA_BOT": handle}) for service, handle in bots]
    return planned


def beside(enforcer: ProcessSpec, service: str, bot: str | None, metrics_port: int) -> ProcessSpec:
    """One more process for a running system, with the variables that all its services share."""
    return _spec(
        service, enforcer.replica, {**(enforcer.env or {}), **({"SABIA_BOT": bot} if bot else {})}, metrics_port
    )


def _spec(service: str, replica: int, env: Mapping[str, str], metrics_port: int) -> ProcessSpec:
    return ProcessSpec(
        service,
        # With -P, a file in the working directory cannot stand in for a module.
        command=[sys.executable, "-P", "-m", "sabia", "serve", service],
        ready=partial(service_ready, metrics_port),
        env={**env, "SABIA_METRICS_PORT": str(metrics_port)},
        bot=env.get("SABIA_BOT"),
        replica=replica,
        metrics=f"http://{LOOPBACK}:{metrics_port}/metrics",
    )
