"""This package reads and writes tournaments, their entries and their hands.

Every transaction on them begins with a guarded update of the tournament's row. So they take turns,
and cannot deadlock.
"""
