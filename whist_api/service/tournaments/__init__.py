"""Drives and duplicates. A tournament deals matches and watches them, and they know nothing of it.

`movement`, `scoring` and `boards` are pure.
"""
