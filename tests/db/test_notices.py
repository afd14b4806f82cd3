"""Notices pass between replicas of different releases, and no error stops them for good."""

import sys

import pytest
from structlog.testing import capture_logs

from tests.support.server import eventually
from whist_api.db.notices import MATCH, REVOKED, Notice
from whist_api.db.postgresql.notify import Notifier


@pytest.mark.parametrize(
    ("notice", "text"),
    [
        (Notice(MATCH, "m", 7, "south,west"), "m 7 south,west"),
        (Notice(MATCH, "m", 7, ""), "m 7 "),
        (Notice(MATCH, "m"), f"m {sys.maxsize} *"),
        (Notice(REVOKED, "p", 0), "p 0 revoked"),
        (Notice("tournament", "t", 3), "t 3 tournament"),
    ],
)
def test_a_notice_keeps_its_kind_in_the_three_fields_that_every_release_reads(notice, text):
    assert str(notice) == text
    assert Notice.parse(text) == notice


def test_the_notifier_goes_on_after_any_error():
    sent = []

    def run(_sql, arguments):
        sent.extend(arguments)
        if len(sent) == 1:
            raise RuntimeError

    with capture_logs() as logged:
        notifier = Notifier(run)
        notifier.send(Notice(MATCH, "a", 1))
        eventually(lambda: sent)
        notifier.send(Notice(MATCH, "b", 1))
        notifier.close()
    assert sent == ["a 1 *", "b 1 *"]
    assert [(line["event"], line["chore"]) for line in logged] == [("chore failed", "notifier")]
