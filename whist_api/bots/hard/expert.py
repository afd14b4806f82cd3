"""The expert: a seat that plays by the network, with a leaning to the book's card.

It is Hard's picture of a good player, for playing guesses out and for reading the other seats.
"""

from whist_api.bots.bits import Cards, count, lowest, suits_of
from whist_api.bots.book import apply_maxims
from whist_api.bots.book.maxims import Maxim
from whist_api.bots.hard.choices import including, natural
from whist_api.bots.hard.features import Outlook, features_of, kind_of, look
from whist_api.bots.hard.network import TRICK, Weights, score
from whist_api.bots.position import LEADER, Position

# What another card must gain over the book's, which partner reads best.
CLEAR_GAIN = TRICK // 50
SURE_GAIN = TRICK // 6
EARLY_TRICKS = 5


def expert_card(weights: Weights, now: Position, held: Cards) -> Cards:
    cards = natural(now, held)
    if count(cards) == 1:
        return cards
    outlook = look(now, held, apply_maxims(now, held))
    cards = including(outlook.book, cards, now, held)
    best, most = 0, 0
    while cards:
        card = lowest(cards)
        appeal = judge(weights, outlook, card)
        if card == outlook.book:
            appeal += leaning(now, outlook.maxim)
        if not best or appeal > most:
            best, most = card, appeal
        cards ^= card
    return best


def judge(weights: Weights, outlook: Outlook, card: Cards) -> int:
    return score(weights, kind_of(outlook.now, card), features_of(outlook, card))


def leaning(now: Position, maxim: Maxim) -> int:
    """Partner builds on a seat's first lead, and looks for an answered call or a sure trick."""
    is_early = count(now.played) < 4 * EARLY_TRICKS
    is_first_lead = is_early and now.place == LEADER and not suits_of(now.opened, now.seat)
    is_expected = maxim == Maxim.ANSWER_TRUMP_CALL or maxim == Maxim.CASH_ESTABLISHED
    return SURE_GAIN if is_first_lead or is_expected else CLEAR_GAIN
