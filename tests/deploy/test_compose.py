import json
import subprocess

from tests.deploy.chart import ROOT, builtin_bots


def read(compose, **env):
    command = [compose, "--env-file=/dev/null", "config", "--format=json"]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def test_the_file_is_valid_and_runs_every_service(compose):
    done = read(compose, SABIA_JWT_SECRET="s" * 32)
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"].values()
    served = {each["command"][-1] for each in services if "build" in each}
    assert served == {"hub", "enforcer", "parser", "intent"} | {service for service, _ in builtin_bots()}
    assert [port["host_ip"] for each in services for port in each.get("ports", [])] == ["127.0.0.1"]


def test_there_is_no_default_secret(compose):
    done = read(compose)
    assert done.returncode != 0
    assert "SABIA_JWT_SECRET" in done.stderr
