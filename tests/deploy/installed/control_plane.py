"""A Kubernetes control plane on loopback. It has no node, so its pods are made but never run."""

import json
import secrets
import subprocess
from contextlib import ExitStack, contextmanager

from tests.deploy.tools import find, run
from tests.support.programs import listening
from tests.support.server import eventually, free_port

_CONTROLLERS = ("deployment", "replicaset", "statefulset", "serviceaccount")


class Kubectl:
    """It is given its own kubeconfig, so it can reach no cluster of yours."""

    def __init__(self, folder):
        self._command = [find("kubectl"), f"--kubeconfig={folder}/kubeconfig"]
        self._command.append(f"--cache-dir={folder}/cache")

    def __call__(self, *arguments, **options):
        return run(*self._command, *arguments, **options)

    def attempt(self, *arguments, **options):
        command = [*self._command, *arguments]
        return subprocess.run(command, capture_output=True, text=True, **options)

    def list(self, kind, namespace):
        return json.loads(self("get", kind, f"--namespace={namespace}", "--output=json"))["items"]


@contextmanager
def control_plane(folder):
    kubectl, port, token = Kubectl(folder), free_port(), secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    run(find("openssl"), "genrsa", "-out", folder / "signing.key", 2048)
    _write_kubeconfig(folder, port, token)

    with ExitStack() as stack:
        etcd_url = stack.enter_context(_etcd(folder))
        api_server = [
            find("kube-apiserver"),
            f"--etcd-servers={etcd_url}",
            *("--bind-address=127.0.0.1", f"--secure-port={port}", f"--cert-dir={folder}"),
            # A loopback address may be advertised only if no endpoint is made of it.
            *("--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"),
            *(f"--token-auth-file={folder}/tokens.csv", "--authorization-mode=RBAC"),
            "--service-cluster-ip-range=10.0.0.0/24",
            "--service-account-issuer=https://kubernetes.default.svc",
            f"--service-account-key-file={folder}/signing.key",
            f"--service-account-signing-key-file={folder}/signing.key",
        ]
        stack.enter_context(listening(api_server, port, folder / "api-server.log"))
        eventually(lambda: kubectl.attempt("get", "--raw=/readyz").returncode == 0, seconds=120)
        stack.enter_context(_controllers(folder))
        yield kubectl


@contextmanager
def _etcd(folder):
    port = free_port()
    clients, peers = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{free_port()}"
    command = [
        *(find("etcd"), f"--data-dir={folder}/etcd", f"--initial-cluster=default={peers}"),
        *(f"--listen-client-urls={clients}", f"--advertise-client-urls={clients}"),
        *(f"--listen-peer-urls={peers}", f"--initial-advertise-peer-urls={peers}"),
    ]
    with listening(command, port, folder / "etcd.log"):
        yield clients


def _controllers(folder):
    port = free_port()
    command = [
        *(find("kube-controller-manager"), f"--kubeconfig={folder}/kubeconfig"),
        *("--bind-address=127.0.0.1", f"--secure-port={port}", "--leader-elect=false"),
        f"--controllers={','.join(_CONTROLLERS)}",
    ]
    return listening(command, port, folder / "controllers.log")


def _write_kubeconfig(folder, port, token):
    cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "apiserver.crt"}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").write_text(json.dumps(config))
