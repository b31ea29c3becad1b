"""What holds for everything that the chart renders."""

import kubernetes_validate
import pytest

from tests.deploy.chart import container, example, pod_spec, variables

CUSTOM_GROUPS = ("keda.sh/", "monitoring.coreos.com/", "gateway.networking.k8s.io/")
VALUES = {
    "default": {},
    "production": example("production"),
    "team-app": example("team-app"),
    "load": {
        "load": {"enabled": True},
        "postgres": {"enabled": True},
        "ingress": {"enabled": True, "host": "chat.example.com"},
        "redis": {"persistence": {"enabled": False}},
        "nats": {"persistence": {"storageClass": "fast"}, "tolerations": [{"operator": "Exists"}]},
        "imagePullSecrets": [{"name": "registry"}],
    },
}


@pytest.fixture(scope="module", params=VALUES)
def values(request):
    return VALUES[request.param]


@pytest.fixture(scope="module")
def release(chart, values):
    return chart.render(values)


def test_helm_lint_passes(chart, values):
    assert "0 chart(s) failed" in chart.run("lint", "--strict", values=values)


def test_rendering_twice_gives_the_same_bytes(chart, values, release):
    assert chart.render(values).text == release.text


def test_every_object_fits_kubernetes_schemas(release):
    standard = [each for each in release.objects if not each["apiVersion"].startswith(CUSTOM_GROUPS)]
    assert standard
    for each in standard:
        kubernetes_validate.validate(each, "1.34", strict=True)


def test_the_validator_catches_a_misplaced_field(default):
    budget = default.one("PodDisruptionBudget", "hub")
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(budget | {"spec": {"replicas": 1}}, "1.34", strict=True)


def test_every_pod_is_restricted(release):
    for workload in release.workloads():
        pod, security = pod_spec(workload), container(workload)["securityContext"]
        assert pod["securityContext"]["runAsNonRoot"]
        assert pod["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
        assert security["readOnlyRootFilesystem"] and not security["allowPrivilegeEscalation"]
        assert security["capabilities"] == {"drop": ["ALL"]}
        assert pod["enableServiceLinks"] is False
        assert pod.get("automountServiceAccountToken") is False or pod["serviceAccountName"] == "sabia-secret"
        assert container(workload)["resources"]["requests"]


def test_each_service_and_budget_selects_one_workload(release):
    pods = [each["spec"]["template"]["metadata"]["labels"] for each in release.all("Deployment", "StatefulSet", "Job")]
    selectors = [each["spec"]["selector"] for each in release.all("Service")]
    selectors += [each["spec"]["selector"]["matchLabels"] for each in release.all("PodDisruptionBudget")]
    for selector in selectors:
        assert sum(selector.items() <= labels.items() for labels in pods) == 1


def test_a_variable_is_defined_before_it_is_expanded(release):
    for workload in release.workloads():
        undefined = set(variables(workload))
        for name, value in variables(workload).items():
            assert not [later for later in undefined if f"$({later})" in str(value)]
            undefined.remove(name)


def test_only_the_hub_and_its_callers_can_sign_tokens(release):
    signers = {each["metadata"]["name"] for each in release.workloads() if "SABIA_JWT_SECRET" in variables(each)}
    assert signers - {"sabia-load-1"} == {"sabia-hub", "sabia-test"}


def test_long_names_stay_valid_and_distinct(chart):
    values = {"services": {"b" * 24: {"bot": "b"}}, "load": {"enabled": True}}
    first, second = (chart.render(values, "r" * 52 + ending) for ending in "12")
    names = [{each["metadata"]["name"] for each in release.objects} for release in (first, second)]
    assert max(map(len, names[0])) <= 63
    assert not names[0] & names[1]
