"""Two people play a duplicate as partners."""

from playwright.sync_api import expect

from tests.browser.clubs import link, play_out, rows, says
from tests.support.tournaments import Club


def test_partners_enter_by_a_link_and_are_dealt_a_board_when_both_ask(ada, bo):
    ada.become_a_player("Ada")
    bo.become_a_player("Bo")
    ada.page.goto(f"{ada.url}/play#host")
    ada.page.get_by_role("radio", name="Pairs").check()
    ada.page.get_by_label("Boards", exact=True).fill("3")
    ada.press("Create the tournament")
    says(ada, "You have no partner yet.")
    bo.page.goto(ada.page.get_by_label("Link for your partner").input_value())
    bo.press("Enter the tournament")
    expect(rows(ada).locator("bdi")).to_have_text(["Ada", "Bo"])

    ada.press("Play board 1 of 3")
    says(ada, "Waiting for Bo.")
    says(bo, "Ada is ready, and is waiting for you.")
    bo.press("Play board 1 of 3")
    play_out(ada, bo)

    for visitor in (ada, bo):
        link(visitor, "Back to the tournament").click()
    bo.press("Play board 2 of 3")
    says(bo, "Waiting for Ada.")
    bo.arrive()
    ada.press("Play board 2 of 3")
    expect(bo.dialog).to_contain_text("Your partner has begun a board")
    bo.confirm("Go to your table")
    play_out(ada, bo)

    link(ada, "Back to the tournament").click()
    ada.press("Play board 3 of 3")
    ada.press("Play with a computer")
    ada.confirm("Play with a computer")
    link(bo, "Back to the tournament").click()
    says(bo, "This board is being played without you.")
    play_out(ada)
    says(bo, "You have played every board.")


def test_one_whose_partner_withdraws_plays_on_with_a_computer(ada, api):
    club = Club(api, format="pairs", boards=2)
    south, north = club.pair("Ada", "Bo")
    south.next(alone=True)
    south.play_board()
    ada.page.add_init_script(f"localStorage['whist.player'] = '{south.token}'")
    ada.page.goto(f"{ada.url}/play#tournament={club.id}")
    ada.press("Play board 2 of 2")
    says(ada, "Waiting for Bo.")

    north.withdraw()

    expect(ada.cards).to_have_count(13)
