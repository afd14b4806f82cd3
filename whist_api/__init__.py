"""Classic Whist as an HTTP service."""
