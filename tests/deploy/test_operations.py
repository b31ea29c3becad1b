"""The database, apps that change alone, objectives, and what a platform team adds."""

import json
import shutil
import subprocess
from pathlib import Path

import yaml

from tests.deploy.chart import CHART, Release, container, example, pod_spec, variables


def hooks(release):
    jobs = [each for each in release.all("Job") if "migrate" in each["metadata"]["name"]]
    return sorted(each["metadata"]["annotations"]["helm.sh/hook"] for each in jobs)


def app(name, bots="{}", extends="base", code=""):
    return {"files": {"app.yaml": f"{{name: {name}, extends: {extends}, bots: {bots}}}", "bot.py": code}}


def changed(before, after):
    return {each["metadata"]["name"][6:] for each in after.all("Deployment") if each not in before.all("Deployment")}


def test_there_is_no_database_and_no_agent_until_one_is_chosen(default):
    assert not [word for word in ("SABIA_DATABASE_URL", "archiver", "trio", "sabia migrate") if word in default.text]


def test_a_bundled_database_is_migrated_once_it_exists_and_an_external_one_first(chart):
    bundled, external = (chart.render({"postgres": each}) for each in ({"enabled": True}, {"existingSecret": "db"}))
    assert hooks(bundled) == ["post-install,post-upgrade", "pre-upgrade"]
    assert hooks(external) == ["pre-install,pre-upgrade"]
    for release in (bundled, external):
        for workload in release.workloads():
            assert ("SABIA_DATABASE_URL" in variables(workload)) == ("SABIA_REDIS_URL" in variables(workload))


def test_the_models_key_goes_only_to_its_callers(chart):
    release = chart.render(
        {"llm": {"url": "http://m/v1", "model": "m", "existingSecret": "llm"}, "helpline": "188: já"}
    )
    hub, coder = (variables(release.one("Deployment", name)) for name in ("hub", "trio-coder"))
    assert hub["SABIA_LLM_URL"] == coder["SABIA_LLM_URL"] and "SABIA_LLM_KEY" in coder.keys() - hub.keys()
    assert coder["SABIA_HELPLINE"] == "188: já"


def test_a_change_replaces_only_the_bots_of_its_app(chart):
    platform = {"hub", "enforcer", "parser", "intent"}
    apps = {"a": app("a", "{ada_bot: {run: bot.py}, far: {}}"), "b": app("b", "{bob: {run: bot.py}}")}
    before = chart.render({"apps": apps})
    assert variables(before.one("Deployment", "ada-bot"))["SABIA_BOT"] == "ada_bot"
    assert "sabia-far" not in before.text
    for more, bots in [
        ({"a": app("a", "{ada_bot: {run: bot.py}}", code="# new")}, {"ada-bot"}),
        ({"c": app("c", extends="b")}, {"bob"}),
        ({"c": app("c", extends="travel")}, {"travel"}),
        ({"c": {"path": "/srv/c", "bots": ["arthur"]}}, {"arthur"}),
    ]:
        assert changed(before, chart.render({"apps": apps | more})) == platform | bots


def test_a_bot_loads_the_app_that_its_own_extends(chart):
    release = chart.render({"apps": {"a": app("a"), "b": app("b"), "c": app("c", "{cy: {run: bot.py}}", "a")}})
    assert variables(release.one("Deployment", "cy"))["SABIA_APPS"] == "/etc/sabia/apps/a:/etc/sabia/apps/c"


def test_the_extension_points(chart):
    helper = {"name": "helper", "image": "helper:1"}
    extra = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "{{ .Release.Name }}-extra"}}
    own = {"serviceAccountName": "mine", "initContainers": [helper], "extraContainers": [helper]}
    release = chart.render({"services": {"hub": own}, "commonLabels": {"team": "chat"}, "extraObjects": [extra]})
    hub = pod_spec(release.one("Deployment", "hub"))
    assert (hub["serviceAccountName"], hub["initContainers"], hub["containers"][1:]) == ("mine", [helper], [helper])
    release.objects.remove(release.one("ConfigMap", "extra"))
    assert all(each["metadata"]["labels"]["team"] == "chat" for each in release.objects)


def test_as_a_subchart_it_takes_the_parents_registry_and_openshifts_ids(chart, tmp_path):
    shutil.copytree(CHART, tmp_path / "charts/sabia")
    dependency = {"name": "sabia", "version": "*", "condition": "sabia.enabled"}
    parent = {"apiVersion": "v2", "name": "parent", "version": "1.0.0", "dependencies": [dependency]}
    (tmp_path / "Chart.yaml").write_text(json.dumps(parent))
    ids = ("runAsUser", "runAsGroup", "fsGroup")
    own = {"enabled": True, "image": {"repository": "old.example/team/sabia"}}
    (tmp_path / "values.yaml").write_text(json.dumps({"global": {"imageRegistry": "mirror.example"}, "sabia": own}))
    nulls = ",".join(f"sabia.podSecurityContext.{each}=null" for each in ids)
    for option in ("--set=sabia.openShift=true", f"--set={nulls}", "--api-versions=security.openshift.io/v1"):
        release = Release(subprocess.check_output([chart.helm, "template", "sabia", tmp_path, option], text=True))
        images = {container(each)["image"].partition(":")[0] for each in release.workloads()}
        assert images == {f"mirror.example/{name}" for name in ("team/sabia", "redis", "nats")}
        assert not any(pod_spec(each)["securityContext"].keys() & ids for each in release.workloads())


def test_values_reused_from_the_first_release_give_what_the_same_values_in_a_file_do(chart, tmp_path):
    """With --reuse-values, Helm puts the old chart's values.yaml in place of the new one's."""
    released = Path(__file__).with_name("first-release-values.yaml")
    reusing = shutil.copytree(CHART, tmp_path / "sabia")
    shutil.copy(released, reusing / "values.yaml")
    later = [
        "--set=postgres.enabled=true,postgres.persistence.enabled=false,backup.enabled=true,backup.existingClaim=b",
        "--set=llm.url=http://m,llm.model=m,monitoring.rules.enabled=true,load.enabled=true",
        "--set=httpRoute.enabled=true,httpRoute.parentRefs[0].name=g,services.lciguru.enabled=false",
    ]
    for options in ([], later):
        reused, given = (
            subprocess.check_output([chart.helm, "template", "sabia", *source, *options], text=True)
            for source in ([reusing], [CHART, f"--values={released}"])
        )
        assert reused == given and "sabia-tesouroguru" in reused


def test_the_objectives_and_the_deployments_reach_the_rules_and_dashboards(chart):
    values = example("production")
    objectives = {"availabilityPercent": 99, "latencyPercent": 95, "firstReplySeconds": 5, "slowApps": ["a", "b"]}
    values["monitoring"] |= {"objectives": objectives, "runbookUrl": "https://wiki.example/sabia"}
    release = chart.render(values)
    groups = release.all("PrometheusRule")[0]["spec"]["groups"]
    availability, latency = (rule["expr"] for rule in groups[1]["rules"][:2])
    assert "(1 - 0.99)" in availability and "(1 - 0.95)" in latency and 'app!~"a|b", le="5.0"' in latency
    assert len(groups[0]["rules"]) == len(release.all("Deployment"))
    assert all(rule["annotations"]["runbook_url"].startswith("https://wiki.example/") for rule in groups[2]["rules"])
    board = release.one("ConfigMap", "dashboards")["data"]["sabia-service-levels.json"]
    thresholds = [panel["fieldConfig"]["defaults"]["thresholds"] for panel in yaml.safe_load(board)["panels"][:2]]
    assert [each["steps"][-1]["value"] for each in thresholds] == [0.99, 0.95]
