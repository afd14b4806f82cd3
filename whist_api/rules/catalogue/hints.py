"""These sentences put the maxims of the book into words for a player."""

from whist_api.rules.catalogue.message import Message

_TEMPLATES = {
    "only_card": "The {card} is the only card that you may play.",
    "count_last_tricks": "Count out the last two tricks: over all the ways that the other cards "
    "can lie, the {card} takes more of them.",
    "count_last_to_play": "Count out the rest of the hand: the {card} can take more tricks than "
    "the usual card, and never takes fewer.",
    "answer_trump_call": "Your partner played high, then low, which calls for trumps: "
    "lead the highest of three or fewer, and from more the ace or the lowest.",
    "lead_trumps_from_five": "Lead trumps from five or more, to draw your opponents'.",
    "return_trumps": "Your partner led trumps and wants them drawn: return them.",
    "draw_trumps": "You have the upper hand in trumps: draw those that are still out.",
    "only_trumps_left": "You have only trumps left: lead the {card}.",
    "cash_master": "The {card} is the best of the {suit} left: make it while you can.",
    "cash_established": "Your opponents have no {suit} that beat the {card}: "
    "take the trick that your side has coming.",
    "give_ruff": "Your partner has no {suit} and may have a trump: lead one to be ruffed.",
    "return_higher_of_two": "Return your partner's {suit}: from two or fewer, the highest.",
    "return_lowest": "Return your partner's {suit}: from three or more, the lowest.",
    "lead_king": "Lead the {card}: it tells your partner that you hold the ace or the queen.",
    "lead_ace": "Lead the {card}: it is led from five or more, or with the queen and jack.",
    "lead_from_sequence": "Lead the {card} from your sequence, to force out a higher card.",
    "lead_fourth_best": "Lead the fourth best of your long suit, {suit}.",
    "lead_short_suit": "You have no long suit that is good to lead, so open {suit}: "
    "low from three with a high honour, otherwise the top card.",
    "lead_singleton": "Lead the last of your {suit}, so that you can ruff the next round.",
    "continue_suit": "Go on with {suit}, to clear the higher cards out of your way.",
    "force_trump": "Your opponents have no {suit} that beat the {card}: "
    "it will cost them a trump to take it.",
    "second_hand_low": "Second hand low: your partner plays last to this trick.",
    "split_honours": "Split your touching honours: the {card} wins or forces a higher card.",
    "cover_honour": "Cover an honour with an honour: put the {card} on the {winning_card}.",
    "play_master": "The {card} beats any of the {suit} that can follow it: take the trick now.",
    "third_hand_high": "Third hand high, the lowest of equals: your partner led the {led_card}.",
    "finesse": "Finesse the {card} and keep the ace: "
    "it beats any of the {suit} that can follow, unless the king is on your left.",
    "win_cheaply": "Win as cheaply as you can: the {card} is enough to beat the {winning_card}.",
    "partner_is_winning": "Your partner's {winning_card} is winning, so the {card} will do.",
    "cannot_win": "You cannot beat the {winning_card}: play the lowest of your {suit}.",
    "ruff": "You have none of the suit led: ruff with the {card}.",
    "overruff": "The {winning_card} has ruffed this trick: overruff with the {card}.",
    "keep_trumps": "Your partner may win this trick: keep your long trumps and discard.",
    "discard": "You cannot take this trick: throw the {card}, which you will miss least.",
}

# For the positions in which a maxim's usual sentence would not be true.
_VARIANTS = {
    ("continue_suit", "nothing_better"): "You have no better suit to lead: try the {card}.",
    (
        "split_honours",
        "from_the_ten",
    ): "Split your sequence: the {card} wins or forces a higher card.",
    ("play_master", "may_be_ruffed"): "The next player has no {suit} and may ruff: "
    "the {card} is enough to beat the {winning_card} if not.",
    ("play_master", "next_cannot_beat"): "The next player has no {suit} that beat the {card}: "
    "take the trick now.",
    ("third_hand_high", "no_equals"): "Third hand high: your partner led the {led_card}.",
    ("win_cheaply", "may_be_ruffed"): "The next player has no {suit} and may ruff: "
    "the {card} is enough to beat the {winning_card} if not.",
    ("partner_is_winning", "must_beat_it"): "Your partner's {winning_card} is winning, "
    "but every card that you may play beats it: spend the lowest, the {card}.",
}
# Where a code has several sentences, each is a variant, and so is the usual one.
VARIED = frozenset(code for code, _ in _VARIANTS)
USUAL = "usual"

_PARAMS = ("card", "suit", "led_card", "winning_card")  # a lead has only the first two

MESSAGES = (
    *(
        Message(code, template, USUAL if code in VARIED else None, _PARAMS)
        for code, template in _TEMPLATES.items()
    ),
    *(Message(code, template, variant, _PARAMS) for (code, variant), template in _VARIANTS.items()),
)
