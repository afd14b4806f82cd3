"""Describe the requests and responses about other players."""
