"""This folder holds the gettext catalogues, and what collects their messages."""
