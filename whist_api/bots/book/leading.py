"""Choose a lead: first the suit, and then the card."""

from whist_api.bots.bits import (
    ACES,
    HONOURS,
    JACKS,
    KINGS,
    NINES,
    QUEENS,
    SUITS,
    TENS,
    Cards,
    above,
    count,
    has,
    highest,
    lowest,
    rank,
    suit_of,
    suits_of,
)
from whist_api.bots.book.maxims import NO_ADVICE, Advice, Maxim
from whist_api.bots.position import (
    LEFT,
    PARTNER,
    RIGHT,
    Position,
    may_hold,
    ruffs,
    unseen,
    voids_of,
)

LENGTH_VALUE = 75  # what one more card of length adds to the value of a suit


def lead(pos: Position, held: Cards) -> Advice:
    plain = held & ~pos.trumps
    if not plain:
        return _trump_to_lead(pos, held), Maxim.ONLY_TRUMPS_LEFT
    left, partner, right = may_hold(pos, held)
    theirs = left | right
    advice = _lead_trumps(pos, held, theirs & pos.trumps)
    if advice[0]:
        return advice

    safe = plain & ~(ruffs(pos, left) | ruffs(pos, right))
    for suit in SUITS:
        if pos.played & suit and above(safe & suit, theirs & suit):
            if above(safe & suit, unseen(pos, held) & suit):
                return highest(safe & suit), Maxim.CASH_MASTER
            return lowest(above(safe & suit, theirs & suit)), Maxim.CASH_ESTABLISHED
    if safe & ruffs(pos, partner):
        return lowest(safe & ruffs(pos, partner)), Maxim.GIVE_RUFF
    return _develop(pos, held, safe or plain, theirs)


def _develop(pos: Position, held: Cards, choice: Cards, theirs: Cards) -> Advice:
    """Lead partner's suit or the seat's own, when no trick is ready to take."""
    own = _best_holding(pos, held, choice)
    partners = choice & suits_of(pos.opened, pos.seat + PARTNER)
    if partners and not _is_strong(own):
        holding = _best_holding(pos, held, partners)
        if count(holding) <= 2:
            return highest(holding), Maxim.RETURN_HIGHER_OF_TWO
        return lowest(holding), Maxim.RETURN_LOWEST
    if _plays_for_a_ruff(pos, held, own):
        return own, Maxim.LEAD_SINGLETON
    if pos.played & suit_of(own):
        card = _continue_suit(own, unseen(pos, held))
        is_master = card > theirs & suit_of(card)
        return card, Maxim.FORCE_TRUMP if is_master else Maxim.CONTINUE_SUIT
    return _open_suit(pos, own)


def _lead_trumps(pos: Position, held: Cards, out: Cards) -> Advice:
    """Return a trump lead, or NO_ADVICE. `out` is the trumps that an opponent may hold."""
    trumps = held & pos.trumps
    if not trumps or not out:
        return NO_ADVICE  # with none left against it, a trump would draw only partner's
    if suits_of(pos.calls, pos.seat + PARTNER) and count(pos.played & pos.trumps) < 8:
        card = highest(trumps) if count(trumps) <= 3 or trumps & ACES else lowest(trumps)
        return card, Maxim.ANSWER_TRUMP_CALL
    if count(trumps) >= 5:
        return _trump_to_lead(pos, held), Maxim.LEAD_TRUMPS_FROM_FIVE
    if count(trumps) > count(out) or (above(trumps, out) and count(trumps) + 2 >= count(out)):
        return _trump_to_lead(pos, held), Maxim.DRAW_TRUMPS
    if trumps & suits_of(pos.opened, pos.seat + PARTNER) and count(out) > 4:
        card = highest(trumps) if count(trumps) <= 2 else _trump_to_lead(pos, held)
        return card, Maxim.RETURN_TRUMPS
    return NO_ADVICE


def _trump_to_lead(pos: Position, held: Cards) -> Cards:
    trumps, out = held & pos.trumps, unseen(pos, held) & pos.trumps
    if count(trumps) >= 4 and count(pos.played & pos.trumps) < 4:
        # Trumps cannot be ruffed, so there is no hurry to make the high ones.
        if count(trumps & (HONOURS | TENS)) >= 3 or count(trumps) >= 7:
            return _open_suit(pos, trumps)[0]
        return _fourth_best(trumps)
    return highest(trumps) if above(trumps, out) else _continue_suit(trumps, out)


def _best_holding(pos: Position, held: Cards, choice: Cards) -> Cards:
    best, best_value = 0, -1000
    for suit in SUITS:
        if choice & suit:
            value = _lead_value(pos, held, suit)
            if value > best_value:
                best, best_value = held & suit, value
    return best


def _lead_value(pos: Position, held: Cards, suit: Cards) -> int:
    """Score a suit as a lead. A seat's first lead is its longest suit, or the stronger of two."""
    holding, rivals = held & suit, unseen(pos, held) & suit
    value = (
        LENGTH_VALUE * count(holding) + LENGTH_VALUE // 5 * count(holding & HONOURS) + rank(holding)
    )
    if suit & suits_of(pos.opened, pos.seat + RIGHT):
        value -= LENGTH_VALUE  # a lead up to strength
    if not suits_of(pos.opened, pos.seat):
        return value
    if suit & suits_of(pos.opened, pos.seat):
        value += 3 * LENGTH_VALUE
    if _plays_for_a_ruff(pos, held, holding):
        return value + 10 * LENGTH_VALUE
    if count(above(holding, rivals ^ highest(rivals))) == 1:
        value -= 3 * LENGTH_VALUE  # a lone high card does better when the suit is led to it
    return value


def _plays_for_a_ruff(pos: Position, held: Cards, holding: Cards) -> bool:
    """Return True if `holding` is a singleton to lead, in a suit that will outlast the trick."""
    if count(holding) != 1 or not held & pos.trumps or not suits_of(pos.opened, pos.seat):
        return False
    suit, followers = suit_of(holding), 0
    for other in (LEFT, PARTNER, RIGHT):
        followers += not suit & voids_of(pos, other)
    return count(unseen(pos, held) & suit) > followers


def _is_strong(holding: Cards) -> bool:
    """Return True if a suit is worth showing before partner's is returned."""
    return count(holding) >= 5 and count(holding & (ACES | KINGS | QUEENS)) >= 2


def _open_suit(pos: Position, holding: Cards) -> Advice:
    """Return the standard first lead from this combination of honours."""
    if has(holding, ACES | KINGS) or has(holding, KINGS | QUEENS):
        return holding & KINGS, Maxim.LEAD_KING
    # With no trumps about, the ace of a long suit is in no danger and is kept as an entry.
    may_be_ruffed = count(holding) >= 5 and pos.trumps != 0
    if has(holding, ACES | QUEENS | JACKS) or (holding & ACES and may_be_ruffed):
        return holding & ACES, Maxim.LEAD_ACE
    if has(holding, QUEENS | JACKS | TENS):
        return holding & QUEENS, Maxim.LEAD_FROM_SEQUENCE
    if has(holding, KINGS | JACKS | TENS):
        return holding & TENS, Maxim.LEAD_FROM_SEQUENCE
    if has(holding, JACKS | TENS | NINES) and not holding & ACES:
        return holding & JACKS, Maxim.LEAD_FROM_SEQUENCE
    if count(holding) >= 4:
        return _fourth_best(holding), Maxim.LEAD_FOURTH_BEST
    guarded = count(holding) == 3 and holding & (ACES | KINGS | QUEENS)
    return lowest(holding) if guarded else highest(holding), Maxim.LEAD_SHORT_SUIT


def _continue_suit(holding: Cards, out: Cards) -> Cards:
    """With the second and third best, force out the master. Otherwise lead low."""
    rivals = out & suit_of(holding)
    if count(above(holding, rivals ^ highest(rivals))) >= 2:
        return highest(holding)
    return lowest(holding)


def _fourth_best(holding: Cards) -> Cards:
    while count(holding) > 4:
        holding ^= lowest(holding)
    return lowest(holding)
