"""Represent sets of cards as bitmasks, in code that numba can compile and plain Python can run.

Each suit has 16 bits, and a card is the bit at its rank. So `held & suit` is a holding, two cards
of a suit compare as numbers, and 0 is no card at all.
"""

from collections.abc import Iterable, Iterator

from whist_api.rules import cards as rules

Cards = int  # any set: one card, a holding, a whole suit, several suits
SuitsBySeat = int  # a set of suits for each of the four seats

ONE_SUIT = 0x7FFC
EACH_SUIT = 0x0001_0001_0001_0001
PACK = ONE_SUIT * EACH_SUIT
SUITS = tuple(ONE_SUIT << 16 * place for place in range(4))
TWOS, NINES, TENS, JACKS, QUEENS, KINGS, ACES = (EACH_SUIT << rank for rank in (2, *range(9, 15)))
HONOURS = ACES | KINGS | QUEENS | JACKS

SUIT_BITS = dict(zip(rules.Suit, SUITS, strict=True))
BIT = {card: SUIT_BITS[card.suit] & EACH_SUIT << card.rank for card in rules.PACK}
CARD = {bit: card for card, bit in BIT.items()}


def bits_of(cards: Iterable[rules.Card]) -> Cards:
    return sum(map(BIT.__getitem__, cards))


def each(cards: Cards) -> Iterator[Cards]:
    """Yield each card from the lowest bit up. Compiled code cannot call this generator."""
    while cards:
        yield lowest(cards)
        cards &= cards - 1


def count(cards: Cards) -> int:
    return cards.bit_count()


def width(cards: Cards) -> int:
    return cards.bit_length()


def lowest(cards: Cards) -> Cards:
    return cards & -cards


def highest(cards: Cards) -> Cards:
    return cards & 1 << width(cards >> 1)


def above(cards: Cards, rivals: Cards) -> Cards:
    """Return the `cards` that outrank all `rivals`. Both sets must be of the same suit."""
    return cards & -1 << width(rivals)


def rank(cards: Cards) -> int:
    """Return the rank of the highest card of a holding, from 2 to 14."""
    return width(cards >> 1) & 15


def suit_of(card: Cards) -> Cards:
    return ONE_SUIT << (width(card) & 48)


def has(holding: Cards, ranks: Cards) -> bool:
    """Return True if a holding in one suit includes all of `ranks`."""
    return 4 * count(holding & ranks) == count(ranks)


def lowest_of_equals(cards: Cards, rivals: Cards) -> Cards:
    """Return the lowest card of each run in `cards` that none of `rivals` interrupts."""
    gaps = PACK & ~(cards | rivals | ACES)
    # Adding carries each card up through the gaps above it, and onto the next card in play.
    return cards & ~(gaps + ((cards & ~ACES) << 1))


def whole_suits(cards: Cards) -> Cards:
    """Return all 13 cards of every suit that appears in `cards`."""
    return (((cards >> 2) + (PACK >> 2)) >> 13 & EACH_SUIT) * ONE_SUIT


def with_suit(by_seat: SuitsBySeat, seat: int, suit: Cards) -> SuitsBySeat:
    return by_seat | (suit & TWOS) >> 2 << seat


def suits_of(by_seat: SuitsBySeat, seat: int) -> Cards:
    """Return the suits recorded for `seat`, which wraps around: `seat + 2` is its partner."""
    return (by_seat >> (seat & 3) & EACH_SUIT) * ONE_SUIT
