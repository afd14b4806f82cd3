"""Hold the use cases of players who find, invite, block and report one another."""
