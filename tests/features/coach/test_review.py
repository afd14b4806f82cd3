"""Reviews of scored hands, and analyses of the turn in hand."""

import pytest

from tests.support.client import FOUR_CLIENTS, SEATS, ok, refusal
from tests.support.deals import BOOK_DEAL, book_table, play_cards

ONE_HAND = {"hands": 1, "advance": "auto", "hints": True}


def review(game, seat="south", token=None):
    return game.get("/hands/1/review", token or game.spectator, seat=seat)


def hint_for(game, seat="south", **query):
    return game.get(f"/seats/{seat}/hint", game.tokens[seat], **query)


def analysis(game, seat="south"):
    return hint_for(game, seat, analysis="true")


def test_a_review_judges_each_card_as_an_analysis_would_have_at_the_time(api):
    game, seen = api.create(settings=ONE_HAND, setup={"seed": 3}), []
    while (view := game.view())["phase"] != "finished":
        seen.append((view["legal_cards"], ok(analysis(game))))
        ok(game.play("south", view["legal_cards"][0]))

    reviewed = ok(review(game))
    assert reviewed == ok(review(game, token=game.tokens["south"]))
    assert [play["trick_number"] for play in reviewed["plays"]] == [*range(1, 14)]
    assert reviewed["tricks_lost"] == pytest.approx(
        sum(at["tricks_lost"] for at in reviewed["plays"])
    )
    assert reviewed["tricks_lost"] > 0
    for play, (legal, hint) in zip(reviewed["plays"], seen, strict=True):
        assert play["card"] == legal[0]
        assert (play["book_card"], play["reason"]) == (hint["card"], hint["reason"])
        assert (play["best_card"], play["options"]) == (hint["best_card"], hint["options"])
        assert {option["card"] for option in play["options"]} == {*legal}
        assert (play["verdict"] == "forced") == (len(legal) == 1)
        assert (play["tricks_lost"] > 0) == (play["verdict"] not in ("forced", "good"))
        assert (play["tricks_lost"] > 0) == (play["explanation"] is not None)

    hand, par = ok(game.get("/hands/1")), ok(game.get("/hands/1/par"))
    for play, trick in zip(reviewed["plays"], hand["played_tricks"], strict=True):
        assert play["trick"] == trick["cards"][: trick["cards"].index(play["card"])]
    worst = max(reviewed["plays"], key=lambda play: play["tricks_lost"])
    assert reviewed["worst_trick_number"] == worst["trick_number"]
    assert reviewed["summary"]["params"] == {
        "variant": worst["explanation"]["code"],
        "trick_number": worst["trick_number"],
        "par": round(par["north_south"], 1),
        "tricks": hand["tricks"]["north_south"],
    }
    assert (reviewed["par"], reviewed["tricks"]) == (
        par["north_south"],
        hand["tricks"]["north_south"],
    )


def test_the_review_never_faults_the_coachs_hint_and_the_books_is_unchanged(api):
    game, overruled = api.create(settings=ONE_HAND, setup={"seed": 4}), 0
    while game.table()["phase"] != "finished":
        book, hint = (ok(hint_for(game, **query)) for query in ({}, {"advisor": "coach"}))
        assert (hint["book_card"], book) == (book["card"], ok(hint_for(game, advisor="book")))
        if hint["card"] == book["card"]:
            assert (hint["reason"], hint["explanation"]) == (book["reason"], None)
        else:
            assert hint["explanation"]["params"]["best_card"] == hint["card"]
            overruled += 1
        ok(game.play("south", hint["card"]))

    reviewed = ok(review(game))
    assert overruled > 0
    assert {play["verdict"] for play in reviewed["plays"]} == {"good", "forced"}
    assert (reviewed["worst_trick_number"], reviewed["summary"]["code"]) == (None, "well_played")


def test_a_missed_ruff_is_searched_until_it_is_not_called_good(api):
    game = api.create(settings=ONE_HAND, setup={"seed": 1000})
    for card in ["AC", "4S", "KS", "7C", "8D", "4D", "7S", "JC", "TS", "3H", "4H", "QH", "JH"]:
        ok(game.play("south", card))
    plays = ok(review(game))["plays"]
    assert plays[6]["verdict"] != "good"
    for play in plays:
        values = {option["card"]: option["expected_tricks"] for option in play["options"]}
        assert play["verdict"] != "good" or max(values.values()) - values[play["card"]] < 0.3

    for language, words in {"es": "baza", "ja": "トリック"}.items():
        path, headers = f"{game.path}/hands/1/review?seat=south", {"Accept-Language": language}
        translated = ok(api.send_as("GET", path, game.host, headers=headers))
        assert words in translated["summary"]["message"]
        explained = [one["plays"][6]["explanation"] for one in (translated, {"plays": plays})]
        assert explained[0]["params"] == explained[1]["params"]
        assert explained[0]["message"] != explained[1]["message"]


def test_cards_that_south_had_not_seen_change_neither_its_review_nor_its_analysis(api):
    swaps = {"AS": "KS", "KS": "QS", "QS": "AS", "AH": "2H", "2H": "AH", "KD": "JC", "JC": "KD"}
    swapped = {seat: [swaps.get(at, at) for at in BOOK_DEAL["hands"][seat]] for seat in SEATS}
    told = []
    for hands in (BOOK_DEAL["hands"], swapped):
        setup = {"deals": [{**BOOK_DEAL, "hands": hands}]}
        game = api.create(settings=ONE_HAND, seats=FOUR_CLIENTS, setup=setup)
        play_cards(game, "2D 4D QD AD")
        analysed = ok(hint_for(game, analysis="true", advisor="coach"))
        play_cards(game, "5C")
        game.finish()
        told.append((analysed, ok(review(game))["plays"][:2]))
    assert told[0] == told[1]


def test_a_hand_is_not_reviewed_until_it_is_scored(api):
    game = api.create(settings={"hands": 1})
    game.play_until(lambda table: (table["trick_number"], table["to_play"]) == (13, None))
    problem = review(game).json()
    assert (problem["status"], problem["params"]) == (404, {"variant": "hand", "number": 1})
    assert refusal(review(game, seat="middle")) == (422, "invalid_request")


def test_an_analysis_is_refused_whenever_a_hint_is(api):
    assert refusal(analysis(book_table(api, hints=False), "west")) == (409, "hints_disabled")
    game = book_table(api, hints=True)
    assert refusal(analysis(game)) == refusal(hint_for(game, advisor="coach"))
    assert refusal(analysis(game)) == (409, "not_your_turn")
    hint = ok(game.get("/seats/west/hint", game.tokens["west"]))
    assert hint.keys() == {"card", "reason", "names_card"}


def test_reviews_and_analyses_have_a_limit_of_their_own(start_app):
    game = start_app(WHIST_REVIEWS_PER_MINUTE="1").create(settings=ONE_HAND)
    assert [analysis(game).status_code for _ in range(2)] == [200, 429]
    assert hint_for(game, advisor="coach").status_code == 429
    ok(game.get("/seats/south/hint", game.tokens["south"]))
    game.finish()
    assert refusal(review(game, token=game.tokens["south"])) == (429, "rate_limited")
