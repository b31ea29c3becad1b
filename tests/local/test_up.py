"""`sabia up` as a user runs it, with every real service."""

import signal
import subprocess
from collections import Counter

import httpx
import psutil
import pytest

from sabia.local.ports import Ports
from sabia.local.servers import local_nats, local_redis
from sabia.local.supervisor import Supervisor
from tests.support import Stack, until
from tests.support.stack import SABIA, clean_env

SERVICES = {"hub": 1, "enforcer": 1, "parser": 1, "intent": 1, "mediator": 1, "experts": 2}


def refusal(*options):
    result = subprocess.run([*SABIA, "up", *options], env=clean_env(), capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def alive(processes):
    def runs(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(runs, processes))


class Room:
    def __init__(self, url):
        token = httpx.post(f"{url}/v1/guests", json={"name": "Ana"}).json()["token"]
        self._headers = {"Authorization": f"Bearer {token}"}
        room = httpx.post(f"{url}/v1/rooms", json={"app": "cognia", "language": "en"}, headers=self._headers)
        self._url = f"{url}/v1/rooms/{room.json()['id']}"

    def answerers(self, id, text):
        body = {"id": id, "text": text}
        answer = httpx.post(f"{self._url}/messages?wait=true", json=body, headers=self._headers, timeout=60)
        return {reply["sender"] for reply in answer.raise_for_status().json()["replies"]}

    def events(self):
        return httpx.get(f"{self._url}/events", headers=self._headers).raise_for_status().json()["events"]


def test_every_service_is_a_process_of_its_own_with_metrics(stack):
    assert Counter(entry["service"] for entry in stack.processes()) >= Counter(SERVICES | {"nats": 1, "redis": 1})
    assert {entry["bot"] for entry in stack.processes("experts")} == {
        "cdbguru",
        "poupancaguru",
        "lciguru",
        "prefixadoguru",
        "tesouroguru",
    }
    for entry in stack.processes():
        assert psutil.Process(entry["pid"]).ppid() == stack.process.pid
        if entry["service"] in SERVICES:
            assert "# TYPE" in httpx.get(entry["metrics"]).text


def test_a_port_in_use_gets_a_plain_message(stack, tmp_path):
    assert f"Port {stack.port} is in use" in refusal(f"--port={stack.port}", f"--data={tmp_path}")


def test_a_data_folder_in_use_gets_a_plain_message_and_is_left_alone(stack):
    before = stack.processes()
    assert "is in use by another `sabia up`" in refusal("--port=0", f"--data={stack.data}")
    assert stack.processes() == before


def test_a_faulty_app_is_refused_before_anything_starts(tmp_path):
    (tmp_path / "app.yaml").write_text("name: gold\nbotz: {}\n")
    assert "app.yaml:2: botz: unknown key" in refusal("--port=0", f"--data={tmp_path / 'data'}", f"--app={tmp_path}")
    assert not (tmp_path / "data").exists()


@pytest.mark.timeout(400)
def test_rooms_and_tokens_outlive_a_crash_of_any_part(tmp_path):
    simulation, everyone = "I would like to invest R$ 700 for 2 years", {"cognia", "cdbguru", "poupancaguru"}
    with Stack(tmp_path, built_in=["cognia"]) as stack:
        room = Room(stack.url)
        assert room.answerers("1", simulation) == everyone

        dead = stack.kill("parser")
        [revived] = until(lambda: stack.processes("parser"))
        assert revived["metrics"] == dead["metrics"]
        until(stack.ready)

        history = room.events()
        children = psutil.Process(stack.process.pid).children(recursive=True)
        stack.stop(signal.SIGKILL)
        until(lambda: not alive(children))

        stack.start()
        assert room.events() == history
        assert room.answerers("2", simulation) == everyone

        children = psutil.Process(stack.process.pid).children(recursive=True)
        assert stack.stop(signal.SIGINT) == 0
        assert (alive(children), stack.processes()) == ([], [])


@pytest.mark.timeout(400)
def test_replicas_share_the_port_and_use_the_servers_that_are_named(tmp_path):
    with Ports() as ports, Supervisor(tmp_path) as servers:
        nats, redis = local_nats(tmp_path, ports.pick()), local_redis(tmp_path, ports.pick())
        servers.start([nats.process, redis.process], timeout=60)
        env = {"SABIA_NATS_URL": nats.url, "SABIA_REDIS_URL": redis.url}
        with Stack(tmp_path / "data", replicas=2, built_in=["cognia"], env=env) as stack:
            counts = Counter(entry["service"] for entry in stack.processes())
            assert counts >= Counter(SERVICES) + Counter(SERVICES)
            assert counts["nats"] == counts["redis"] == 0
            for hub in stack.processes("hub"):
                sockets = psutil.Process(hub["pid"]).net_connections()
                assert stack.port in [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN]
            assert Room(stack.url).answerers("1", "hello") == {"cognia"}
            assert stack.stop(signal.SIGTERM) == 0
        assert nats.process.ready()
        assert redis.process.ready()
