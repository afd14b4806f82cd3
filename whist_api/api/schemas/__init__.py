"""This package holds the marshmallow schemas and fields that several features use."""
