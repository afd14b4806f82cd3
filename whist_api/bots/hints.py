"""The book's maxims, put into words for a player."""

from whist_api.bots.book.maxims import Maxim
from whist_api.rules.cards import Card
from whist_api.rules.reasons import Reason
from whist_api.rules.trick import Trick

_WORDS = {
    Maxim.ONLY_CARD: "The {card} is the only card that you may play.",
    Maxim.ANSWER_TRUMP_CALL: "Your partner played high, then low, which calls for trumps: "
    "lead the highest of three or fewer, and from more the ace or the lowest.",
    Maxim.LEAD_TRUMPS_FROM_FIVE: "Lead trumps from five or more, to draw your opponents'.",
    Maxim.RETURN_TRUMPS: "Your partner led trumps and wants them drawn: return them.",
    Maxim.DRAW_TRUMPS: "You have the upper hand in trumps: draw those that are still out.",
    Maxim.ONLY_TRUMPS_LEFT: "You have only trumps left: lead the {card}.",
    Maxim.CASH_MASTER: "The {card} is the best {one} left: make it while you can.",
    Maxim.GIVE_RUFF: "Your partner has no {suit} and may have a trump: lead one to be ruffed.",
    Maxim.RETURN_HIGHER_OF_TWO: "Return your partner's {suit}: from two or fewer, the highest.",
    Maxim.RETURN_LOWEST: "Return your partner's {suit}: from three or more, the lowest.",
    Maxim.LEAD_KING: "Lead the {card}: it tells your partner that you hold the ace or the queen.",
    Maxim.LEAD_ACE: "Lead the {card}: it is led from five or more, or with the queen and jack.",
    Maxim.LEAD_FROM_SEQUENCE: "Lead the {card} from your sequence, to force out a higher card.",
    Maxim.LEAD_FOURTH_BEST: "Lead the fourth best of your long suit, {suit}.",
    Maxim.LEAD_SHORT_SUIT: "You have no long suit that is good to lead, so open {suit}: "
    "low from three with a high honour, otherwise the top card.",
    Maxim.LEAD_SINGLETON: "Lead your last {one}, so that you can ruff the next round.",
    Maxim.CONTINUE_SUIT: "Go on with {suit}, to clear the higher cards out of your way.",
    Maxim.SECOND_HAND_LOW: "Second hand low: your partner plays last to this trick.",
    Maxim.SPLIT_HONOURS: "Split your touching honours: the {card} wins or forces a higher card.",
    Maxim.COVER_HONOUR: "Cover an honour with an honour: put the {card} on the {best}.",
    Maxim.PLAY_MASTER: "The {card} beats any {one} that can follow it: take the trick now.",
    Maxim.THIRD_HAND_HIGH: "Third hand high, the lowest of equals: your partner led the {led}.",
    Maxim.FINESSE: "Finesse the {card} and keep the ace: it wins unless the king is on your left.",
    Maxim.WIN_CHEAPLY: "Win as cheaply as you can: the {card} is enough to beat the {best}.",
    Maxim.PARTNER_IS_WINNING: "Your partner's {best} is winning, so the {card} will do.",
    Maxim.CANNOT_WIN: "You cannot beat the {best}: play your lowest {one}.",
    Maxim.RUFF: "You have none of the suit led: ruff with the {card}.",
    Maxim.OVERRUFF: "The {best} has ruffed this trick: overruff with the {card}.",
    Maxim.KEEP_TRUMPS: "Your partner may win this trick: keep your long trumps and discard.",
    Maxim.DISCARD: "You cannot take this trick: throw the {card}, which you will miss least.",
}


def explain(maxim: Maxim, card: Card, trick: Trick) -> Reason:
    cards = {"card": card}
    if trick.cards:
        cards |= {"led": trick.cards[0], "best": trick.winning_card}
    names = {role: each.name for role, each in cards.items()}
    message = _WORDS[maxim].format(suit=card.suit, one=card.suit.singular, **names)
    params: dict[str, object] = {"card": card.code, "suit": card.suit}
    if trick.cards:
        params |= {"led_card": trick.cards[0].code, "winning_card": trick.winning_card.code}
    return Reason(maxim.name.lower(), message, params)
