"""The game itself: immutable values, and functions from one match to the next."""
