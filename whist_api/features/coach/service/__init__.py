"""These use cases give hints, review hands and start lessons."""
