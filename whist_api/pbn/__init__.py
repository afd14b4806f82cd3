"""Read and write Portable Bridge Notation (PBN), the format in which card players share deals."""

from whist_api.pbn.reader import read_deal, read_file
from whist_api.pbn.writer import export, export_boards

__all__ = ["export", "export_boards", "read_deal", "read_file"]
