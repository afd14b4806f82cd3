"""The overlays, applied to a real API server whose controllers make their pods."""

import json
from collections import Counter

import pytest

from tests.deploy.installed.control_plane import control_plane
from tests.deploy.tools import ROOT
from tests.support.server import eventually

NAMESPACES = {"trial": "whist-trial", "production": "whist"}


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    with control_plane(tmp_path_factory.mktemp("kubernetes")) as kubectl:
        for overlay in NAMESPACES:
            # An unknown field, an outdated API or a template that is not restricted would fail.
            kubectl("apply", "--warnings-as-errors", "-k", ROOT / "k8s" / "overlays" / overlay)
        yield kubectl


@pytest.mark.parametrize(
    ("overlay", "expected"),
    # In production it is for the autoscaler, which does not run here, to ask for a second.
    [("trial", {"whist-api": 2, "postgres": 1}), ("production", {"whist-api": 1})],
)
def test_every_pod_is_admitted(kubectl, overlay, expected):
    def pods():
        found = kubectl.list("pods", NAMESPACES[overlay])
        return Counter(pod["metadata"]["labels"]["app.kubernetes.io/name"] for pod in found)

    eventually(lambda: pods() == expected, seconds=60)


@pytest.mark.parametrize("namespace", NAMESPACES.values())
def test_a_pod_that_is_only_baseline_is_refused_there(kubectl, namespace):
    eventually(lambda: kubectl.list("serviceaccounts", namespace), seconds=60)
    [deployment] = kubectl.list("deployments", namespace)
    spec = deployment["spec"]["template"]["spec"]
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "copy"}, "spec": spec}
    create = ("create", "--dry-run=server", f"--namespace={namespace}", "--filename=-")
    kubectl(*create, input=json.dumps(pod))

    del spec["containers"][0]["securityContext"]["capabilities"]
    refused = kubectl.attempt(*create, input=json.dumps(pod))
    assert refused.returncode == 1
    assert 'violates PodSecurity "restricted:latest"' in refused.stderr
