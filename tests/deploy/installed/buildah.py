"""Building and running the image with no container engine and no registry of images."""

import json
import shutil
import ssl
import subprocess
from pathlib import Path

from tests.deploy.tools import ROOT, TOOLS, find, run

# buildah would raise these, which a machine that is itself a container does not allow.
_LIMITS = ("--ulimit", "nofile=4096:4096", "--ulimit", "nproc=4096:4096")
_NO_PULLS = ("--pull=never", "--signature-policy", TOOLS / "etc/containers/policy.json")


class Buildah:
    """Everything that it stores is in `folder`."""

    def __init__(self, folder):
        self.folder = folder
        settings = folder / "containers.conf"
        settings.write_text(f'[engine]\nhelper_binaries_dir = ["{TOOLS}/lib/podman"]\n')
        self.command = [
            *("env", f"CONTAINERS_CONF={settings}", find("buildah"), "--storage-driver=vfs"),
            *(f"--root={folder}/store", f"--runroot={folder}/state"),
        ]

    def __call__(self, *arguments):
        return run(*self.command, *arguments).strip()

    def make_base(self):
        """Debian with its own Python, standing in for the Dockerfile's default base."""
        system = self.folder / "debian"
        packages = "--include=python3-venv,ca-certificates"
        run(find("debootstrap"), "--variant=minbase", packages, "bookworm", system)
        container = self("from", *_NO_PULLS, "scratch")
        self("add", container, system, "/")
        self("config", "--env", "PATH=/usr/sbin:/usr/bin", container)
        shutil.rmtree(system)
        return self("commit", "--quiet", "--rm", *_NO_PULLS[1:], container)

    def build(self, base):
        # pip must trust whatever this machine trusts. A volume leaves no trace in the image.
        trusted = f"{ssl.get_default_verify_paths().cafile}:/etc/ssl/certs/ca-certificates.crt:ro"
        self(
            *("build", "--format=docker", "--isolation=chroot", *_LIMITS, *_NO_PULLS),
            *(f"--build-arg=BASE={base}", f"--volume={trusted}", "--tag=whist-api", ROOT),
        )
        return "whist-api"


class Container:
    """As `docker run --read-only` would make it, but on this machine's network."""

    def __init__(self, buildah, image):
        self.config = json.loads(buildah("inspect", "--type=image", image))["Docker"]["config"]
        name = buildah("from", *_LIMITS, *_NO_PULLS, image)
        self.root = Path(buildah("mount", name))

        # buildah has no --read-only, so every folder at the top is mounted over itself that way.
        folders = [path for path in self.root.iterdir() if path.is_dir() and not path.is_symlink()]
        special = {"dev", "proc", "sys", *(path[1:] for path in self.config["Volumes"])}
        mounts = [f"{path}:/{path.name}:ro" for path in folders if path.name not in special]

        self.volume, self.shared_memory = buildah.folder / "volume", buildah.folder / "shm"
        # Like Docker's, a new volume takes its owner from the image.
        run("cp", "--archive", self.root / "data", self.volume)
        self.shared_memory.mkdir()
        self.shared_memory.chmod(0o1777)
        mounts += [f"{self.volume}:/data", f"{self.shared_memory}:/dev/shm"]

        volumes = [f"--volume={mount}" for mount in mounts]
        self.prefix = [*buildah.command, "run", "--isolation=chroot", *volumes, name, "--"]

    def execute(self, *command):
        return subprocess.run([*self.prefix, *command], capture_output=True, text=True)
