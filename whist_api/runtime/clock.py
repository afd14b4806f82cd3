"""Read the wall clock. Times are milliseconds since the Unix epoch."""

import time

DAY = 24 * 60 * 60 * 1000


def system_time() -> int:
    return time.time_ns() // 1_000_000
