"""What each value does, and which are refused."""

import re
import tomllib

import pytest
import yaml

import sabia_enforcer.service  # noqa: F401
import sabia_hub.settings  # noqa: F401
from sabia.apps import load_apps
from sabia.bus import PROPOSALS, grants_queue
from sabia.common.settings import EnvSettings
from tests.deploy.chart import CHART, ROOT, Refused, builtin_bots, container, example, pod_spec, variables

WHOLE = {"postgres": {"enabled": True}, "llm": {"url": "http://model/v1", "model": "small"}}
KEDA = {"autoscaling": {"enabled": True}, "keda": {"enabled": True}}


def test_every_builtin_bot_has_a_deployment_of_its_own(chart):
    deployments = chart.render(WHOLE).all("Deployment")
    run = {(container(each)["command"][-1], variables(each).get("SABIA_BOT")) for each in deployments}
    platform = {(name, name) for name in ("hub", "enforcer", "archiver", "parser", "intent")}
    found = {(service, bot or service) for service, bot in run}
    assert found == platform | builtin_bots(), "Each built-in bot needs an entry under `services` in values.yaml."


def test_the_chart_has_the_projects_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == version


def test_the_chart_sets_only_variables_that_are_read(chart):
    read = {f"SABIA_{field.upper()}" for group in EnvSettings.__subclasses__() for field in group.model_fields}
    workloads = chart.render(example("production")).workloads()
    assert {name for each in workloads for name in variables(each) if name.startswith("SABIA_")} <= read


def test_guests_are_off_and_no_secret_is_rendered(default):
    assert variables(default.one("Deployment", "hub"))["SABIA_GUESTS"] == "false"
    assert not default.all("Secret")
    assert set(default.secrets_used()) == {"sabia"}
    assert default.one("Role", "secret")["rules"] == [
        {"apiGroups": [""], "resources": ["secrets"], "verbs": ["create"]}
    ]


@pytest.mark.parametrize("generated", [None, "auth", "grpc", "redis", "nats"])
def test_the_secret_job_runs_only_when_a_secret_is_missing(chart, generated):
    supplied = {part: {"existingSecret": "mine"} for part in ("auth", "grpc", "redis", "nats") if part != generated}
    release = chart.render(supplied)
    assert set(release.secrets_used()) == ({"mine", "sabia"} if generated else {"mine"})
    assert bool(release.all("Job")) == bool(generated)


def test_external_servers_replace_the_bundled_ones(chart):
    url = "tls://n1:4222,tls://n2:4222?ssl_ca_certs=/etc/sabia/tls/nats/ca.crt"
    nats = {"enabled": False, "url": url, "tlsSecret": "nats-ca"}
    release = chart.render({"nats": nats, "redis": {"enabled": False, "existingSecret": "mine"}})
    enforcer = release.one("Deployment", "enforcer")
    assert not release.all("StatefulSet")
    assert variables(enforcer)["SABIA_NATS_URL"] == url
    assert variables(enforcer)["SABIA_REDIS_URL"] == {"secretKeyRef": {"name": "mine", "key": "redis-url"}}
    assert "/etc/sabia/tls/nats" in [mount["mountPath"] for mount in container(enforcer)["volumeMounts"]]


def test_only_grpc_servers_get_the_private_key(chart):
    for deployment in chart.render({"grpc": {"tlsSecret": "grpc"}}).all("Deployment"):
        (secret,) = [volume["secret"] for volume in pod_spec(deployment)["volumes"] if "secret" in volume]
        serves = deployment["metadata"]["name"] in ("sabia-parser", "sabia-intent")
        assert ("items" not in secret) == ("SABIA_GRPC_TLS_KEY" in variables(deployment)) == serves


def test_an_entry_overrides_the_defaults_for_itself_alone(chart):
    defaults = {"replicas": 2, "nodeSelector": {"pool": "chat"}, "autoscaling": {"enabled": True}}
    own = {"replicas": 0, "autoscaling": {"enabled": False}, "nodeSelector": {"pool": "big"}, "image": {"tag": "2"}}
    digest = "sha256:" + "a" * 64
    services = {"parser": own, "cdbguru": {"enabled": False}}
    release = chart.render({"defaults": defaults, "services": services, "image": {"digest": digest}})
    parser, intent = release.one("Deployment", "parser"), release.one("Deployment", "intent")
    assert parser["spec"]["replicas"] == 0
    assert "replicas" not in intent["spec"]
    assert release.one("HorizontalPodAutoscaler", "intent")["spec"]["scaleTargetRef"]["name"] == "sabia-intent"
    assert [pod_spec(each)["nodeSelector"]["pool"] for each in (parser, intent)] == ["big", "chat"]
    assert [container(each)["image"] for each in (parser, intent)] == ["sabia:2", f"sabia@{digest}"]
    assert "sabia-cdbguru" not in [each["metadata"]["name"] for each in release.objects]


def test_variables_arrive_as_written(chart):
    reference = {"secretKeyRef": {"name": "llm", "key": "key"}}
    env = {"BIG": 10_000_000, "HALF": 0.5, "NO": False, "TEXT": 'á: "b"\n{{ c }}', "KEY": reference, "SABIA_HOST": "::"}
    hub = chart.render({"defaults": {"env": env}}).one("Deployment", "hub")
    assert variables(hub).items() >= (env | {"BIG": "10000000", "HALF": "0.5", "NO": "false"}).items()
    assert len(container(hub)["env"]) == len(variables(hub))


def test_the_hub_believes_only_the_proxies_that_are_named(chart, default):
    hub = chart.render({"trustedProxies": ["10.42.0.0/16", "fd00::/8"]}).one("Deployment", "hub")
    assert variables(hub)["FORWARDED_ALLOW_IPS"] == "10.42.0.0/16,fd00::/8"
    assert "FORWARDED_ALLOW_IPS" not in variables(default.one("Deployment", "hub"))


def test_a_bot_whose_app_the_chart_cannot_read_is_named_by_its_entry(chart):
    release = chart.render({"apps": {"b": {"path": "/srv/b"}}, "services": {"mine": {"bot": "mine"}}})
    assert container(release.one("Deployment", "mine"))["command"] == ["sabia", "serve", "mine"]


def test_the_test_signs_tokens_as_the_hub_expects(chart):
    release = chart.render({"services": {"hub": {"env": {"SABIA_JWT_ISSUER": "https://id.example"}}}})
    assert variables(release.one("Pod", "test"))["SABIA_JWT_ISSUER"] == "https://id.example"


def test_keda_watches_the_queues_that_each_service_pulls(chart):
    release = chart.render(WHOLE | {"defaults": KEDA})
    watched = [trigger["metadata"] for each in release.all("ScaledObject") for trigger in each["spec"]["triggers"]]
    grants = [
        grants_queue(app.name, handle) for app in load_apps().values() for handle, bot in app.bots.items() if bot.run
    ]
    assert {each["stream"] for each in watched if "stream" in each} == {queue.stream for queue in (PROPOSALS, *grants)}
    by_cpu_alone = {each["metadata"]["name"] for each in release.all("HorizontalPodAutoscaler")}
    assert by_cpu_alone == {"sabia-hub", "sabia-archiver", "sabia-parser", "sabia-intent"}


def test_inline_apps_are_mounted_as_written_and_load(chart, tmp_path):
    values = example("team-app")
    release = chart.render(values)
    tipper = release.one("Deployment", "tipper")
    volumes = {volume["name"]: volume for volume in pod_spec(tipper)["volumes"]}
    for mount in container(tipper)["volumeMounts"]:
        if source := volumes[mount["name"]].get("configMap"):
            data = release.one("ConfigMap", source["name"].removeprefix("sabia-"))["data"]
            for item in source["items"]:
                file = tmp_path / mount["mountPath"].lstrip("/") / item["path"]
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(data[item["key"]])
    apps = load_apps(tmp_path / folder.lstrip("/") for folder in variables(tipper)["SABIA_APPS"].split(":"))
    for path, text in values["apps"]["tips"]["files"].items():
        assert (apps["tips"].folders[-1] / path).read_text() == text


def test_apps_come_from_a_config_map_or_the_image(chart):
    apps = {"a": {"existingConfigMap": "mine", "paths": ["app.yaml", "en/phrases.yaml"]}, "b": {"path": "/srv/b"}}
    hub = chart.render({"apps": apps}).one("Deployment", "hub")
    (source,) = [volume["configMap"] for volume in pod_spec(hub)["volumes"] if "configMap" in volume]
    assert variables(hub)["SABIA_APPS"] == "/etc/sabia/apps/a:/srv/b"
    assert source["name"] == "mine"
    assert {"key": "en__phrases.yaml", "path": "en/phrases.yaml"} in source["items"]


def test_changed_norms_replace_services_and_spare_the_servers(chart):
    values = example("team-app")
    before = chart.render(values)
    values["apps"]["cognia"]["files"]["norms.yaml"] += "max_bot_chain: 5\n"
    after = chart.render(values)
    assert after.one("Deployment", "enforcer")["spec"] != before.one("Deployment", "enforcer")["spec"]
    assert after.all("StatefulSet") == before.all("StatefulSet")


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"ingres": {}}, "ingres"),
        ({"services": {"hub": {"replica": 2}}}, "replica"),
        ({"services": {"hub": {"replicas": "two"}}}, "replicas"),
        ({"services": {"hub": {"resources": {"request": {}}}}}, "request"),
        ({"services": {"hub": {"resources": {"limits": {"memory": "1GB"}}}}}, "memory"),
        ({"services": {"My_Bot": {}}}, "My_Bot"),
        ({"services": {"redis": {}}}, "redis"),
        ({"services": {"enforcr": {"replicas": 2}}}, "services.enforcr"),
        ({"services": {"artur": {"enabled": False}}}, "services.artur"),
        (example("team-app") | {"services": {"tiper": {}}}, "services.tiper"),
        ({"trustedProxies": ["ingress-nginx"]}, "trustedProxies"),
        ({"defaults": {"autoscaling": {"enable": True}}}, "enable"),
        ({"defaults": {"env": {"KEY": {"secretRef": {}}}}}, "secretRef"),
        ({"auth": {"existingsecret": "mine"}}, "existingsecret"),
        ({"redis": {"persistence": {"storageclass": "fast"}}}, "storageclass"),
        ({"monitoring": {"rules": {"label": {}}}}, "label"),
        ({"apps": {"a": {"files": {"norms.yaml": ""}}}}, "app.yaml"),
        ({"apps": {"a": {"files": {"app.yaml": "", "../b": ""}}}}, "../b"),
        ({"apps": {"a": {"path": "/a", "existingConfigMap": "a"}}}, "/apps/a"),
        ({"redis": {"enabled": False}}, "set redis.url or redis.existingSecret"),
        ({"nats": {"url": "nats://elsewhere"}}, "nats.enabled=false"),
        ({"httpRoute": {"enabled": True}}, "httpRoute.parentRefs"),
        ({"backup": {"enabled": True}}, "backup.existingClaim"),
        ({"llm": {"url": "http://model/v1"}}, "llm.model"),
        ({"postgres": {"enabled": True, "url": "postgresql://db/a"}}, "postgres.enabled=false"),
        ({"ingress": {"enabled": True}}, "ingress.host"),
        ({"defaults": {"autoscaling": {"enabled": True, "minReplicas": 9}}}, "above maxReplicas"),
        ({"services": {"enforcer": {"keda": {"enabled": True}}}}, "needs autoscaling.enabled"),
        ({"defaults": KEDA, "nats": {"enabled": False, "url": "nats://elsewhere"}}, "nats.monitoring.endpoint"),
    ],
)
def test_a_fault_is_refused_by_name(chart, values, named):
    with pytest.raises(Refused, match=re.escape(named)):
        chart.render(values)


def test_a_skipped_apps_bots_are_left_out(chart):
    release = chart.render({"skipApps": ["cognia"]})
    running = {variables(each).get("SABIA_BOT") for each in release.all("Deployment")}
    assert running == {None, "assistant", "arthur", "travel"}


def test_the_manuals_values_give_a_webhooks_secret_to_the_enforcers_alone(chart):
    values = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/web/webhooks.md").read_text(), re.DOTALL)[-1]
    release = chart.render(yaml.safe_load(values))
    [holder] = [each for each in release.workloads() if "SHOP_WEBHOOK_SECRET" in variables(each)]
    assert holder == release.one("Deployment", "enforcer")
    assert variables(holder)["SHOP_WEBHOOK_SECRET"] == {"secretKeyRef": {"name": "shop", "key": "webhook-secret"}}
    assert {kind for each in release.all("NetworkPolicy") for kind in each["spec"]["policyTypes"]} == {"Ingress"}
