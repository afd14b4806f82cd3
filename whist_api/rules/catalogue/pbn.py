"""These sentences say why a PBN file is refused, or one of its games is skipped."""

from whist_api.rules.catalogue.message import Message

MESSAGES = (
    Message("invalid_pbn", "{errors}"),
    Message("pbn_empty", "The file is empty."),
    Message("pbn_not_text", "The file is binary, or UTF-16. Save it as PBN, in UTF-8 or Latin-1."),
    Message("pbn_cut_off", "The file is cut off, inside the tag on line {line}.", "tag"),
    Message(
        "pbn_cut_off", "The file is cut off: the comment on line {line} never ends.", "comment"
    ),
    Message("pbn_broken_tags", "The file is not PBN: up to line {line}, most tags are broken."),
    Message("unsupported_media_type", "Send the file itself, under any type but JSON's.", "pbn"),
    Message(
        "too_many_boards",
        "The file has over {max} boards, or over {max} games to skip.",
        counts="max",
    ),
    Message("no_whole_deal", "The file has no whole deal."),
    Message("no_deal", 'This game has no deal that is written as [Deal "..."].'),
    Message("part_deal", "This is only part of a deal, with no cards for {seats}."),
    Message("wrong_pbn", "Must be one game, not {count}.", "games"),
    Message("wrong_pbn", "'{text}' is not a dealer. Write N, E, S or W.", "dealer"),
)
