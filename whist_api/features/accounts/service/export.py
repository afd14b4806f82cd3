"""Write all that is stored about a player as one JSON document, a piece at a time."""

from collections.abc import Callable, Iterator

from whist_api.core.context import Context
from whist_api.rules.types import Json
from whist_api.runtime.concurrency import cooperative

EXPORTS_PER_MINUTE = 5


def export_player(
    context: Context, player_id: str, own_fields: Json, to_json: Callable[[object], str]
) -> Iterator[str]:
    """Yield `own_fields`, and then each feature's part."""
    yield to_json(own_fields).removesuffix("}")
    for name, read in context.registry.export_parts.items():
        yield f',\n"{name}":'
        part = read(context, player_id)
        if isinstance(part, Iterator):
            yield "["
            for number, item in cooperative(enumerate(part)):
                yield (",\n" if number else "\n") + to_json(item)
            yield "]"
        else:
            yield to_json(part)
    yield "}\n"
