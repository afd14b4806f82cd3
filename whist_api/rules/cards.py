"""Define the 52 cards, and parse the ways in which people write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    @property
    def singular(self) -> str:
        return self[:-1]


Trump = Suit | None
NO_TRUMP = "no_trump"


class TrumpName(StrEnum):
    """This names a trump in JSON, where null would mean that there is no deal yet."""

    SPADES = Suit.SPADES.value
    HEARTS = Suit.HEARTS.value
    DIAMONDS = Suit.DIAMONDS.value
    CLUBS = Suit.CLUBS.value
    NONE = NO_TRUMP


TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANK_LETTERS = dict(enumerate("23456789TJQKA", start=2))
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(enumerate(_RANK_WORDS.split(), start=2))


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """A card is always one of `PACK`. No other instances exist, so cards compare by identity."""

    suit: Suit
    rank: int
    code: str
    name: str

    def __repr__(self) -> str:
        return self.code

    def __reduce__(self) -> tuple[object, ...]:
        """Unpickle or copy a card as the instance in `PACK`."""
        return parse_card, (self.code,)


PACK = tuple(
    Card(suit, rank, RANK_LETTERS[rank] + suit[0].upper(), f"{RANK_NAMES[rank]} of {suit}")
    for suit in Suit
    for rank in range(ACE, 1, -1)
)
CARDS = {card.code: card for card in PACK}
_INDEX_IN_PACK = {card: index for index, card in enumerate(PACK)}

_RANK = "(?:[2-9TJQKAtjqka]|10)"
# Phone keyboards put U+FE0F after a suit symbol.
_SUIT = "(?:[SHDCshdc]|[♠♥♦♣]\ufe0f?)"
CARD_PATTERN = f"^(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})$"
_SPELLING = re.compile(CARD_PATTERN)
_SYMBOLS = str.maketrans("♠♥♦♣", "SHDC", "\ufe0f")


def parse_card(text: str) -> Card:
    """Parse any spelling that `CARD_PATTERN` allows, or raise ValueError."""
    if not _SPELLING.fullmatch(text):
        raise ValueError(f"{text[:12]!a} is not a card.")
    code = text.translate(_SYMBOLS).upper().replace("10", "T")
    return CARDS.get(code) or CARDS[code[::-1]]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort cards into spades, hearts, diamonds and clubs, each from the ace down."""
    return tuple(sorted(cards, key=_INDEX_IN_PACK.__getitem__))


def codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]


def trump_name(trump: Trump) -> str:
    return trump or NO_TRUMP


def parse_trump(name: str) -> Trump:
    return None if name == NO_TRUMP else Suit(name)
