"""These are the phrases that a seat may say, and the sentences that say why it may not."""

from whist_api.rules.catalogue.message import Message

# None may be about cards, or partners could use it to signal.
_TEXTS = {
    "hello": "Hello!",
    "good_luck": "Good luck!",
    "well_played": "Well played!",
    "thanks": "Thank you!",
    "sorry": "Sorry!",
    "no_problem": "No problem.",
    "one_moment": "One moment, please.",
    "take_your_time": "Take your time.",
    "back": "I am back.",
    "good_game": "Good game!",
    "play_again": "Shall we play again?",
    "goodbye": "Goodbye!",
}
PHRASES = {code: Message("phrase", text, code) for code, text in _TEXTS.items()}

MESSAGES = (
    *PHRASES.values(),
    Message("rate_limited", "You can say something again in {retry_after} s.", "talk"),
    Message("too_many_phrases", "You have said all that one match allows.", extra=("max",)),
)
