"""Give hints: the book's card, and a true sentence that says why."""

from whist_api.bots import book, history
from whist_api.bots.bits import CARD, HONOURS, Cards, above, bits_of, count, lowest, suit_of
from whist_api.bots.book.maxims import Maxim
from whist_api.bots.position import FOURTH, Position, beating, may_hold, ruffs, unseen, was_led
from whist_api.rules.cards import Card
from whist_api.rules.catalogue.hints import USUAL, VARIED
from whist_api.rules.knowledge import Knowledge
from whist_api.rules.reasons import Reason


def hint(knowledge: Knowledge) -> tuple[Card, Reason]:
    """Return Normal's card, and the rule that chose it."""
    trick, held = knowledge.trick, bits_of(knowledge.held)
    pos = history.positions(knowledge.hand)[-1]
    card, maxim = book.advise(pos, held)
    params = {"card": CARD[card].code, "suit": CARD[card].suit}
    if trick.cards:
        params |= {"led_card": trick.cards[0].code, "winning_card": trick.winning_card.code}
    code = maxim.name.lower()
    if code in VARIED:
        params["variant"] = _variant(maxim, card, pos, held)
    return CARD[card], Reason(code, **params)


def _variant(maxim: Maxim, card: Cards, pos: Position, held: Cards) -> str:
    """Pick the hint's wording, avoiding the maxim's usual sentence where it would be false."""
    suit, holding = suit_of(card), held & suit_of(card)
    left, partner, _ = may_hold(pos, held)
    match maxim:
        case Maxim.CONTINUE_SUIT if count(holding) == 1 or not was_led(pos, suit):
            return "nothing_better"
        case Maxim.SPLIT_HONOURS if not card & HONOURS:
            return "from_the_ten"
        case Maxim.PLAY_MASTER | Maxim.WIN_CHEAPLY if (
            pos.place != FOURTH and ruffs(pos, left) & suit
        ):
            return "may_be_ruffed"
        case Maxim.PLAY_MASTER if above(partner & suit, card):
            return "next_cannot_beat"
        case Maxim.THIRD_HAND_HIGH if not _has_an_equal(card, holding, unseen(pos, held)):
            return "no_equals"
        case Maxim.PARTNER_IS_WINNING if beating(pos, card):
            return "must_beat_it"
    return USUAL


def _has_an_equal(card: Cards, holding: Cards, out: Cards) -> bool:
    next_up = lowest(above(holding | out & suit_of(card), card))
    return next_up & holding != 0
