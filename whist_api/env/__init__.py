"""Train a player with PettingZoo: `env()` is an environment of one hand.

It needs the extra `env`. `__all__` is all of this package that is public.
"""

try:
    from whist_api.env.environment import env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        "whist_api.env needs PettingZoo. Install it with: pip install 'whist-api[env]'",
        name=error.name,
    ) from None
from whist_api.env.observations import CARDS, PARTS, observe

__all__ = ["CARDS", "PARTS", "env", "observe"]
