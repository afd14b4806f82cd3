"""One blueprint for each resource, in the order in which the contract shows them."""

from importlib import import_module

_RESOURCES = [
    "matches",
    "seats",
    "guests",
    "quick_match",
    "history",
    "players",
    "platforms",
    "tournaments",
    "results",
    "deals",
    "reasons",
    "health",
]
BLUEPRINTS = [import_module(f"{__name__}.{name}").blp for name in _RESOURCES]
