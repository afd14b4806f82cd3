"""This package reads and writes matches, and the rows that lead to them."""
