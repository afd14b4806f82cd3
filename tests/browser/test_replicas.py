"""A table of friends as it is deployed: two replicas on PostgreSQL, behind nginx."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SIDEWAYS
from tests.live.replica import running_replicas
from tests.support.nginx import nginx
from tests.support.server import eventually


@pytest.fixture
def deployment(postgres, tmp_path):
    with (
        running_replicas(tmp_path, postgres.new_database(), 2) as replicas,
        nginx(tmp_path, [replica.port for replica in replicas]) as url,
    ):
        yield url, replicas


def test_friends_play_a_hand_through_both_and_outlast_one(deployment, new_visitor):
    url, replicas = deployment
    ada, bo = new_visitor(url=url), new_visitor(SIDEWAYS, url=url)
    ada.page.add_init_script(
        """localStorage["whist.friends-settings"] = '{"hands": 1, "target": null}'"""
    )
    ada.arrive()
    ada.press("Invite friends")
    bo.page.goto(ada.page.get_by_label("Link for north").input_value())
    bo.press("Join the table")
    for seat in ("West", "East"):
        row = ada.page.get_by_role("listitem", name=seat)
        row.get_by_role("button", name="Use a computer").click()
        expect(row.get_by_role("button", name="Use a computer")).to_have_count(0)
    expect(bo.cards).to_have_count(13)

    def play(cards):
        for _ in range(cards):
            eventually(lambda: ada.playable.count() or bo.playable.count(), 60)
            (ada if ada.playable.count() else bo).play_a_card()

    play(18)
    for replica in replicas:
        eventually(lambda replica=replica: '"operation":"get_seat_view"' in replica.log)
    replicas[0].kill()
    play(8)

    verdicts = [visitor.panel.get_by_role("heading") for visitor in (ada, bo)]
    expect(verdicts[0]).to_have_text(re.compile("You win!|You lose"))
    expect(verdicts[1]).to_have_text(verdicts[0].inner_text())
    # Either may happen: the host's page asks after an invite just as it is spent, and gets a 401;
    # or the kill cuts off a play, and nginx answers 502.
    for visitor in (ada, bo):
        visitor.forgive("of (401|502)")
