"""Every claim that a hint makes is true of the position in which it is given."""

from collections import Counter
from itertools import chain

from tests.bench.strength_pimc import solve
from tests.bots.positions import CASES, on_file, turns, wayward
from tests.bots.seen import Seen
from whist_api import bots
from whist_api.bots import book, history
from whist_api.bots.bits import CARD, bits_of
from whist_api.kit.players import any_card
from whist_api.rules.cards import ACE, JACK, KING, QUEEN, TEN
from whist_api.rules.catalogue import hints
from whist_api.rules.settings import TrumpRule


def is_lowest(s):
    return s.card == s.holding[-1]


def is_cheapest_winner(s):
    return s.card == s.winners[-1]


def is_void(s):
    return s.place > 1 and s.suit is not s.trick.led_suit


def leads_trump_against_some(s):
    return s.place == 1 and s.suit is s.trump and s.theirs(s.trump)


def returns_partners_suit(s):
    return s.place == 1 and s.openers(s.suit)[:1] == [s.partner]


def opens(s):
    return s.place == 1 and not s.openers(s.suit)


def has_an_equal(s):
    higher = [card for card in (*s.holding, *s.out) if card.suit is s.suit]
    higher = [card for card in higher if card.rank > s.card.rank]
    return bool(higher) and min(higher, key=lambda card: card.rank) in s.held


def next_cannot_beat(s):
    return s.place == 4 or not (s.may_hold(s.suit, s.left, above=s.card.rank) or s.may_ruff(s.left))


def is_as_good_as_the_highest(s):
    higher = s.may_hold(s.suit, s.left, above=s.card.rank)
    return s.place == 3 and s.wins(s.card) and all(card.rank > max(s.ranks) for card in higher)


def partner_called(s):
    thrown = [
        card for trick in s.hand.tricks for seat, card in trick.plays[1:] if seat is s.partner
    ]
    pairs = [(high, low) for at, high in enumerate(thrown) for low in thrown[at:]]
    return any(high.suit is low.suit is not s.trump and high.rank > low.rank for high, low in pairs)


def takes_more(s):
    totals = Counter()
    for layout in s.layouts():
        totals.update(solve(s.knowledge, layout))
    return len(s.held) == 2 and totals[s.card] > min(totals.values())


def takes_more_and_never_fewer(s):
    now = history.positions(s.hand)[-1]
    usual = CARD[book.apply_maxims(now, bits_of(s.held))[0]]
    results = [solve(s.knowledge, layout) for layout in s.layouts()]
    gains = [result[s.card] - result[usual] for result in results]
    return s.place == 4 and max(gains) > 0 and min(gains) >= 0


def suit_goes_round_again(s):
    followers = [seat for seat in (s.left, s.partner, s.right) if s.may_hold(s.suit, seat)]
    return sum(card.suit is s.suit for card in s.out) > len(followers)


def has_the_upper_hand(s):
    longer = len(s.holding) > len(s.theirs(s.trump))
    return longer or not s.theirs(s.trump, above=max(s.ranks))


def may_be_ruffed(s):
    return s.place < 4 and s.may_ruff(s.left) and is_cheapest_winner(s)


def splits(s):
    return (
        s.place == 2
        and s.wins(s.card)
        and len([rank for rank in s.ranks if rank >= s.card.rank]) > 1
    )


CLAIMS = {
    "only_card": lambda s: s.knowledge.legal_cards == (s.card,),
    "count_last_tricks": takes_more,
    "count_last_to_play": takes_more_and_never_fewer,
    "answer_trump_call": lambda s: (
        leads_trump_against_some(s)
        and partner_called(s)
        and s.card == s.holding[0 if len(s.holding) <= 3 or ACE in s.ranks else -1]
    ),
    "lead_trumps_from_five": lambda s: leads_trump_against_some(s) and len(s.holding) >= 5,
    "return_trumps": lambda s: leads_trump_against_some(s) and returns_partners_suit(s),
    "draw_trumps": lambda s: leads_trump_against_some(s) and has_the_upper_hand(s),
    "only_trumps_left": lambda s: all(card.suit is s.trump for card in s.held),
    "cash_master": lambda s: (
        not s.may_hold(s.suit, s.left, s.partner, s.right, above=s.card.rank)
        and not (s.may_ruff(s.left) or s.may_ruff(s.right))
    ),
    "cash_established": lambda s: (
        not s.theirs(s.suit, above=s.card.rank) and not (s.may_ruff(s.left) or s.may_ruff(s.right))
    ),
    "give_ruff": lambda s: s.place == 1 and s.may_ruff(s.partner),
    "return_higher_of_two": lambda s: (
        returns_partners_suit(s) and len(s.holding) <= 2 and s.card == s.holding[0]
    ),
    "return_lowest": lambda s: returns_partners_suit(s) and len(s.holding) >= 3 and is_lowest(s),
    "lead_king": lambda s: opens(s) and s.card.rank == KING and s.ranks & {ACE, QUEEN},
    "lead_ace": lambda s: (
        opens(s) and s.card.rank == ACE and (len(s.holding) >= 5 or s.ranks >= {QUEEN, JACK})
    ),
    "lead_from_sequence": lambda s: (
        s.ranks & {s.card.rank - 1, s.card.rank + 1} and s.theirs(s.suit, above=s.card.rank)
    ),
    "lead_fourth_best": lambda s: opens(s) and s.card == s.holding[3],
    "lead_short_suit": lambda s: (
        opens(s)
        and len(s.holding) <= 3
        and s.card == s.holding[-1 if len(s.holding) == 3 and max(s.ranks) >= QUEEN else 0]
    ),
    "lead_singleton": lambda s: (
        s.holding == [s.card]
        and any(card.suit is s.trump for card in s.held)
        and suit_goes_round_again(s)
    ),
    "continue_suit usual": lambda s: (
        s.openers(s.suit) and len(s.holding) > 1 and s.theirs(s.suit, above=s.card.rank)
    ),
    "continue_suit nothing_better": lambda s: s.place == 1 and s.theirs(s.suit, above=s.card.rank),
    "force_trump": lambda s: (
        not s.theirs(s.suit, above=s.card.rank) and (s.may_ruff(s.left) or s.may_ruff(s.right))
    ),
    "second_hand_low": lambda s: s.place == 2 and is_lowest(s),
    "split_honours usual": lambda s: (
        splits(s)
        and s.card.rank >= JACK
        and any(rank >= JACK and rank + 1 in s.ranks for rank in s.ranks)
    ),
    "split_honours from_the_ten": lambda s: splits(s) and s.card.rank == TEN,
    "cover_honour": lambda s: s.card.rank > s.best.rank >= JACK and s.suit is s.best.suit,
    "play_master usual": lambda s: (
        s.wins(s.card)
        and next_cannot_beat(s)
        and not s.may_hold(s.suit, s.partner, above=s.card.rank)
    ),
    "play_master next_cannot_beat": lambda s: s.wins(s.card) and next_cannot_beat(s),
    "play_master may_be_ruffed": may_be_ruffed,
    "third_hand_high usual": lambda s: is_as_good_as_the_highest(s) and has_an_equal(s),
    "third_hand_high no_equals": lambda s: is_as_good_as_the_highest(s) and not has_an_equal(s),
    "finesse": lambda s: (
        ACE in s.ranks
        and s.wins(s.card)
        and [card.rank for card in s.may_hold(s.suit, s.left, above=s.card.rank)] == [KING]
        and s.may_hold(s.suit, s.partner, s.right, above=QUEEN)
    ),
    "win_cheaply usual": lambda s: is_cheapest_winner(s) and next_cannot_beat(s),
    "win_cheaply may_be_ruffed": may_be_ruffed,
    "partner_is_winning usual": lambda s: s.trick.winner is s.partner and not s.wins(s.card),
    "partner_is_winning must_beat_it": lambda s: (
        s.trick.winner is s.partner and s.winners == [*s.knowledge.legal_cards] and is_lowest(s)
    ),
    "cannot_win": lambda s: not s.winners and is_lowest(s) and not is_void(s),
    "ruff": lambda s: is_void(s) and is_cheapest_winner(s) and s.best.suit is not s.trump,
    "overruff": lambda s: (
        is_void(s)
        and is_cheapest_winner(s)
        and s.best.suit is s.trump
        and s.trick.winner is not s.partner
    ),
    "keep_trumps": lambda s: (
        s.place == 2
        and len(s.winners) >= 4
        and s.suit is not s.trump
        and s.may_hold(s.best.suit, s.partner, above=s.best.rank)
    ),
    "discard": lambda s: is_void(s) and not s.winners,
}


def test_every_sentence_is_met_in_play_and_is_true_whenever_it_is_said():
    met = set()
    for knowledge in chain(
        map(on_file, CASES),
        turns(range(60)),
        turns(range(60, 160), wayward),
        turns(range(160, 200), any_card, TrumpRule.ROTATION_NO_TRUMP),
    ):
        card, reason = bots.hint(knowledge)
        sentence = f"{reason.code} {reason.params.get('variant', '')}".strip()
        assert CLAIMS[sentence](Seen(knowledge, card)), (reason.message, knowledge)
        met.add(sentence)
    assert met == {f"{each.code} {each.variant or ''}".strip() for each in hints.MESSAGES}
