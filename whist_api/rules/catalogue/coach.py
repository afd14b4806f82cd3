"""These sentences say why `best_card` takes more tricks than `card`, and sum up a hand.

Explanations are in the present tense, because a review and a hint both use them. None has "% of" in
it, which gettext's tools would take for a placeholder.
"""

from whist_api.rules.catalogue.message import Message

_RAISES = "raises your side's chance of winning this trick from {chance}% to {best_chance}%."
_KEEP = (
    "Play the {best_card} and keep the {card}, whose chance of taking a later trick is "
    "{later_chance}%."
)
_IN_SUIT = "your side can expect {best_tricks} tricks in {suit} from here, instead of {tricks}."
_TRUMPS_KEPT = (
    "Throw the {best_card}, and you can expect {best_tricks} later tricks from your trumps, "
    "instead of {tricks}."
)
_OUR_RUFFS = "your side can expect {best_tricks} tricks from ruffs, instead of {tricks}."
_THEIR_RUFFS = "they can expect {best_tricks} tricks from ruffs, instead of {tricks}."

_EXPLANATIONS: dict[tuple[str, str | None], str] = {
    ("missed_trick", "last"): "The {card} lets the opponents' {winning_card} win. "
    "You play last, so the {best_card} is sure to take this trick.",
    ("missed_trick", "opponent"): "The {card} cannot beat the {winning_card}. "
    "The {best_card} does, and " + _RAISES,
    ("missed_trick", "partner"): "The {card} leaves the trick to your partner's {winning_card}, "
    "which may be beaten. The {best_card} " + _RAISES,
    ("missed_trick", "too_low"): "The {card} may not be high enough. The {best_card} " + _RAISES,
    ("missed_ruff", "last"): "Throwing the {card} lets the opponents' {winning_card} win. "
    "You play last, so a ruff with the {best_card} is sure to take this trick.",
    ("missed_ruff", "usual"): "Throwing the {card} misses a ruff. Ruffing with the {best_card} "
    + _RAISES,
    ("missed_ruff", "spare"): "Throwing the {card} misses a chance to use a trump. "
    "Ruff with the {best_card}, and " + _IN_SUIT,
    ("wasted_high_card", "under_opponent"): "The {card} is wasted, as it cannot beat the "
    "{winning_card}. " + _KEEP,
    ("wasted_high_card", "under_partner"): "The {card} is wasted under your partner's "
    "{winning_card}. " + _KEEP,
    ("wasted_high_card", "over_partner"): "Your partner's {winning_card} is the best card so far, "
    "and you need not beat it. " + _KEEP,
    ("wasted_high_card", "cheaper"): "A lower card is enough to beat the {winning_card}. " + _KEEP,
    ("wasted_high_card", "beaten"): "The {card} will probably be beaten in this trick. " + _KEEP,
    ("under_ruff", None): "The {card} wastes a trump, as it cannot beat the {winning_card}. "
    + _TRUMPS_KEPT,
    ("needless_ruff", "partner"): "The {card} ruffs a trick that your partner has already won. "
    + _TRUMPS_KEPT,
    ("needless_ruff", "likely"): "You need not ruff with the {card}: without it, your side's "
    "chance of winning this trick is still {best_chance}%. " + _TRUMPS_KEPT,
    ("needless_ruff", "overruffed"): "An opponent will probably beat the {card} with a higher "
    "trump. " + _TRUMPS_KEPT,
    ("needless_ruff", "costly"): "Ruffing with the {card} spends a trump that you need later. "
    "Throw the {best_card}, and " + _IN_SUIT,
    ("costly_discard", "winner"): "You are throwing away a card that could win. " + _KEEP,
    ("costly_discard", "guard"): "The {card} protects your {guarded_card}. Play the {best_card} "
    "instead, and the chance that the {guarded_card} takes a trick rises from {chance}% to "
    "{best_chance}%.",
    ("costly_discard", "length"): "Throwing the {card} weakens a suit that you need. "
    "Play the {best_card}, and " + _IN_SUIT,
    ("lead_into_ruff", None): "An opponent will probably ruff the {card}. Lead the {best_card}, "
    "and the chance of losing this trick to a ruff falls from {chance}% to {best_chance}%.",
    ("no_ruff_for_partner", None): "Your partner can probably ruff the {best_card}. Lead it "
    "instead of the {card}, and your partner's chance of winning this trick with a ruff rises "
    "from {chance}% to {best_chance}%.",
    ("winner_not_cashed", None): "Lead the {best_card} while it can win. Its chance of taking a "
    "trick is {best_chance}% now, and {chance}% if you lead the {card} first.",
    ("trumps_not_drawn", None): "Leading the {card} lets the opponents keep trumps to ruff with. "
    "Draw them with the {best_card}, and " + _THEIR_RUFFS,
    ("allows_ruffs", None): "The {card} lets the opponents ruff more often. "
    "Play the {best_card}, and " + _THEIR_RUFFS,
    ("lost_ruffs", "trump_lead"): "Leading the {card} uses up trumps that your side needs for "
    "ruffing. Lead the {best_card}, and " + _OUR_RUFFS,
    ("lost_ruffs", "usual"): "The {card} leaves you and your partner fewer chances to ruff. "
    "Play the {best_card}, and " + _OUR_RUFFS,
    ("costly_lead", None): "Leading the {card} now costs tricks in its own suit. "
    "Lead the {best_card} first, and " + _IN_SUIT,
    ("better_suit", None): "The {card} is a lead in the wrong suit. Lead the {best_card}, and "
    + _IN_SUIT,
    ("blocked_suit", None): "Playing the {card} leaves your {best_card} in your partner's way. "
    "Play the higher card first, and your partner can expect {best_tricks} tricks in {suit} from "
    "here, instead of {tricks}.",
    ("too_high", None): "The {card} is spent too soon. Play the {best_card}, and " + _IN_SUIT,
    ("too_low", None): "The {card} is too low here. Play the {best_card}, and " + _IN_SUIT,
    ("later_tricks", None): "The {card} costs tricks in another suit. Play the {best_card}, and "
    + _IN_SUIT,
    ("no_single_cause", None): "On average the {best_card} takes {tricks_lost} tricks more than "
    "the {card}, but no single cause stands out.",
}

_WORTH = "Your side's cards were worth about {par} tricks, and you took {tricks}."

# For each code of an explanation, what to do differently.
_LESSONS = {
    "missed_trick": "when your side may lose a trick, play high enough to win it.",
    "missed_ruff": "when you cannot follow suit, ask whether a ruff would gain a trick.",
    "wasted_high_card": "save a high card for a trick that needs it and that it can win.",
    "under_ruff": "when you cannot beat the trump on the table, keep your own.",
    "needless_ruff": "before you ruff, ask whether the trump will do more later.",
    "costly_discard": "throw from a suit in which you cannot hope for tricks.",
    "lead_into_ruff": "beware of leading a suit that an opponent can ruff.",
    "no_ruff_for_partner": "lead a suit that your partner can ruff.",
    "winner_not_cashed": "lead a winning card while it can still win.",
    "trumps_not_drawn": "draw the opponents' trumps before they can ruff.",
    "allows_ruffs": "count the opponents' trumps, and give them no chance to ruff.",
    "lost_ruffs": "when your side is short of a suit, use its trumps for ruffing.",
    "costly_lead": "some suits take more tricks if you wait for others to lead them.",
    "better_suit": "lead the suit in which your side has the most to gain.",
    "blocked_suit": "in your partner's long suit, get your high card out of the way early.",
    "too_high": "hold a high card back until it can do more.",
    "too_low": "do not hold a high card back for too long.",
    "later_tricks": "before you play, think of your side's tricks in the other suits.",
    "no_single_cause": "no one rule applies, so try it again with the better card.",
}

# Any explanation but a lead's has the winning card.
EXPLANATIONS = tuple(
    Message(code, template, variant, ("winning_card",))
    for (code, variant), template in _EXPLANATIONS.items()
)

MESSAGES = (
    *EXPLANATIONS,
    Message("better_than_book", "Here the {card} is better than the book's {book_card}."),
    Message("well_played", _WORTH + " The coach finds no fault with your play."),
    *(
        Message("hand_lesson", _WORTH + " The lesson is at trick {trick_number}: " + lesson, code)
        for code, lesson in _LESSONS.items()
    ),
)
