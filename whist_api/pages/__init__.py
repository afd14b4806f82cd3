"""This package serves what a browser opens: the table page, the API reference and the manual."""
