"""Solve endings double dummy: find the tricks that a team takes when all seats see every card.

It is an alpha-beta search. Compiled functions cannot call themselves, so it keeps its own stack.
"""

from typing import NamedTuple

from whist_api.bots.bits import PACK, SUITS, Cards, above, count, highest, lowest, rank, suit_of
from whist_api.bots.hard.rows import Integers, position_at
from whist_api.bots.position import (
    FOURTH,
    LEADER,
    LEFT,
    PARTNER,
    RIGHT,
    SECOND,
    Position,
    after,
    beating,
    distinct,
    partner_is_winning,
    playable,
)

# A row of the stack is a Position, the cards still to try there, the tricks that the team needs,
# and at the start of a trick the ending's two keys.
UNTRIED, NEED, MAJORS, MINORS = range(len(Position._fields), len(Position._fields) + 4)
STACK_SHAPE = 52, MINORS + 1
# The memory is a transposition table: an ending's two keys, and bounds on its leader's tricks.
MEMORY_SHAPE = 8191, 4
LEAST, MOST = 2, 3
NO, YES, UNKNOWN = range(3)


class Solver(NamedTuple):
    dealt: Integers  # by seat
    stack: Integers
    memory: Integers  # it holds for every deal with the same trumps
    visits: Integers  # one number: the positions searched so far


def solve(solver: Solver, pos: Position, card: Cards, estimate: int) -> int:
    """Return the tricks that the team on turn goes on to win. A good `estimate` saves work."""
    team, least, most = pos.seat & 1, 0, count(_held(solver.dealt, pos, 0))
    while least < most:
        need = least + 1 if estimate <= least else most if estimate > most else estimate
        if _can_win(solver, pos, card, team, need):
            least = need
        else:
            most = need - 1
    return least


def _can_win(solver: Solver, pos: Position, card: Cards, team: int, need: int) -> bool:
    dealt, stack, memory, visits = solver
    depth = 0
    while True:
        visits[0] += 1
        pos, result = after(pos, card), UNKNOWN
        if pos.place == LEADER:
            need -= pos.seat & 1 == team
            result = _known_result(dealt, memory, stack[depth], pos, team, need)
        if result == UNKNOWN:
            untried = distinct(pos, _held(dealt, pos, 0))
            _store(stack, depth, pos, need)
        else:
            depth = _unwind(stack, memory, depth, team, result)
            if depth < 0:
                return result == YES
            pos = position_at(stack, depth)
            need, untried = stack[depth, NEED], stack[depth, UNTRIED]
        card = _most_promising(dealt, pos, untried)
        stack[depth, UNTRIED] = untried ^ card
        depth += 1


def _store(stack: Integers, depth: int, pos: Position, need: int) -> None:
    for column in range(len(pos)):
        stack[depth, column] = pos[column]
    stack[depth, NEED] = need


def _unwind(stack: Integers, memory: Integers, depth: int, team: int, result: int) -> int:
    """Backtrack to the last seat that loses by `result` and has another card to try."""
    depth -= 1
    while depth >= 0:
        pos = position_at(stack, depth)
        is_ours = pos.seat & 1 == team
        succeeds = is_ours == (result == YES)
        if stack[depth, UNTRIED] and not succeeds:
            break
        if pos.place == LEADER:
            _remember(memory, stack[depth], _goal(pos, team, stack[depth, NEED]), succeeds)
        depth -= 1
    return depth


def _goal(pos: Position, team: int, need: int) -> int:
    """Return the tricks that the leader's team must take, to make `need` or to stop it."""
    return need if pos.seat & 1 == team else count(PACK ^ pos.played) // 4 - need + 1


def _known_result(
    dealt: Integers, memory: Integers, row: Integers, pos: Position, team: int, need: int
) -> int:
    """Return YES or NO if sure tricks or the memory decide this ending, or else UNKNOWN."""
    goal, tricks = _goal(pos, team, need), count(PACK ^ pos.played) // 4
    success, failure = (YES, NO) if pos.seat & 1 == team else (NO, YES)
    if goal <= 0 or goal > tricks:
        return success if goal <= 0 else failure
    if goal > tricks - _sure_trumps(dealt, pos, LEFT):
        return failure
    if goal <= _sure_trumps(dealt, pos, 0) or goal <= _quick_tricks(dealt, pos):
        return success
    row[MAJORS] = _owners(dealt, pos, SUITS[0]) << 27 | _owners(dealt, pos, SUITS[1])
    row[MINORS] = _owners(dealt, pos, SUITS[2]) << 27 | _owners(dealt, pos, SUITS[3])
    known = memory[_slot(row)]
    if known[0] != row[MAJORS] or known[1] != row[MINORS]:
        return UNKNOWN
    return success if goal <= known[LEAST] else failure if goal > known[MOST] else UNKNOWN


def _remember(memory: Integers, row: Integers, goal: int, succeeds: bool) -> None:
    known = memory[_slot(row)]
    if known[0] != row[MAJORS] or known[1] != row[MINORS]:
        known[0], known[1], known[LEAST], known[MOST] = row[MAJORS], row[MINORS], 0, 13
    if succeeds:
        known[LEAST] = goal
    else:
        known[MOST] = goal - 1


def _slot(row: Integers) -> int:
    slot: int = (row[MAJORS] * 251 + row[MINORS]) % MEMORY_SHAPE[0]
    return slot


def _owners(dealt: Integers, pos: Position, suit: Cards) -> int:
    """Encode who holds each card of a suit. Endings that differ only in spots get one key."""
    partner, right = _held(dealt, pos, PARTNER), _held(dealt, pos, RIGHT)
    odd, far = _held(dealt, pos, LEFT) | right, partner | right
    key, cards = 1, suit & ~pos.played
    while cards:
        card = lowest(cards)
        key = 4 * key + 2 * (card & far != 0) + (card & odd != 0)
        cards ^= card
    return key


def _sure_trumps(dealt: Integers, pos: Position, other: int) -> int:
    """Return the most trumps that one seat of a team holds above all of the other team's."""
    theirs = (_held(dealt, pos, other + LEFT) | _held(dealt, pos, other + RIGHT)) & pos.trumps
    one = count(above(_held(dealt, pos, other) & pos.trumps, theirs))
    two = count(above(_held(dealt, pos, other + PARTNER) & pos.trumps, theirs))
    return one if one > two else two


def _quick_tricks(dealt: Integers, pos: Position) -> int:
    """Count the masters that the leader can cash in a row: plain ones, and then trumps."""
    held, partner = _held(dealt, pos, 0), _held(dealt, pos, PARTNER)
    out, plain = PACK & ~(pos.played | held), 0
    for suit in SUITS:
        masters = count(above(held & suit & ~pos.trumps, out & suit))
        for other in (LEFT, RIGHT):
            opponent = _held(dealt, pos, other)
            if opponent & pos.trumps and count(opponent & suit) < masters:
                masters = count(opponent & suit)
        plain += masters
    if count(partner & ~pos.trumps) < plain:
        return count(partner & ~pos.trumps)  # then partner has to ruff, and takes the lead
    return plain + count(above(held & pos.trumps, out & pos.trumps))


def _most_promising(dealt: Integers, pos: Position, cards: Cards) -> Cards:
    """Return the card to try next. The order affects only the speed of the search."""
    if count(cards) == 1:
        return cards
    if pos.place == LEADER:
        return _promising_lead(dealt, pos, cards)
    return lowest(_useful_winners(dealt, pos, cards)) or _cheapest(dealt, pos, cards)


def _useful_winners(dealt: Integers, pos: Position, cards: Cards) -> Cards:
    """Return the cards that take a trick which partner would not, or make the last hand pay."""
    threat = 0 if pos.place == FOURTH else _strongest(pos, _held(dealt, pos, LEFT))
    if partner_is_winning(pos) and not threat:
        return 0
    worst = after(pos, threat) if threat else pos
    if pos.place != SECOND:
        return beating(worst, cards) or beating(pos, cards) & pos.led
    return 0 if _strongest(worst, _held(dealt, pos, PARTNER)) else beating(worst, cards)


def _strongest(pos: Position, held: Cards) -> Cards:
    """Return a hand's best card for this trick, or 0 if it cannot beat the winning card."""
    return highest(beating(pos, playable(pos, held)))


def _cheapest(dealt: Integers, pos: Position, cards: Cards) -> Cards:
    """Return the lowest card of the suit in which it is furthest from being a master."""
    cards = cards & ~pos.trumps or cards
    cheapest, most = 0, -1
    for suit in SUITS:
        card = lowest(cards & suit)
        higher = count(above(suit & ~(pos.played | dealt[pos.seat]), card))
        if card and higher > most:
            cheapest, most = card, higher
    return cheapest


def _promising_lead(dealt: Integers, pos: Position, cards: Cards) -> Cards:
    left, right = _held(dealt, pos, LEFT), _held(dealt, pos, RIGHT)
    partner = _held(dealt, pos, PARTNER)
    best, best_score = 0, -1000
    while cards:
        card = lowest(cards)
        suit = suit_of(card)
        theirs = (left | right) & suit
        if _can_ruff(pos, left, suit) or _can_ruff(pos, right, suit):
            score = -40 - rank(card)
        elif card > theirs:
            score = 50
        elif above(partner & suit, theirs) or _can_ruff(pos, partner, suit):
            score = 50 - rank(card)
        else:
            score = -rank(card)
        # The fewer replies there are, the sooner a lead is proved.
        score -= 8 * ((count(left & suit) or 4) + (count(right & suit) or 4))
        if score > best_score:
            best, best_score = card, score
        cards ^= card
    return best


def _can_ruff(pos: Position, held: Cards, suit: Cards) -> bool:
    return held & suit == 0 and held & pos.trumps != 0


def _held(dealt: Integers, pos: Position, other: int) -> Cards:
    held: Cards = dealt[pos.seat + other & 3] & ~pos.played
    return held
