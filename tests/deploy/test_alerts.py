"""The alert rules, run by Prometheus's own tool over made-up series."""

import re

import pytest
import yaml

from tests.deploy.tools import ROOT, find, run

FILE = ROOT / "k8s" / "prometheus" / "alerts.yaml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(FILE.read_text())["groups"][0]["rules"]}
OPERATIONS = (ROOT / "docs" / "operations.md").read_text()


def lag(prompt, every):
    name = "whist_event_loop_lag_seconds_bucket"
    steps = {"0.25": prompt, "0.5": every, "+Inf": every}
    return {f'{name}{{le="{bound}"}}': f"0+{step}x40" for bound, step in steps.items()}


def waiters(count):
    return {"whist_waiters": f"{count}x40", "whist_waiter_capacity": "5000x40"}


ERRORS = 'whist_requests_total{status="500"}'
# An alert, series with a value for each of 40 minutes, and whether it is firing at their end.
CASES = [
    ("WhistDown", {"whist_waiters": "0x30 stale"}, True),
    ("WhistDown", {"whist_waiters": "0x40"}, False),
    ("WhistDatabaseFailing", {"whist_database_failures_total": "0x30 0+9x9"}, True),
    ("WhistDatabaseFailing", {"whist_database_failures_total": "0x38 50 50"}, False),
    ("WhistInternalErrors", {ERRORS: "_x38 1 1 1"}, True),
    ("WhistInternalErrors", {ERRORS: "1x38 2 2"}, True),
    ("WhistInternalErrors", {ERRORS: "1x40", ERRORS.replace("500", "409"): "0+9x40"}, False),
    ("WhistWorkerHeldUp", lag(900, 1000), True),
    ("WhistWorkerHeldUp", lag(999, 1000), False),
    ("WhistWaitersNearlyFull", waiters(4100), True),
    ("WhistWaitersNearlyFull", waiters(3900), False),
    ("WhistWebhooksBackedUp", {"whist_webhook_backlog": "2000x40"}, True),
    (
        "WhistWebhooksBackedUp",
        {f'whist_webhook_backlog{{pod="{n}"}}': "600x40" for n in "ab"},
        False,
    ),
]


def unit_test(alert, series, fires):
    rule = RULES[alert]
    firing = [{"exp_labels": rule["labels"], "exp_annotations": rule["annotations"]}]
    return {
        "interval": "1m",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "alert_rule_test": [
            {"alertname": alert, "eval_time": "40m", "exp_alerts": firing if fires else []}
        ],
    }


def test_each_alert_fires_in_its_trouble_and_not_otherwise(tmp_path):
    assert {(alert, fires) for alert, _, fires in CASES} == {
        (alert, fires) for alert in RULES for fires in (True, False)
    }
    tests = {"rule_files": [str(FILE)], "tests": [unit_test(*case) for case in CASES]}
    (tmp_path / "tests.yaml").write_text(yaml.safe_dump(tests))
    assert "SUCCESS" in run(find("promtool"), "test", "rules", tmp_path / "tests.yaml")


@pytest.mark.parametrize("alert", RULES)
def test_an_alert_reads_what_is_served_and_leads_to_what_to_do(api, alert):
    api.get("/healthz")
    served = re.findall(r"^\w+", api.get("/metrics").text, re.MULTILINE)
    assert set() < {*re.findall(r"whist_\w+", RULES[alert]["expr"])} <= {*served}
    assert RULES[alert]["annotations"]["runbook"] == f"docs/operations.md#{alert.lower()}"
    assert f"\n### {alert}\n" in OPERATIONS


def test_every_metric_is_documented(api):
    served = re.findall(r"# TYPE (whist_\w+) (\w+)", api.get("/metrics").text)
    assert {*served} == {*re.findall(r"^\| `(whist_\w+)` \| (\w+)", OPERATIONS, re.MULTILINE)}
