"""Each rated hand counts once for each player who chose a card in it, however it ends."""

from collections import Counter
from random import Random

import pytest

from tests.support.client import ok
from tests.support.clocks import delete_expired, fire_deadlines
from tests.support.people import Person
from tests.support.platforms import new_key
from tests.support.ratings import hands_of, quick_table, rated_match, rating_of, stats_of
from whist_api.features.ratings.queries import pending
from whist_api.features.ratings.service import counting

DAY = 24 * 3600


def next_hand(game):
    number = game.table()["hand_number"]
    return game.play_until(lambda table: table["hand_number"] > number or table["outcome"])


def rated_hands(game, seat="south"):
    counting.count_pending(game.api.context)
    return ok(game.get(f"/seats/{seat}/rated-hands", game.tokens[seat]))["items"]


@pytest.mark.parametrize("advance", ["auto", "manual"])
def test_a_rating_and_statistics_follow_each_hand(api_on_each_database, clock, advance):
    clock.stop()
    api = api_on_each_database
    ada, grace = Person(api), Person(api)
    api.create(ada.token, settings={"hands": 1, "advance": "auto"}).finish()
    assert (rating_of(ada), stats_of(ada)["hands"], stats_of(ada)["history"]) == (None, 0, [])

    game = rated_match(ada, advance=advance)
    next_hand(game)
    first = rating_of(ada)
    assert (first["hands"], first["deviation"], first["provisional"]) == (1, 248, True)
    clock.skip(DAY)
    next_hand(game)
    rating, stats = rating_of(ada), stats_of(ada)
    assert ok(grace.send("GET", f"profiles/{ada.handle}"))["rating"] == rating
    assert [{**day, "day": 0} for day in stats["history"]] == [
        {**one, "day": 0} for one in (first, rating)
    ]
    changes = [(hand["value_before"], hand["value_after"]) for hand in rated_hands(game)]
    assert changes == [(1500, first["value"]), (first["value"], rating["value"])]

    hands = [ok(game.get(f"/hands/{number}")) for number in (1, 2)]
    pars = [ok(game.get(f"/hands/{number}/par"))["north_south"] for number in (1, 2)]
    tricks = [hand["tricks"]["north_south"] for hand in hands]
    assert first["value"] == pytest.approx(1500 + 400 * (tricks[0] - pars[0]) * 0.3174, abs=0.7)
    trumps = sum(
        card[1] == hand["trump"][0].upper()
        for hand in hands
        for card in hand["deal"]["hands"]["south"]
    )
    by_chance = sum(3.8235 if hand["dealer"] == "south" else 3.0588 for hand in hands)
    assert {**stats, "history": None} == {
        "hands": 2,
        "tricks": sum(tricks),
        "par": sum(pars),
        "par_expected": 13,
        "trumps_dealt": trumps,
        "trumps_expected": round(by_chance, 2),
        "history": None,
    }
    clock.skip(1000 * DAY)
    assert rating_of(ada) == rating | {"deviation": 300}


def expire(game, clock):
    clock.skip(3 * DAY)
    delete_expired(game.api.context)
    assert game.get().status_code == 404


WAYS_OUT = {
    "leave": lambda game, _: ok(game.move("south", "leave")),
    "abandon": lambda game, _: ok(game.post("/abandon")),
    "restart": lambda game, _: ok(game.post("/restart")),
    "delete": lambda game, _: game.api.send_as("DELETE", game.path, game.host).raise_for_status(),
    "create another": lambda game, _: rated_match(game.player),
    "expire": expire,
}


@pytest.fixture
def retaining(open_context, migrated_sqlite_url, api):
    """The same application, with matches kept for a day."""
    context = open_context(WHIST_DATABASE_URL=migrated_sqlite_url, WHIST_RETENTION_DAYS="1")
    api.context = context
    return api


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("cards", [0, 2])
def test_a_hand_that_is_given_up_counts_if_a_card_was_chosen(retaining, clock, way, cards):
    ada = Person(retaining)
    game = rated_match(ada)
    game.player = ada
    for _ in range(cards):
        game.step()
    WAYS_OUT[way](game, clock)
    assert hands_of(ada) == stats_of(ada)["hands"] == bool(cards)
    retaining.send_as("DELETE", game.path, game.host)
    assert hands_of(ada) == stats_of(ada)["hands"] == bool(cards)


@pytest.mark.parametrize("turns", ["cm", "mc", "cmcmc"])
def test_being_played_for_forfeits_at_once_and_par_waits_for_the_cards(api, clock, turns):
    ada = Person(api)
    game = rated_match(ada, turn_seconds=30)
    for turn in turns:
        if turn == "c":
            game.step()
        else:
            clock.skip(31)
            fire_deadlines(api.context)
    rating, stats = rating_of(ada), stats_of(ada)
    assert (rating["hands"], stats["hands"], stats["par"], stats["tricks"]) == (1, 0, 0, 0)
    exported = ok(ada.send("GET", "players/me/export"))
    assert (exported["stats"], exported["rated_hands"]) == (stats, [])

    next_hand(game)
    assert rating_of(ada) == rating
    assert stats_of(ada)["par"] == ok(game.get("/hands/1/par"))["north_south"]
    next_hand(game)
    assert [hand["forfeited"] for hand in rated_hands(game)] == [True, False]


def test_one_who_leaves_a_quick_table_learns_no_par_and_spoils_nobodys_hand(api_on_each_database):
    *stayers, leaver = people = [Person(api_on_each_database) for _ in range(4)]
    game = quick_table(people)
    game.play_until(lambda table: table["trick_number"] == 3)
    ok(game.move(leaver.seat, "leave"))
    assert [hands_of(one) for one in people] == [0, 0, 0, 1]
    assert stats_of(leaver)["par"] == 0

    table = next_hand(game)
    assert [stats_of(one)["hands"] for one in people] == [1, 1, 1, 1]
    for one in stayers:
        team = table["seats"][one.seat]["team"]
        assert stats_of(one)["tricks"] == table["last_result"]["tricks"][team]
        assert [hand["forfeited"] for hand in rated_hands(game, one.seat)] == [False]


def test_a_key_that_ends_a_quick_table_or_seats_a_substitute_costs_nobody(api, clock):
    key = new_key(api)
    ada, substitute = Person(api, key=key), Person(api, key=key)
    game = quick_table([ada], clock)
    game.host = key
    seat = next(seat for seat in game.table()["seats"] if seat != ada.seat)
    ok(game.reassign(seat, controller="client", player_id=substitute.id))
    game.tokens[seat] = substitute.token
    game.play_until(lambda table: table["trick_number"] == 3)
    ok(game.move(seat, "leave"))
    ok(game.post("/abandon"))
    assert (hands_of(ada), hands_of(substitute)) == (0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_at_a_disorderly_table_each_hand_with_a_chosen_card_counts_once(api, clock, seed):
    rng, people = Random(seed), [Person(api) for _ in range(3)]
    game, chose = quick_table(people, clock), set()
    while game.tokens:
        game.host = next(iter(game.tokens.values()))
        table, luck = game.table(), rng.random()
        away = [seat for seat in game.tokens if table["seats"][seat]["away"]]
        if table["outcome"] or luck < 0.02 or table["hand_number"] == 3:
            seat = rng.choice([*game.tokens])
            ok(game.move(seat, "leave"))
            del game.tokens[seat]
        elif away and (table["paused"] or luck < 0.4):
            ok(game.post(f"/seats/{away[0]}/return", game.tokens[away[0]]))
        elif luck > 0.85:
            clock.skip(51)
            fire_deadlines(api.context)
        else:
            chose.add((game.step(table)["seat"], table["hand_number"]))
    expected = Counter(seat for seat, _ in chose)
    assert [hands_of(one) for one in people] == [expected[one.seat] for one in people]


def test_a_hand_outlives_its_match_a_partner_and_the_worker_that_took_it(
    api_on_each_database, clock
):
    api, key = api_on_each_database, new_key(api_on_each_database)
    ada, grace = Person(api, key=key), Person(api, key=key)
    game, context = quick_table([ada, grace], clock), api.context
    next_hand(game)
    with context.database.transaction() as tx:
        claimed = pending.claim_due(tx, context.now(), context.now() + 5000, limit=10)
    grace.delete()
    api.send_as("DELETE", game.path, key).raise_for_status()
    assert (len(claimed), hands_of(ada)) == (1, 0)

    clock.skip(6)
    rating = rating_of(ada)
    counting.count_hands(context, claimed)  # the first worker was only slow
    assert (rating["hands"], rating_of(ada), pending.count(context.database)) == (1, rating, 0)


def test_a_player_who_is_deleted_while_their_hand_is_counted_is_passed_over(api, clock):
    ada, grace = Person(api), Person(api)
    next_hand(quick_table([ada, grace], clock))
    with api.context.database.transaction() as tx:
        claimed = pending.claim_due(tx, api.context.now(), api.context.now(), limit=10)
    grace.delete()
    counting.count_hands(api.context, claimed)
    assert hands_of(ada) == 1
