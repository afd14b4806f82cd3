"""The kit for bot authors: load a bot, measure it in the arena, or seat it at a server."""
