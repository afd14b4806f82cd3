"""What to lead: first which suit, then which card of it."""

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

A_CARD = 75  # what one more card of length adds to the worth of a suit


def lead(now: Position, held: Cards) -> Advice:
    plain = held & ~now.trumps
    if not plain:
        return _trump_to_lead(now, held), Maxim.ONLY_TRUMPS_LEFT
    left, partner, right = may_hold(now, held)
    theirs = left | right
    advice = _lead_trumps(now, held, theirs & now.trumps)
    if advice[0]:
        return advice

    safe = plain & ~(ruffs(now, left) | ruffs(now, right))
    for suit in SUITS:
        if now.played & suit and above(safe & suit, theirs & suit):
            if above(safe & suit, unseen(now, held) & suit):
                return highest(safe & suit), Maxim.CASH_MASTER
            return lowest(above(safe & suit, theirs & suit)), Maxim.CASH_ESTABLISHED
    if safe & ruffs(now, partner):
        return lowest(safe & ruffs(now, partner)), Maxim.GIVE_RUFF
    return _develop(now, held, safe or plain, theirs)


def _develop(now: Position, held: Cards, choice: Cards, theirs: Cards) -> Advice:
    """With no trick ready to take, work on partner's suit or on one's own."""
    own = _best_holding(now, held, choice)
    partners = choice & suits_of(now.opened, now.seat + PARTNER)
    if partners and not _is_strong(own):
        holding = _best_holding(now, held, partners)
        if count(holding) <= 2:
            return highest(holding), Maxim.RETURN_HIGHER_OF_TWO
        return lowest(holding), Maxim.RETURN_LOWEST
    if _plays_for_a_ruff(now, held, own):
        return own, Maxim.LEAD_SINGLETON
    if now.played & suit_of(own):
        card = _continue_suit(own, unseen(now, held))
        is_master = card > theirs & suit_of(card)
        return card, Maxim.FORCE_TRUMP if is_master else Maxim.CONTINUE_SUIT
    return _open_suit(now, own)


def _lead_trumps(now: Position, held: Cards, out: Cards) -> Advice:
    """`out` is the trumps that an opponent may hold."""
    trumps = held & now.trumps
    if not trumps or not out:
        return NO_ADVICE  # with none left against it, a trump would draw only partner's
    if suits_of(now.calls, now.seat + PARTNER) and count(now.played & now.trumps) < 8:
        card = highest(trumps) if count(trumps) <= 3 or trumps & ACES else lowest(trumps)
        return card, Maxim.ANSWER_TRUMP_CALL
    if count(trumps) >= 5:
        return _trump_to_lead(now, held), Maxim.LEAD_TRUMPS_FROM_FIVE
    if count(trumps) > count(out) or (above(trumps, out) and count(trumps) + 2 >= count(out)):
        return _trump_to_lead(now, held), Maxim.DRAW_TRUMPS
    if trumps & suits_of(now.opened, now.seat + PARTNER) and count(out) > 4:
        card = highest(trumps) if count(trumps) <= 2 else _trump_to_lead(now, held)
        return card, Maxim.RETURN_TRUMPS
    return NO_ADVICE


def _trump_to_lead(now: Position, held: Cards) -> Cards:
    trumps, out = held & now.trumps, unseen(now, held) & now.trumps
    if count(trumps) >= 4 and count(now.played & now.trumps) < 4:
        # Trumps cannot be ruffed, so there is no hurry to make the high ones.
        if count(trumps & (HONOURS | TENS)) >= 3 or count(trumps) >= 7:
            return _open_suit(now, trumps)[0]
        return _fourth_best(trumps)
    return highest(trumps) if above(trumps, out) else _continue_suit(trumps, out)


def _best_holding(now: Position, held: Cards, choice: Cards) -> Cards:
    best, most = 0, -1000
    for suit in SUITS:
        if choice & suit:
            worth = _worth_of_leading(now, held, suit)
            if worth > most:
                best, most = held & suit, worth
    return best


def _worth_of_leading(now: Position, held: Cards, suit: Cards) -> int:
    """A seat first shows its longest suit, and of two the stronger. After that it is freer."""
    holding, rivals = held & suit, unseen(now, held) & suit
    worth = A_CARD * count(holding) + A_CARD // 5 * count(holding & HONOURS) + rank(holding)
    if suit & suits_of(now.opened, now.seat + RIGHT):
        worth -= A_CARD  # a lead up to strength
    if not suits_of(now.opened, now.seat):
        return worth
    if suit & suits_of(now.opened, now.seat):
        worth += 3 * A_CARD
    if _plays_for_a_ruff(now, held, holding):
        return worth + 10 * A_CARD
    if count(above(holding, rivals ^ highest(rivals))) == 1:
        worth -= 3 * A_CARD  # a lone high card does better when the suit is led to it
    return worth


def _plays_for_a_ruff(now: Position, held: Cards, holding: Cards) -> bool:
    """Whether this is a lone card to lead, in a suit that is sure to outlast the trick."""
    if count(holding) != 1 or not held & now.trumps or not suits_of(now.opened, now.seat):
        return False
    suit, followers = suit_of(holding), 0
    for other in (LEFT, PARTNER, RIGHT):
        followers += not suit & voids_of(now, other)
    return count(unseen(now, held) & suit) > followers


def _is_strong(holding: Cards) -> bool:
    """Whether a suit is worth showing before partner's is returned."""
    return count(holding) >= 5 and count(holding & (ACES | KINGS | QUEENS)) >= 2


def _open_suit(now: Position, holding: Cards) -> Advice:
    """The standard first lead from each combination of honours."""
    if has(holding, ACES | KINGS) or has(holding, KINGS | QUEENS):
        return holding & KINGS, Maxim.LEAD_KING
    # With no trumps about, the ace of a long suit is in no danger and is kept as an entry.
    may_be_ruffed = count(holding) >= 5 and now.trumps != 0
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
