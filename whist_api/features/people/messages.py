"""These sentences say why another player cannot be invited, blocked or reported."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("not_found", "You have no such invitation.", "invitation"),
    Message("own_handle", "This is your own handle."),
    Message("too_many_blocks", "You can block {max} players. Unblock one first.", counts="max"),
    Message(
        "rate_limited",
        "You can send {max} reports a day.",
        "reports",
        counts="max",
        extra=("retry_after",),
    ),
)
