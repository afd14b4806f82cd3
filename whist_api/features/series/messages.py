"""These sentences say why something cannot be done in a series."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("invalid_token", "This token does not open this series.", "series"),
    Message("invalid_token", "Joining takes this series' invite.", "series_invite"),
    Message("forbidden", "Only the host and the members may see that.", "series_member"),
    Message("forbidden", "Only the host or that member may end a membership.", "membership"),
    Message("not_found", "There is no such series.", "series"),
    Message("not_found", "There is no such member.", "member"),
    Message("series_ended", "The series has held its last event."),
    Message("series_full", "The series is full, with {max} members.", counts="max"),
    Message("too_many_series", "You host {max} series.", counts="max"),
    Message("unknown_time_zone", "Must be a time zone's IANA name, such as Europe/London."),
    Message("too_few_events", "The series has already reached event {number}."),
    Message("wrong_type", "Must be a date and time, such as 2030-01-31T19:30.", "local_time"),
    Message("wrong_type", "Must be a year and month, such as 2030-01.", "season"),
)
