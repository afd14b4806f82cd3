"""This package holds a tournament's use cases. `movement`, `scoring` and `boards` are pure."""
