"""The Dockerfile, built with buildah and run as its own user on a read-only root."""

import os
import platform
import re
import shutil
import subprocess

import psutil
import pytest

from tests.deploy.installed.buildah import Buildah, Container
from tests.deploy.installed.newcomer import missing_pages, play_a_match_against_hard
from tests.deploy.tools import ROOT
from tests.support.client import Api
from tests.support.server import Server, free_port


class ContainedServer(Server):
    """The image's own command, on a free port of the loopback address."""

    def __init__(self, container, folder, **settings):
        super().__init__(folder, **settings)
        self.container = container

    def launch(self):
        config = self.container.config
        variables = [f"{name}={value}" for name, value in self.settings.items()]
        address = ["--host", "127.0.0.1", "--port", str(self.port)]
        command = ["env", *variables, *config["Entrypoint"], *config["Cmd"], *address]
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.container.prefix, *command], stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def stop(self):
        """SIGTERM to the container's first process, as `docker stop` sends."""
        descendants = psutil.Process(self.process.pid).children(recursive=True)
        ours = [process for process in descendants if process.name() == "whist-api"]
        min(ours, key=lambda process: len(process.parents())).terminate()
        return self.process.wait(timeout=60)


@pytest.fixture(scope="module")
def container(tmp_path_factory):
    if os.geteuid() != 0:
        pytest.skip("debootstrap needs root, so the image is not built.")
    buildah = Buildah(tmp_path_factory.mktemp("image"))
    yield Container(buildah, buildah.build(buildah.make_base()))
    shutil.rmtree(buildah.folder)  # gigabytes, which pytest would keep


@pytest.fixture
def server(container, tmp_path):
    with ContainedServer(container, tmp_path) as running:
        yield running


def test_it_is_not_root_and_can_write_only_to_its_volume_and_shared_memory(container):
    assert container.execute("id", "-u").stdout == "10001\n"
    for folder in ("/tmp", "/var/tmp", "/opt/whist"):
        assert "Read-only file system" in container.execute("touch", f"{folder}/new").stderr
    for folder in ("/data", "/dev/shm"):
        assert container.execute("touch", f"{folder}/new").returncode == 0


def test_it_holds_only_pinned_packages(container):
    def spelled(pin):
        return pin.lower().replace("_", "-").replace(".", "-")

    pins = (ROOT / "constraints.txt").read_text().splitlines()
    pinned = {spelled(line.split()[0].replace("==", "-")) for line in pins}
    installed = {spelled(path.stem) for path in container.root.glob("opt/whist/**/*.dist-info")}
    [unpinned] = installed - pinned
    assert unpinned.startswith("whist-api-")


def test_it_names_the_certificates_that_verify_a_database(container):
    assert "BEGIN CERTIFICATE" in container.execute("sh", "-c", 'cat "$SSL_CERT_FILE"').stdout


def test_it_listens_beyond_the_container_by_default(container):
    assert container.config["Cmd"] == ["serve", "--host", "0.0.0.0"]


def test_it_plays_a_match_and_serves_its_pages(server):
    assert play_a_match_against_hard(server.url)["outcome"]["winner"]
    assert missing_pages(server.url) == []
    assert 'whist_think_seconds_count{difficulty="hard"}' in Api(server.url).get("/metrics").text
    assert {line["level"] for line in server.log_lines} == {"info"}


def test_it_stops_cleanly_and_keeps_its_matches_in_the_volume(server, container):
    game = Api(server.url).create()
    before = game.step()
    assert server.stop() == 0
    assert (container.volume / "whist.db").exists()

    server.start()
    assert game.view()["hand"] == before["hand"]


def test_it_plays_on_postgresql_as_a_pod_does(container, postgres, tmp_path):
    settings = {"WHIST_DATABASE_URL": postgres.new_database(), "WHIST_REQUIRE_POSTGRESQL": "on"}
    with ContainedServer(container, tmp_path, **settings) as server:
        assert play_a_match_against_hard(server.url)["outcome"]["winner"]


def test_it_plays_against_hard_without_compiling(container, tmp_path):
    with ContainedServer(container, tmp_path, NUMBA_DEBUG_CACHE=1, PYTHONUNBUFFERED=1) as server:
        Api(server.url).create(settings={"difficulty": "hard"}).step()
    assert "data loaded from" in server.log
    assert "compiling hard" not in server.log


def test_its_machine_code_does_not_depend_on_the_processor_that_built_it(container):
    [index] = container.root.glob("opt/whist/numba/*/*.nbi")
    processor = b"x86-64-v2" if platform.machine() == "x86_64" else b"generic"
    assert processor in index.read_bytes()
    assert not re.search(rb"[+-]\w+,[+-]\w+,", index.read_bytes())  # a list of features


def test_its_health_check_passes_only_where_a_server_answers(server, container):
    def check(port):
        _, *command = container.config["Healthcheck"]["Test"]
        return container.execute(*(word.replace(":8000", f":{port}") for word in command))

    assert check(server.port).returncode == 0
    assert check(free_port()).returncode == 1
