"""Work out par."""
