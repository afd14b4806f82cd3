"""This package holds what the use cases of every feature share. It knows of no feature."""
