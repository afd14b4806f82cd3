"""The kit lets a bot's author load it, measure it in the arena, or seat it at a server."""
