"""Sets of cards as integers, which numba can compile and plain Python can run.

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
    """From the lowest bit up. Compiled code has no generators, and loops by itself."""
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
    """Those of `cards` that outrank every one of `rivals`, all being of one suit."""
    return cards & -1 << width(rivals)


def rank(cards: Cards) -> int:
    """The rank of the highest card of a holding, from 2 to 14."""
    return width(cards >> 1) & 15


def suit_of(card: Cards) -> Cards:
    return ONE_SUIT << (width(card) & 48)


def has(holding: Cards, ranks: Cards) -> bool:
    """Whether a holding in one suit includes all of `ranks`."""
    return 4 * count(holding & ranks) == count(ranks)


def lowest_of_equals(cards: Cards, rivals: Cards) -> Cards:
    """The lowest card of each run in `cards` that none of `rivals` interrupts."""
    gaps = PACK & ~(cards | rivals | ACES)
    # Adding carries each card up through the gaps above it, and onto the next card in play.
    return cards & ~(gaps + ((cards & ~ACES) << 1))


def whole_suits(cards: Cards) -> Cards:
    """Every suit that has a card among `cards`."""
    return (((cards >> 2) + (PACK >> 2)) >> 13 & EACH_SUIT) * ONE_SUIT


def noted(notes: SuitsBySeat, seat: int, suit: Cards) -> SuitsBySeat:
    return notes | (suit & TWOS) >> 2 << seat


def suits_of(notes: SuitsBySeat, seat: int) -> Cards:
    """The suits noted for `seat`, which may be counted on past 3: `seat + 2` is its partner."""
    return (notes >> (seat & 3) & EACH_SUIT) * ONE_SUIT
