"""This package holds a match's use cases. Every change goes through `update.update_match`."""
