"""The rules of whist are immutable values, and pure functions from one match to the next."""
