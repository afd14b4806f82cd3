"""Play a deal out, with each seat seeing only its own cards and playing in one of three styles.

The beginner is Easy and the book is Normal. The expert is Hard's model of a good player: it plays
by the network, with a bonus for the book's card.
"""

from whist_api.bots.bits import PACK, Cards, count, lowest, suits_of
from whist_api.bots.book import apply_maxims
from whist_api.bots.book.maxims import Maxim
from whist_api.bots.easy import grab
from whist_api.bots.hard.choices import including, natural
from whist_api.bots.hard.features import Outlook, features_of, kind_of, look
from whist_api.bots.hard.network import TRICK, Weights, score
from whist_api.bots.hard.rows import Integers
from whist_api.bots.position import FOURTH, LEADER, Position, after, beating, playable

STYLES = 3
EXPERT, BOOK, BEGINNER = range(STYLES)

# Partner reads the book's card best, and relies on it most for a seat's first lead, an answer to a
# call for trumps, or an established trick.
CLEAR_GAIN = TRICK // 50
SURE_GAIN = TRICK // 6
EARLY_TRICKS = 5

# The card that wins the trick in progress, the cards that win it and the later tricks, and those of
# them that ruff.
Outcome = tuple[Cards, Cards, Cards]


def play_out(
    weights: Weights, dealt: Integers, styles: Integers, pos: Position, card: Cards
) -> Outcome:
    """Play to the end of the hand, starting with `card`, and return the cards that take tricks."""
    first = winners = ruffs = 0
    while True:
        if pos.place == FOURTH:
            winner = beating(pos, card) or pos.best
            first = first or winner
            winners |= winner
            ruffs |= winner & ~pos.led
        pos = after(pos, card)
        if pos.played == PACK:
            return first, winners, ruffs
        card = card_in_style(weights, styles[pos.seat], pos, dealt[pos.seat] & ~pos.played)


def card_in_style(weights: Weights, style: int, pos: Position, held: Cards) -> Cards:
    if count(playable(pos, held)) == 1:
        return playable(pos, held)
    if style == EXPERT:
        return expert_card(weights, pos, held)
    return apply_maxims(pos, held)[0] if style == BOOK else grab(pos, held)


def expert_card(weights: Weights, pos: Position, held: Cards) -> Cards:
    cards = natural(pos, held)
    if count(cards) == 1:
        return cards
    outlook = look(pos, held, apply_maxims(pos, held))
    cards = including(outlook.book, cards, pos, held)
    best, best_value = 0, 0
    while cards:
        card = lowest(cards)
        value = card_value(weights, outlook, card)
        if card == outlook.book:
            value += book_bonus(pos, outlook.maxim)
        if not best or value > best_value:
            best, best_value = card, value
        cards ^= card
    return best


def card_value(weights: Weights, outlook: Outlook, card: Cards) -> int:
    return score(weights, kind_of(outlook.pos, card), features_of(outlook, card))


def book_bonus(pos: Position, maxim: Maxim) -> int:
    """Return what another card must gain over the book's, which is more if partner expects it."""
    is_early = count(pos.played) < 4 * EARLY_TRICKS
    is_first_lead = is_early and pos.place == LEADER and not suits_of(pos.opened, pos.seat)
    is_expected = maxim == Maxim.ANSWER_TRUMP_CALL or maxim == Maxim.CASH_ESTABLISHED
    return SURE_GAIN if is_first_lead or is_expected else CLEAR_GAIN
