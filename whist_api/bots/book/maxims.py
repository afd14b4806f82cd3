"""List the rules of the book. Their names, in lower case, are the public codes of hints."""

from enum import Enum, auto

from whist_api.bots.bits import Cards


class Maxim(Enum):
    ONLY_CARD = auto()
    COUNT_LAST_TRICKS = auto()

    ANSWER_TRUMP_CALL = auto()
    LEAD_TRUMPS_FROM_FIVE = auto()
    RETURN_TRUMPS = auto()
    DRAW_TRUMPS = auto()
    ONLY_TRUMPS_LEFT = auto()
    CASH_MASTER = auto()
    CASH_ESTABLISHED = auto()
    GIVE_RUFF = auto()
    RETURN_HIGHER_OF_TWO = auto()
    RETURN_LOWEST = auto()
    LEAD_KING = auto()
    LEAD_ACE = auto()
    LEAD_FROM_SEQUENCE = auto()
    LEAD_FOURTH_BEST = auto()
    LEAD_SHORT_SUIT = auto()
    LEAD_SINGLETON = auto()
    CONTINUE_SUIT = auto()
    FORCE_TRUMP = auto()

    SECOND_HAND_LOW = auto()
    SPLIT_HONOURS = auto()
    COVER_HONOUR = auto()
    PLAY_MASTER = auto()
    THIRD_HAND_HIGH = auto()
    FINESSE = auto()
    WIN_CHEAPLY = auto()
    PARTNER_IS_WINNING = auto()
    CANNOT_WIN = auto()

    RUFF = auto()
    OVERRUFF = auto()
    KEEP_TRUMPS = auto()
    DISCARD = auto()

    # Hard's network knows the maxims by their numbers, so a new one goes last.
    COUNT_LAST_TO_PLAY = auto()


Advice = tuple[Cards, Maxim]
NO_ADVICE: Advice = (0, Maxim.ONLY_CARD)
