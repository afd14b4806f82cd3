"""One person at a table with three computers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, FOLLOW_SUIT, one_suit_each, suit


def test_a_whole_hand_by_pointer_ends_in_the_record(ada):
    ada.arrive()
    ada.press("Settings")
    ada.page.get_by_label("Length").select_option("1 hand")
    ada.press("Save")
    expect(ada.button("Settings")).to_contain_text("1 hand")
    ada.press("New match")

    for label in [*["Next trick"] * 12, "Score the hand"]:
        ada.play_a_card()
        expect(ada.page.locator("#trick .winner")).to_have_count(1)
        expect(ada.trick).to_have_count(4)
        ada.press(label)

    verdict = ada.panel.get_by_role("heading")
    expect(verdict).to_have_text(re.compile("You win!|You lose"))
    won = int(verdict.inner_text() == "You win!")
    ada.page.get_by_role("link", name="Leave").click()
    record = ada.page.get_by_role("row", name="All").get_by_role("cell")
    expect(record).to_have_text(["1", str(won), str(1 - won), "0"])


def test_a_whole_hand_by_keyboard_alone(new_visitor):
    ada = new_visitor(DESKTOP)
    ada.sit(settings={"target": 10})

    for left in reversed(range(13)):
        expect(ada.playable.first).to_be_visible()
        ada.key("Escape")
        ada.key("ArrowRight")
        ada.key("Enter" if left % 2 else "Space")
        expect(ada.page.locator("#advance")).to_be_enabled()
        expect(ada.cards).to_have_count(left)
        ada.key("n")

    expect(ada.panel).to_contain_text("Each trick over six scores one")
    expect(ada.panel.get_by_role("heading")).to_be_focused()
    ada.key("s")
    expect(ada.dialog.get_by_role("link", name="Review hand 1")).to_be_visible()
    ada.key("Enter")
    expect(ada.dialog).to_have_count(0)
    ada.key("Enter")
    expect(ada.cards).to_have_count(13)


def test_the_keys_move_the_cursor_undo_and_pause(ada):
    ada.sit(setup=one_suit_each("hearts"))
    expect(ada.playable).to_have_count(13)
    press = ada.key
    for key, card in [("Right", "Ace"), ("Right", "King"), ("Up", "Ace"), ("Left", "Two")]:
        press(f"Arrow{key}")
        expect(ada.button(f"{card} of spades")).to_be_focused()
    press("Escape")
    expect(ada.page.locator("#hand :focus")).to_have_count(0)

    press("ArrowDown")
    press("Enter")
    expect(ada.button("Undo play")).to_be_enabled()
    expect(ada.button("King of spades")).to_be_focused()
    press("z")
    expect(ada.playable).to_have_count(13)
    press("p")
    expect(ada.cards).to_have_count(0)
    press("p")
    expect(ada.playable).to_have_count(13)
    press("p")
    expect(ada.panel.get_by_role("heading")).to_be_focused()
    press("Enter")
    expect(ada.playable).to_have_count(13)
    press("h")
    expect(ada.page.locator("#hand .hinted")).to_be_focused()


def test_a_card_that_cannot_be_played_gives_the_servers_reason(ada):
    ada.sit(setup=FOLLOW_SUIT)
    expect(ada.playable).to_have_accessible_name("Two of hearts")
    expect(ada.page.get_by_role("img", name="Turn-up: Two of spades")).to_be_visible()
    expect(ada.page.locator(".seat.left")).to_contain_text("Dealer")

    ada.button("Ace of spades").click(force=True)

    expect(ada.status).to_have_text("Hearts were led and you still hold a heart.")
    expect(ada.log).to_contain_text("Hearts were led and you still hold a heart.")
    assert ada.own_plays() == []


def test_hint_undo_and_previous_trick(ada):
    ada.sit(setup=FOLLOW_SUIT)
    ada.press("Hint")
    expect(ada.status).to_have_text("The two of hearts is the only card that you may play.")
    expect(ada.page.locator("#hand .hinted")).to_have_accessible_name("Two of hearts")

    ada.press("Two of hearts")
    expect(ada.page.locator("#trick .winner")).to_have_accessible_name(
        "West: Two of spades, the winner"
    )
    ada.press("Undo play")
    expect(ada.trick).to_have_count(2)
    expect(ada.cards).to_have_count(13)
    expect(ada.page.get_by_role("img", name="Turn-up")).to_be_visible()

    ada.press("Two of hearts")
    ada.press("Next trick")
    ada.press("Previous trick")
    expect(ada.dialog.get_by_role("listitem")).to_have_text(["North", "East", "You", "West"])
    expect(ada.dialog).to_contain_text("The two of spades is the highest trump played.")


def test_cards_arrive_one_at_a_time_even_with_reduced_motion_and_are_announced(ada):
    ada.sit(setup=one_suit_each("spades"))
    expect(ada.playable).to_have_count(13)
    ada.page.locator("#trick").evaluate("""(trick) => {
        window.counts = [];
        new MutationObserver(() => counts.push(trick.children.length))
            .observe(trick, { childList: true });
    }""")

    ada.press("Ace of spades")

    expect(ada.log).to_contain_text(
        re.compile("You played the ace of spades.West played .*North .*East .*You won the trick")
    )
    assert ada.page.evaluate("counts") == [1, 2, 3, 4]


def test_pausing_or_leaving_the_tab_hides_the_hand(ada):
    ada.sit()
    for pause in (lambda: ada.press("Pause"), ada.leave_the_tab):
        expect(ada.playable.first).to_be_visible()
        version = ada.call("GET", ada.match)["version"]
        pause()
        expect(ada.cards).to_have_count(0)
        assert ada.call("GET", f"{ada.match}?after={version}&wait=30")["paused"]
        ada.press("Resume")
    expect(ada.cards).to_have_count(13)


def test_a_summary_explains_trick_points_and_honours(ada):
    ada.sit(settings={"honours": "capped", "target": 10}, setup=one_suit_each("spades"))
    ada.finish_hand_elsewhere()

    expect(ada.panel).to_contain_text("We took 13 tricks. Each trick over six scores one: 7 points")
    expect(ada.panel).to_contain_text("We were dealt 4 honours: 2 points. Honours stop at 9")
    expect(ada.panel.get_by_role("row").last.get_by_role("cell")).to_have_text(["9", "0"])

    ada.press("Next hand")
    expect(ada.cards).to_have_count(13)
    ada.press("Score sheet")
    ada.press("Explain hand 1")
    expect(ada.dialog).to_contain_text("We took 13 tricks.")


@pytest.mark.parametrize(
    ("trump", "head_start", "verdict"),
    [("spades", 0, "You win!"), ("hearts", 0, "You lose"), ("spades", 7, "a draw")],
)
def test_a_match_ends_with_a_verdict_and_a_rematch(ada, trump, head_start, verdict):
    score = {"north_south": 0, "east_west": head_start}
    ada.sit(settings={"hands": 1, "advance": "auto"}, setup=one_suit_each(trump, score=score))
    ada.finish_hand_elsewhere()
    expect(ada.panel.get_by_role("heading")).to_contain_text(verdict)
    expect(ada.panel.locator(".won .crown")).to_have_count(int(verdict == "You win!"))
    expect(ada.panel.locator(".lost")).to_have_count(int(verdict == "You lose"))

    ada.press("Rematch")

    expect(ada.cards).to_have_count(13)
    assert ada.call("GET", ada.match)["next_match_id"] in ada.page.url


def test_a_table_that_does_not_wait_still_shows_the_summary(ada):
    ada.sit(settings={"target": 10, "advance": "auto"}, setup=one_suit_each("spades"))
    for card in suit("S")[:-1]:
        ada.call("POST", f"{ada.match}/seats/south/plays", json={"card": card})
    expect(ada.playable).to_have_count(1)
    ada.press("Two of spades")

    expect(ada.panel).to_contain_text("Hand 1 to us")
    assert ada.call("GET", ada.match)["hand_number"] == 2
    ada.press("Next hand")
    expect(ada.cards).to_have_count(13)


def test_sound_starts_off_and_the_choice_is_kept(ada):
    ada.page.add_init_script("window.notes = 0; OscillatorNode.prototype.stop = () => notes++")
    ada.sit(setup=one_suit_each("spades"))
    ada.play_a_card()
    expect(ada.button("Next trick")).to_be_enabled()
    assert ada.page.evaluate("notes") == 0

    ada.choose_from_menu("Preferences")
    ada.dialog.get_by_label("Sound").check()
    ada.confirm("Close")
    ada.press("Next trick")
    ada.play_a_card()
    expect(ada.button("Next trick")).to_be_enabled()

    assert ada.page.evaluate("notes") > 0
    assert ada.page.evaluate("localStorage['whist.sound']") == "on"
