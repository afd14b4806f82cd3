"""The alert rules, in a real Prometheus that scrapes a server whose database fails."""

import re
import subprocess
from contextlib import suppress

import httpx
import pytest
import yaml

from tests.deploy.tools import ROOT, find
from tests.support.server import eventually, free_port

# Every duration shrinks alike, so that Prometheus's default of a scrape a minute is kept in scale.
SECONDS_IN_A_MINUTE = 2


def quickened(text):
    return re.sub(r"\b(\d+)m\b", lambda found: f"{SECONDS_IN_A_MINUTE * int(found[1])}s", text)


@pytest.fixture
def scraped(own_postgres, start_server):
    return start_server(WHIST_DATABASE_URL=own_postgres.new_database())


@pytest.fixture
def prometheus(scraped, tmp_path):
    rules, settings = tmp_path / "alerts.yaml", tmp_path / "prometheus.yaml"
    rules.write_text(quickened((ROOT / "k8s/prometheus/alerts.yaml").read_text()))
    job = {"job_name": "whist", "static_configs": [{"targets": [f"127.0.0.1:{scraped.port}"]}]}
    every = {"scrape_interval": quickened("1m"), "evaluation_interval": quickened("1m")}
    settings.write_text(
        yaml.safe_dump({"global": every, "rule_files": [str(rules)], "scrape_configs": [job]})
    )
    address = f"127.0.0.1:{free_port()}"
    command = [
        find("prometheus"),
        f"--config.file={settings}",
        f"--web.listen-address={address}",
        f"--storage.tsdb.path={tmp_path / 'series'}",
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        yield httpx.Client(base_url=f"http://{address}/api/v1", verify=False)
        process.kill()


def test_the_database_alert_fires_in_an_outage_and_ends_after_it(own_postgres, prometheus):
    def found(query):
        with suppress(httpx.HTTPError):
            response = prometheus.get("/query", params={"query": query}).raise_for_status()
            return response.json()["data"]["result"]

    alert = 'ALERTS{alertname="WhistDatabaseFailing", alertstate="firing"}'
    eventually(lambda: found("rate(whist_database_failures_total[6s]) == 0"), seconds=60)
    assert found(alert) == []
    own_postgres.stop()
    eventually(lambda: found(alert), seconds=60)
    own_postgres.start()
    eventually(lambda: found(alert) == [], seconds=60)
