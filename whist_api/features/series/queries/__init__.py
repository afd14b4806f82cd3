"""This package reads and writes series, their members and their results.

A transaction takes its rows in this order, and so cannot deadlock: players, tournaments, a series.
"""
