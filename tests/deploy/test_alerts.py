"""The alert rules, run by Prometheus's own tool over made-up series, and the dashboard."""

import json
import re

import pytest
import yaml

from tests.deploy.tools import ROOT, find, run
from tests.support.clocks import read_gauges

FILE = ROOT / "k8s" / "prometheus" / "alerts.yaml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(FILE.read_text())["groups"][0]["rules"]}
OPERATIONS = (ROOT / "docs" / "operations.md").read_text()


MINUTES = 40


def steady(value):
    return [value] * MINUTES


def rising(step, minutes=MINUTES):
    """A counter that rises in each of the last `minutes`."""
    return [0] * (MINUTES - minutes) + [step * (n + 1) for n in range(minutes)]


def lag(prompt, every):
    name = "whist_event_loop_lag_seconds_bucket"
    steps = {"0.25": prompt, "0.5": every, "+Inf": every}
    return {f'{name}{{le="{bound}"}}': rising(step) for bound, step in steps.items()}


def waiters(count):
    return {"whist_waiters": steady(count), "whist_waiter_capacity": steady(5000)}


ERRORS = 'whist_requests_total{status="500"}'
FAILURES = "whist_database_failures_total"
# An alert, series with a value for each minute, and whether it is firing at their end.
CASES = [
    ("WhistDown", {"whist_waiters": [0] * 35 + ["stale"]}, True),
    ("WhistDown", {"whist_waiters": steady(0)}, False),
    ("WhistDatabaseFailing", {FAILURES: rising(9, minutes=5)}, True),
    ("WhistDatabaseFailing", {FAILURES: [*rising(9)[:-3], "_", 400, 409]}, True),
    *(
        ("WhistDatabaseFailing", {FAILURES: [0] * (MINUTES - ago) + [50] * ago}, False)
        for ago in range(1, 7)
    ),
    ("WhistInternalErrors", {ERRORS: ["_"] * 39 + [1]}, True),
    ("WhistInternalErrors", {ERRORS: [1] * 39 + [2]}, True),
    ("WhistInternalErrors", {ERRORS: steady(1), ERRORS.replace("500", "409"): rising(9)}, False),
    ("WhistWorkerHeldUp", lag(900, 1000), True),
    ("WhistWorkerHeldUp", lag(999, 1000), False),
    ("WhistWaitersNearlyFull", waiters(4100), True),
    ("WhistWaitersNearlyFull", waiters(3900), False),
    ("WhistWebhooksBackedUp", {"whist_webhook_backlog": steady(2000)}, True),
    (
        "WhistWebhooksBackedUp",
        {f'whist_webhook_backlog{{pod="{n}"}}': steady(600) for n in "ab"},
        False,
    ),
]


def unit_test(alert, series, fires):
    """Rules run on the minute, and scrapes come off the beat, 20 seconds past it."""
    rule = RULES[alert]
    firing = [{"exp_labels": rule["labels"], "exp_annotations": rule["annotations"]}]
    return {
        "interval": "20s",
        "input_series": [
            {"series": name, "values": " ".join(f"_ {value} _" for value in values)}
            for name, values in series.items()
        ],
        "alert_rule_test": [
            {"alertname": alert, "eval_time": f"{MINUTES}m", "exp_alerts": firing if fires else []}
        ],
    }


def test_each_alert_fires_in_its_trouble_and_not_otherwise(tmp_path):
    assert {(alert, fires) for alert, _, fires in CASES} == {
        (alert, fires) for alert in RULES for fires in (True, False)
    }
    tests = {"rule_files": [str(FILE)], "tests": [unit_test(*case) for case in CASES]}
    (tmp_path / "tests.yaml").write_text(yaml.safe_dump(tests))
    assert "SUCCESS" in run(find("promtool"), "test", "rules", tmp_path / "tests.yaml")


@pytest.fixture
def types(api):
    """The type of each metric that is served."""
    read_gauges(api.context)
    return dict(re.findall(r"# TYPE (whist_\w+) (\w+)", api.get("/metrics").text))


def assert_served(query, types):
    series = {f"{name}_bucket" if kind == "histogram" else name for name, kind in types.items()}
    assert set() < {*re.findall(r"whist_\w+", query)} <= series


def test_the_dashboard_asks_valid_queries_of_what_is_served(types, tmp_path):
    panels = json.loads(FILE.with_name("dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    for query in queries:
        assert_served(query, types)
    rules = [
        {"record": f"query_{number}", "expr": query.replace("$__rate_interval", "4m")}
        for number, query in enumerate(queries)
    ]
    file = tmp_path / "rules.yaml"
    file.write_text(yaml.safe_dump({"groups": [{"name": "dashboard", "rules": rules}]}))
    assert f"SUCCESS: {len(queries)} rules" in run(find("promtool"), "check", "rules", file)


@pytest.mark.parametrize("alert", RULES)
def test_an_alert_reads_what_is_served_and_leads_to_what_to_do(types, alert):
    assert_served(RULES[alert]["expr"], types)
    assert RULES[alert]["annotations"]["runbook"] == f"docs/operations.md#{alert.lower()}"
    assert f"\n### {alert}\n" in OPERATIONS


def test_every_metric_is_documented(types):
    assert types == dict(re.findall(r"^\| `(whist_\w+)` \| (\w+)", OPERATIONS, re.MULTILINE))
