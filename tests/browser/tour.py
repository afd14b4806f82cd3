"""Walks through the page. Each stops at every sight, and yields the English that is its sign."""

from playwright.sync_api import expect

from tests.browser.network import dropped
from tests.browser.visitor import FOLLOW_SUIT, one_suit_each
from tests.support.client import Api, Game, ok
from tests.support.people import Person
from tests.support.server import eventually
from tests.support.tournaments import Club, Entrant

ONE_HAND = {"hands": 1, "advance": "auto"}


def reach(visitor, sign, fragment=None):
    if fragment:
        visitor.page.goto(f"{visitor.url}/play#{fragment}")
    # The screen before stays in sight, under a cover, and may have the same sign.
    expect(visitor.page.locator("body:has(#loading[hidden], dialog[open])")).to_be_attached()
    found = visitor.page.get_by_text(visitor.translate(sign))
    expect(found.locator("visible=true").first).to_be_visible()
    expect(visitor.page.locator(".gated")).to_have_count(0)
    return sign


def choose(visitor, option):
    visitor.page.get_by_role("radio", name=visitor.translate(option)).check()


def tour_the_screens(ada, name):
    """Every screen but the table. Each player and tournament is called `name`."""
    token = ada.become_a_player(name)
    with Api(ada.url) as api:
        played = api.create(token, settings={"hands": 4, "advance": "auto"}, setup={"seed": 5})
        played.play_until(lambda table: table["hand_number"] == 3)
        api.create(token, settings=ONE_HAND).finish()
        api.create(token, settings=ONE_HAND, rated=True).finish()
        api.create(token, rated=True)
        eventually(lambda: api.me(token)["rating"])
        seats = {"south": {"name": name}, "west": {"controller": "open"}}
        friends = api.create(seats=seats, settings={"rubber": True, "turn_seconds": 60})
        duplicate = Club(api, token, name=name, format="duplicate", boards=2)
        Entrant(duplicate, token, ok(duplicate.enter(token))["id"]).play_board()
        drive = Club(api, token, format="drive", boards=2, settings={"turn_seconds": 600})
        drive.entrant(name)
        ok(drive.post("/start"))
        another = api.new_player(name=name)["token"]
        anothers = Club(api, another, name=name, format="drive", boards=2)
    ada.page.add_init_script(f"localStorage['whist.tournament.{duplicate.id}'] = 'invite'")

    yield reach(ada, "Your record", "start")
    ada.page.locator("#rated-match").click()
    yield reach(ada, "You have a rated match unfinished")
    ada.confirm("Cancel")
    ada.press("Settings")
    yield reach(ada, "Preset")
    choose(ada, "This device")
    yield reach(ada, "Four-colour pack")
    choose(ada, "You")
    yield reach(ada, "Your devices")
    ada.press("Cancel")
    ada.press("How to play")
    yield reach(ada, "Trump, and ruffing")
    invitation = f"match={friends.id}&seat=west&invite={friends.invites['west']}"
    yield reach(ada, "Join the table", invitation)
    yield reach(ada, "Luck: trumps dealt", "ratings")
    yield reach(ada, "Make a link", "devices")
    yield reach(ada, "Use this player", f"player={another}")
    yield reach(ada, "Summary", f"review={played.id}&seat=south&hand=2")
    ada.press("See the costliest card")
    yield reach(ada, "Try again from here")
    yield reach(ada, "Your tournaments", "tournaments")
    yield reach(ada, "Create the tournament", "host")
    choose(ada, "Duplicate")
    yield reach(ada, "Deals from a PBN file")
    yield reach(ada, "Enter the tournament", f"tournament={anothers.id}&invite={anothers.invite}")
    yield reach(ada, "Play each board when you like.", f"tournament={duplicate.id}")
    yield reach(ada, "Board 1 of 2", f"tournament={duplicate.id}&board=1")
    yield reach(ada, "You are the host, and are not playing.", f"tournament={drive.id}")
    yield reach(ada, "This link does not work", "match=")


def ask_and_cancel(visitor, button, question):
    visitor.button(button).first.click()
    yield reach(visitor, question)
    visitor.confirm("Cancel")


def look_and_close(visitor, item, sign):
    visitor.choose_from_menu(item)
    yield reach(visitor, sign)
    visitor.confirm("Close")


def open_table(visitor, game, sign, seat="south"):
    visitor.match = game.path.removeprefix("/v1/")
    return reach(visitor, sign, f"match={game.id}&seat={seat}")


def tour_a_solo_table(ada, name):
    token = ada.become_a_player(name)
    settings = {"preset": "traditional_honours", "rubber": True}
    with Api(ada.url) as api:
        game = api.create(token, settings=settings, setup=FOLLOW_SUIT)
        last = api.create(token, settings=ONE_HAND, setup=one_suit_each("spades"))
        last.finish()
        turn = {"seat": "south", "trick_number": 13}
        lesson = Game(api, ok(last.post("/hands/1/lessons", token, json=turn)))
        lesson.finish()

    yield open_table(ada, game, "Your turn. Hearts were led.")
    ada.button("Ace of spades").click(force=True)
    yield reach(ada, "Hearts were led and you still hold a heart.")
    ada.press("Hint")
    yield reach(ada, "is the only card that you may play.")
    ada.play_a_card()
    yield reach(ada, "won the trick.")
    ada.press("Next trick")
    ada.press("Previous trick")
    yield reach(ada, "is the highest")
    ada.confirm("Close")
    ada.press("Pause")
    yield reach(ada, "Your cards are hidden until play resumes.")
    ada.press("Resume")
    yield from look_and_close(ada, "Preferences", "Four-colour pack")
    ada.press("Menu")
    yield reach(ada, "Back to the start")
    yield from ask_and_cancel(ada, "Restart", "Restart?")
    ada.press("Menu")
    yield from ask_and_cancel(ada, "Abandon", "Abandon?")
    ada.finish_hand_elsewhere()
    yield reach(ada, "Next hand")
    ada.choose_from_menu("Score sheet")
    expect(ada.button("Explain hand 1")).to_be_visible()
    yield reach(ada, "Score sheet")
    ada.confirm("Explain hand 1")
    yield reach(ada, "Tricks taken")
    ada.confirm("Close")
    ada.call("POST", f"{ada.match}/abandon")
    yield reach(ada, "Match abandoned")
    yield open_table(ada, last, "You win!")
    yield open_table(ada, lesson, "Back to the review")


def tour_shared_tables(ada, name, let_time_pass):
    token = ada.become_a_player(name)
    seats = {"west": {"controller": "open"}, "north": {"controller": "open"}}
    with Api(ada.url) as api:
        hosted = api.create(token, seats=seats)
        ok(hosted.join("west", name=name))
        yield open_table(ada, hosted, "Send each friend the link for a seat.")
        yield from ask_and_cancel(ada, "Reopen", "Reopen?")
        yield from ask_and_cancel(ada, "Use a computer", "Use a computer?")
        yield from ask_and_cancel(ada, "New link", "New link?")
        ada.press("New link")
        ada.confirm("New link")
        yield reach(ada, "Copy link")
        ok(hosted.reassign("north", controller="computer"))
        expect(ada.cards).to_have_count(13)
        yield from look_and_close(ada, "Invite friends", "Seats")
        ada.press("Say something")
        yield reach(ada, "Mute the other players")
        ada.confirm("Close")

        settings = {"turn_seconds": 300, "advance": "manual", "undo": True, "hints": True}
        setup = one_suit_each("hearts")
        seats = {"south": {"controller": "open"}, "west": {"controller": "open"}}
        joined = api.create(seats=seats, settings=settings, setup=setup)
        ok(joined.join("south", token))
        yield open_table(ada, joined, "Play begins when every seat is taken.")
        reach(ada, "Your matches", "start")
        ok(joined.join("west", name=name))
        yield reach(ada, "Your match has begun")
        ada.confirm("Go to your table")
        yield reach(ada, "Your lead.")
        ada.press("Menu")
        yield from ask_and_cancel(ada, "Leave the table", "Leave the table?")
        yield from look_and_close(ada, "Seats", "Only the host can give a seat to someone else.")
        while not joined.table()["seats"]["south"]["away"]:
            if joined.table()["waiting_for"] == ["west"]:
                joined.step()
            else:
                let_time_pass(301)
        yield reach(ada, "a computer is playing your cards.")
        ok(joined.reassign("south", controller="computer"))
        yield reach(ada, "Your seat has gone")
        ada.page.reload()
        yield reach(ada, "The host gave your seat to someone else.")


def tour_people(ada, name):
    """Everyone is called `name`."""
    token = ada.become_a_player(name)
    handle = ada.call("GET", "players/me")["handle"]
    with Api(ada.url) as api:
        friend, other = Person(api, name), Person(api, name)
        played = api.create(token, settings=ONE_HAND, seats={"west": {"handle": friend.handle}})
        ok(friend.join(played))
        played.finish()
        api.create(friend.token, seats={"north": {"handle": handle}})
        seats = {"west": {"handle": friend.handle}, "north": {"handle": other.handle}}
        hosted = api.create(token, seats=seats)
        other.decline(other.items("invitations")[0])
    ada.api.put(f"players/me/blocks/{other.handle}").raise_for_status()

    reach(ada, "Recent players", "start")
    yield reach(ada, "As their partner")
    yield reach(ada, "Blocked players", "people")
    ada.page.get_by_role("button", name=friend.handle).click()
    yield reach(ada, "Played")
    ada.confirm("Report")
    yield reach(ada, "An offensive name")
    ada.confirm("Cheating")
    yield reach(ada, "Report sent")
    ada.confirm("Block")
    yield reach(ada, "They are not told.")
    ada.confirm("Cancel")
    yield open_table(ada, hosted, "Declined the invitation")
    ada.button("Pick a player").first.click()
    expect(ada.dialog).to_contain_text(friend.handle)
    yield reach(ada, "Their handle")
    ada.confirm("Cancel")
    ada.panel.get_by_role("button", name=name).first.click()
    ada.confirm("Invite")
    yield reach(ada, "Invitation sent")
    ada.confirm("Close")


def tour_the_other_dialogs(ada, name):
    token = ada.become_a_player(name)
    with Api(ada.url) as api:
        game = api.create(token, seats={"west": {"controller": "open"}})
        drive = Club(api, token, format="drive", boards=2, settings={"turn_seconds": 600})
        entrant = Entrant(drive, token, ok(drive.enter(token))["id"])
        yield reach(ada, "Start the drive", f"tournament={drive.id}")
        yield from ask_and_cancel(ada, "Withdraw", "Withdraw from the tournament?")
        yield from ask_and_cancel(ada, "Close now", "Close the tournament now?")
        ada.press("Start the drive")
        reach(ada, "Tournament hand")
        entrant.play_board()
        yield reach(ada, "Round 2 is dealt")
        ada.key("Escape")
        yield reach(ada, "Back to the tournament")
        ok(drive.post("/close"))
    yield reach(ada, "Final standings", f"tournament={drive.id}")
    yield from ask_and_cancel(ada, "Delete", "Delete the tournament?")

    yield reach(ada, "Already seated", f"match={game.id}&seat=west&invite={game.invites['west']}")
    ada.confirm("Close")
    ada.call("PATCH", "players/me", json={"settings": {"preset": "rubber"}})
    yield from ask_and_cancel(ada, "New match", "Play by the new settings?")
    with dropped(ada.page, "GET", "**/v1/tournaments*"):
        yield reach(ada, "That did not work", "tournaments")
    yield reach(ada, "Your matches", "start")
    ada.call("POST", "players/me/tokens")
    ada.press("Settings")
    choose(ada, "You")
    for button, question in [
        ("Cut off", "Cut off this device?"),
        ("Delete my data", "Delete your data?"),
    ]:
        ada.press(button)
        yield reach(ada, question)
        ada.key("Escape")
    suspended = ada.call("GET", "players/me") | {"suspended": True}
    ada.page.route("**/v1/players/me", lambda route: route.fulfill(json=suspended), times=1)
    yield reach(ada, "You are suspended", "suspended")
    ada.api.delete("players/me").raise_for_status()
    yield reach(ada, "The player has changed", "start")
