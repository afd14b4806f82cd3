"""The wall clock."""

import time


def system_time() -> int:
    """Milliseconds since the Unix epoch."""
    return time.time_ns() // 1_000_000
