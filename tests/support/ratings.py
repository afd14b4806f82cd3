"""Rated matches, and the job that counts their hands."""

from tests.support.client import Game, ok
from tests.support.clocks import fire_deadlines
from whist_api.features.accounts.queries import find_players
from whist_api.features.ratings.models import Rating, Totals
from whist_api.features.ratings.queries.ratings import save_ratings
from whist_api.features.ratings.service.counting import count_pending


def rated_match(person, **settings):
    settings = {"hands": 4, "advance": "auto", **settings}
    return person.api.create(person.token, rated=True, settings=settings)


def quick_table(people, clock=None):
    """With a clock, computers take the seats that are left. Each person gains a `seat`."""
    for person in people:
        found = ok(person.send("POST", "quick-match"))
        person.seat = found["seat"]
    api, token = people[0].api, people[0].token
    if clock:
        clock.skip(21)
        fire_deadlines(api.context)
    seats = {person.seat: person.token for person in people}
    tokens = {"host_token": token, "spectator_token": token, "seat_tokens": seats, "invites": {}}
    return Game(api, {"id": found["match_id"], **tokens})


def rating_of(person):
    count_pending(person.api.context)
    return person.api.me(person.token)["rating"]


def hands_of(person):
    return (rating_of(person) or {"hands": 0})["hands"]


def stats_of(person):
    count_pending(person.api.context)
    return ok(person.send("GET", "players/me/stats"))


def give_rating(context, player_id, value, hands=30, played_at=None):
    [player] = find_players(context.database, [player_id])
    rating = Rating(value, 60, hands=hands, played_at=played_at or context.now())
    totals = Totals(6.25 * hands, 6.5 * hands, 3 * hands, 3.25 * hands)
    with context.database.transaction() as tx:
        save_ratings(tx, [(player_id, rating)], {player_id: totals}, {player_id: player.key_id})
