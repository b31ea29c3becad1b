import json
import subprocess

from tests.deploy.chart import ROOT, builtin_bots


def read(compose, *options, **env):
    command = [compose, *options, "--env-file=/dev/null", "config", "--format=json"]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def test_the_file_is_valid_and_runs_every_service(compose):
    done = read(compose, SABIA_JWT_SECRET="s" * 32)
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"].values()
    served = {each["command"][-1] for each in services if "serve" in (each["command"] or ())}
    assert served == {"hub", "enforcer", "archiver", "parser", "intent"} | {service for service, _ in builtin_bots()}
    assert [port["host_ip"] for each in services for port in each.get("ports", [])] == ["127.0.0.1"]


def test_the_agents_run_only_with_a_model(compose):
    for env, replicas in (({}, 0), ({"SABIA_LLM_URL": "http://model/v1"}, 1)):
        services = json.loads(read(compose, SABIA_JWT_SECRET="s" * 32, **env).stdout)["services"]
        assert services["trio"]["scale"] == replicas
        assert services["hub"]["environment"]["SABIA_LLM_URL"] == env.get("SABIA_LLM_URL")


def test_there_is_no_default_secret(compose):
    done = read(compose)
    assert done.returncode != 0
    assert "SABIA_JWT_SECRET" in done.stderr


def test_only_the_enforcer_gets_the_webhooks_secrets(compose, tmp_path):
    (tmp_path / "webhooks.env").write_text("SHOP_SECRET=hush\n")
    done = read(
        compose, f"--file={ROOT / 'compose.yaml'}", f"--project-directory={tmp_path}", SABIA_JWT_SECRET="s" * 32
    )
    services = json.loads(done.stdout)["services"]
    assert [name for name, each in services.items() if "SHOP_SECRET" in each.get("environment", {})] == ["enforcer"]
