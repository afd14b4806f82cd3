"""This package defines the commands about API keys and players."""
