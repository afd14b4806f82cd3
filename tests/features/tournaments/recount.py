"""Scoring done the slow and obvious way, to hold the service's against."""

from fractions import Fraction


def duplicate_percents(cards):
    return [_percent(card, cards[:at] + cards[at + 1 :]) for at, card in enumerate(cards)]


def _percent(card, other_cards):
    shares = []
    for board, tricks in enumerate(card):
        others = [other[board] for other in other_cards if len(other) > board]
        points = sum(2 if tricks > theirs else 1 if tricks == theirs else 0 for theirs in others)
        shares.append(Fraction(points, 2 * len(others)) if others else Fraction(1, 2))
    return 100 * sum(shares) / len(shares) if shares else None


def ranks(merits):
    return [1 + sum(other > merit for other in merits) for merit in merits]
