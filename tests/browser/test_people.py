"""Two people who find, invite, report and block each other, with no link."""

from playwright.sync_api import expect

from tests.browser.network import dropped, unanswered
from tests.support.client import Api, ok
from tests.support.people import Person


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name, exact=True)


def test_a_friend_is_invited_by_handle_declines_comes_and_is_a_recent_player(ada, bo):
    ada.become_a_player("Ada")
    bo.become_a_player("<b>Bo</b>")
    bo.arrive()
    link(bo, "People").click()
    handle = bo.page.locator(".headline-handle").inner_text()

    ada.arrive()
    link(ada, "People").click()
    field = ada.page.get_by_label("Their handle")
    field.fill("BBBBBBBBBB")
    ada.press("Invite")
    expect(ada.page.get_by_role("alert")).to_have_text("No player has that handle.")
    field.fill(f" {handle[:5].lower()} {handle[5:]}")
    ada.key("Enter")
    north = ada.page.get_by_role("listitem", name="Partner, North")
    expect(north).to_contain_text("<b>Bo</b>Invited, not here yet")

    expect(bo.page.locator("#page")).to_contain_text("Ada invites you")
    link(bo, "Start").click()
    invitations = bo.page.locator("#invitations")
    expect(invitations).to_contain_text("Ada invites youAs their partner")
    expect(bo.page).to_have_title("Invitation · Whist")
    with unanswered(bo.page, "DELETE", "**/v1/invitations/*"):
        bo.press("Decline")
        expect(bo.dialog).to_contain_text("cannot be reached")
    bo.confirm("Try again")
    expect(invitations).to_be_empty()
    expect(north).to_contain_text("Declined the invitation")

    # A wrong handle costs the seat nothing, not even its link.
    west = ada.page.get_by_role("listitem", name="Opponent, West")
    west.get_by_role("button", name="Pick a player").click()
    ada.dialog.get_by_label("Their handle").fill("BBBBBBBBBB")
    ada.confirm("Invite")
    expect(ada.dialog).to_contain_text("No player has that handle.")
    expect(west.get_by_label("Link for West")).to_be_attached()
    ada.dialog.get_by_label("Their handle").fill(handle)
    ada.confirm("Invite")
    expect(west).to_contain_text("Invited, not here yet")
    ada.page.reload()
    expect(west).to_contain_text("<b>Bo</b>")
    for seat in ("North", "East"):
        row = ada.page.get_by_role("listitem", name=seat)
        row.get_by_role("button", name="Use a computer").click()
        expect(row).to_contain_text("Computer")

    expect(invitations).to_contain_text("As their opponent")
    with dropped(bo.page, "POST", "**/join"):
        bo.press("Accept")
        expect(bo.dialog).to_contain_text("cannot be reached")
    bo.confirm("Try again")
    for visitor in (ada, bo):
        expect(visitor.cards).to_have_count(13)

    # In mid-match, an invitation does not take the player away from the table.
    bo.page.locator("#felt").get_by_role("button", name="Ada").click()
    bo.confirm("Invite")
    expect(bo.dialog).to_contain_text("Invitation sent")
    bo.confirm("Close")
    expect(bo.cards).to_have_count(13)

    ada.choose_from_menu("Back to the start")
    expect(ada.page.locator("#invitations")).to_contain_text("<b>Bo</b> invites you")
    ada.page.locator("#recent").get_by_role("button", name=handle).click()
    ada.confirm("Invite")
    expect(north).to_contain_text("Invited, not here yet")
    for visitor in (ada, bo):
        visitor.forgive_failed_requests()


def test_a_nuisance_is_reported_and_blocked_from_a_result_and_later_unblocked(ada):
    token = ada.become_a_player("Ada")
    handle = ada.call("GET", "players/me")["handle"]
    with Api(ada.url) as api:
        pest = Person(api, "Pest")
        game = api.create(token, seats={"west": {"handle": pest.handle}}, settings={"hands": 1})
        ok(pest.join(game))
        game.finish()
        api.create(pest.token, seats={"west": {"handle": handle}})

    ada.open_table(game.id)
    ada.panel.get_by_role("button", name="Pest").click()
    expect(ada.dialog).to_contain_text(pest.handle)
    ada.confirm("Report")
    ada.confirm("Holding up play")
    expect(ada.dialog).to_contain_text("Report sent")
    [report] = ada.call("GET", "players/me/export")["reports"]
    assert (report["name"], report["reason"], report["match_id"]) == ("Pest", "stalling", game.id)
    ada.confirm("Close")

    ada.choose_from_menu("Back to the start")
    invitations, recent = ada.page.locator("#invitations"), ada.page.locator("#recent")
    expect(recent).to_contain_text("Pest")
    invitations.get_by_role("button", name="Pest").click()
    ada.confirm("Block")
    expect(ada.dialog).to_contain_text("Block Pest?")
    ada.confirm("Block")
    expect(ada.dialog).to_contain_text("Player blocked")
    ada.confirm("Close")
    expect(invitations).to_be_empty()
    expect(recent).to_be_empty()

    link(ada, "People").click()
    ada.press("Unblock")
    expect(ada.page.locator("#page")).to_contain_text("You have not blocked anyone.")
    expect(ada.button("Pest")).to_be_visible()
