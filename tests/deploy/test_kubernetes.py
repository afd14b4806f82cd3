"""The overlays as kustomize renders them. No cluster is involved."""

import base64
import re
import tomllib
from functools import cache

import pytest
import yaml
from sqlalchemy import make_url

from tests.deploy.gateway_api import validate_route
from tests.deploy.tools import ROOT, find, run
from tests.support.contract import SPEC
from whist_api.config import BadSetting, Config, read_config

OVERLAYS = sorted(folder.name for folder in (ROOT / "k8s" / "overlays").iterdir())
DOCKERFILE = (ROOT / "Dockerfile").read_text()
PAGES = ["/", "/docs", "/docs/start.js", "/play", "/play/cards.js", "/openapi.json", "/metrics"]
A_POSTGRESQL_URL = "postgresql://whist@database/whist"


class Overlay:
    def __init__(self, name):
        text = run(find("kubectl"), "kustomize", ROOT / "k8s" / "overlays" / name)
        self.resources = list(yaml.safe_load_all(text))
        self.deployment = self.one("Deployment")["spec"]
        self.pod = self.deployment["template"]["spec"]
        [self.server] = self.pod["containers"]

    def every(self, *kinds):
        return [resource for resource in self.resources if resource["kind"] in kinds]

    def one(self, kind, name="whist-api"):
        [found] = [each for each in self.every(kind) if each["metadata"]["name"] == name]
        return found

    def environment(self, database_url=A_POSTGRESQL_URL):
        """The server's variables, if its Secret holds `database_url`."""
        [source] = self.server["envFrom"]
        settings = self.one("ConfigMap", source["configMapRef"]["name"])["data"]
        return settings | {v["name"]: v.get("value", database_url) for v in self.server["env"]}

    def database_secret(self):
        [url] = [v for v in self.server["env"] if v["name"] == "WHIST_DATABASE_URL"]
        return url["valueFrom"]["secretKeyRef"]


rendered = cache(Overlay)


@pytest.fixture(params=OVERLAYS)
def overlay(request):
    return rendered(request.param)


@pytest.fixture
def trial():
    return rendered("trial")


@pytest.fixture
def production():
    return rendered("production")


@pytest.fixture
def gateway():
    return rendered("gateway")


@pytest.mark.parametrize("release", ["1.30", "1.37"])
def test_every_resource_is_strictly_valid(overlay, release):
    # The library and not its command, which only warns of a kind that it does not know.
    validator = pytest.importorskip("kubernetes_validate", reason="`make lint` installs it.")
    for resource in overlay.resources:
        if resource["kind"] == "HTTPRoute":
            validate_route(resource)
            resource = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": resource["metadata"]}
        assert validator.validate(resource, release, strict=True) == release


def test_the_server_knows_every_setting_and_accepts_its_value(overlay):
    environment = overlay.environment()
    assert set(environment) <= {f"WHIST_{field.upper()}" for field in Config.__slots__}
    assert make_url(read_config(environment).database_url).host == "database"
    assert overlay.pod["enableServiceLinks"] is False


@pytest.mark.parametrize("secret", ["", "sqlite:///whist.db"])
def test_a_replica_never_starts_on_sqlite(overlay, secret):
    assert not overlay.database_secret().get("optional")
    with pytest.raises(BadSetting, match="WHIST_DATABASE_URL"):
        read_config(overlay.environment(secret))


def test_every_pod_is_restricted_and_bounded(overlay):
    for workload in overlay.every("Deployment", "StatefulSet"):
        pod = workload["spec"]["template"]["spec"]
        assert pod["automountServiceAccountToken"] is False
        assert pod["securityContext"]["runAsNonRoot"] is True
        assert pod["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}
        for container in pod["containers"] + pod.get("initContainers", []):
            assert container["securityContext"] == {
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            }
            assert set(container["resources"]["requests"]) == {"cpu", "memory"}
            assert "memory" in container["resources"]["limits"]


def test_the_pod_agrees_with_the_image(overlay):
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    user, [port] = overlay.pod["securityContext"], overlay.server["ports"]
    assert f"\nUSER {user['runAsUser']}:{user['runAsGroup']}\n" in DOCKERFILE
    assert f"\nEXPOSE {port['containerPort']}\n" in DOCKERFILE
    for container in [overlay.server, *overlay.pod.get("initContainers", [])]:
        assert container["image"].endswith(f"whist-api:{release}")


def test_only_readiness_follows_the_database(overlay):
    probes = {name: at["httpGet"]["path"] for name, at in overlay.server.items() if "Probe" in name}
    assert probes == {
        "startupProbe": "/healthz",
        "livenessProbe": "/healthz",
        "readinessProbe": "/readyz",
    }


def test_the_service_budget_and_policy_select_the_servers(overlay):
    labels = overlay.deployment["template"]["metadata"]["labels"]
    assert overlay.one("Service")["spec"]["selector"] == labels
    assert overlay.one("PodDisruptionBudget")["spec"]["selector"]["matchLabels"] == labels
    assert overlay.one("NetworkPolicy")["spec"]["podSelector"]["matchLabels"] == labels


def test_the_pod_monitor_scrapes_every_server(production):
    monitor = yaml.safe_load((ROOT / "k8s" / "prometheus" / "pod-monitor.yaml").read_text())["spec"]
    [endpoint], [port] = monitor["podMetricsEndpoints"], production.server["ports"]
    assert monitor["selector"] == production.deployment["selector"]
    assert (endpoint["port"], endpoint["path"]) == (port["name"], "/metrics")


def test_a_rollout_or_a_drain_leaves_a_replica_serving(overlay):
    fewest = overlay.one("HorizontalPodAutoscaler")["spec"]["minReplicas"]
    assert overlay.deployment["strategy"]["rollingUpdate"]["maxUnavailable"] == 0
    assert overlay.one("PodDisruptionBudget")["spec"]["maxUnavailable"] < fewest


def test_a_stopping_pod_has_time_to_finish_its_requests(overlay):
    source = (ROOT / "whist_api" / "server" / "__init__.py").read_text()
    finishing = int(re.search(r'"graceful_timeout": (\d+)', source)[1])
    pause = overlay.server["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert 0 < pause < overlay.pod["terminationGracePeriodSeconds"] - finishing


def test_a_rollout_at_full_scale_fits_a_default_postgresql(overlay):
    most = overlay.one("HorizontalPodAutoscaler")["spec"]["maxReplicas"]
    surge = overlay.deployment["strategy"]["rollingUpdate"]["maxSurge"]
    pool, listener = read_config(overlay.environment()).database_connections, 1
    max_connections, reserved = 100, 3
    assert (most + surge) * (pool + listener) <= max_connections - reserved


def test_the_trial_secret_opens_the_trial_database(trial):
    reference = trial.database_secret()
    encoded = trial.one("Secret", reference["name"])["data"]
    secret = {key: base64.b64decode(value).decode() for key, value in encoded.items()}
    url = make_url(read_config(trial.environment(secret[reference["key"]])).database_url)

    [postgres] = trial.one("StatefulSet", "postgres")["spec"]["template"]["spec"]["containers"]
    variables = {variable["name"]: variable for variable in postgres["env"]}
    password = variables["POSTGRES_PASSWORD"]["valueFrom"]["secretKeyRef"]
    assert url.port == trial.one("Service", url.host)["spec"]["ports"][0]["port"]
    assert url.username == url.database == variables["POSTGRES_USER"]["value"]
    assert (password["name"], secret[password["key"]]) == (reference["name"], url.password)


def test_production_commits_no_secret(production):
    assert production.every("Secret") == []


def test_production_leaves_the_number_of_replicas_to_the_autoscaler(production):
    assert "replicas" not in production.deployment


def test_production_counts_its_ingress_as_a_proxy(production, trial):
    assert read_config(production.environment()).proxies == 1
    assert read_config(trial.environment()).proxies == 0


def test_in_production_one_address_cannot_take_most_of_the_waits(production):
    config = read_config(production.environment())
    assert 0 < config.max_waiters_per_address <= config.max_waiters / 10


def is_public(path, overlay):
    """Anything but Exact is taken as a bare prefix, the widest that a controller reads it."""
    return any(
        path == route["path"] if route["pathType"] == "Exact" else path.startswith(route["path"])
        for rule in overlay.one("Ingress")["spec"]["rules"]
        for route in rule["http"]["paths"]
    )


def test_the_ingress_hides_metrics_and_probes_and_nothing_else(production):
    hidden = {path for path in [*SPEC["paths"], *PAGES] if not is_public(path, production)}
    assert hidden == {"/metrics", "/healthz", "/readyz"}
    assert "defaultBackend" not in production.one("Ingress")["spec"]


def test_the_ingress_neither_cuts_nor_holds_back_a_stream(production):
    annotations = production.one("Ingress")["metadata"]["annotations"]
    longest_wait, heartbeat = 30, read_config(production.environment()).heartbeat_seconds
    patience = int(annotations["nginx.ingress.kubernetes.io/proxy-read-timeout"])
    assert patience >= 2 * max(longest_wait, heartbeat)
    assert annotations["nginx.ingress.kubernetes.io/proxy-buffering"] == "off"


def test_the_gateway_overlay_is_production_with_a_route_for_its_ingress(gateway, production):
    def others(overlay, kind):
        callers = overlay.one("NetworkPolicy", "whist-api-callers")
        return [at for at in overlay.resources if at not in (callers, overlay.one(kind))]

    assert others(gateway, "HTTPRoute") == others(production, "Ingress")
    route = gateway.one("HTTPRoute")
    [callers] = gateway.one("NetworkPolicy", "whist-api-callers")["spec"]["ingress"][0]["from"]
    [admitted] = callers["namespaceSelector"]["matchExpressions"]
    assert admitted["values"] == [route["spec"]["parentRefs"][0]["namespace"], "monitoring"]
    assert route["metadata"]["namespace"] == gateway.one("Service")["metadata"]["namespace"]


def rule_for(path, overlay):
    for rule in overlay.one("HTTPRoute")["spec"]["rules"]:
        for kind, value in ((at["path"]["type"], at["path"]["value"]) for at in rule["matches"]):
            if path == value or (kind == "PathPrefix" and path.startswith(f"{value.rstrip('/')}/")):
                return rule
    return None


def test_the_route_sends_the_service_what_the_ingress_does(gateway, production):
    [port] = gateway.one("Service")["spec"]["ports"]
    for path in [*SPEC["paths"], *PAGES]:
        rule = rule_for(path, gateway)
        assert bool(rule) == is_public(path, production), path
        assert not rule or rule["backendRefs"] == [{"name": "whist-api", "port": port["port"]}]


def test_the_route_never_cuts_a_stream(gateway):
    assert rule_for("/v1/matches/{match_id}/stream", gateway)["timeouts"] == {"request": "0s"}


@pytest.mark.parametrize("fault", [{"timeout": {"request": "0s"}}, {"timeouts": {"request": "0"}}])
def test_a_faulty_route_would_be_noticed(gateway, fault):
    with pytest.raises(ValueError, match="timeout"):
        validate_route(gateway.one("HTTPRoute") | {"spec": {"rules": [fault]}})
