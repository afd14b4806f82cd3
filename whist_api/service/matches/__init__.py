"""The use cases of a match. Every change to one goes through `update.update_match`."""
