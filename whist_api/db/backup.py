"""Copy a SQLite database while it is in use."""

import errno
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from whist_api.db.database import Database


def back_up(database: Database, file: Path) -> None:
    """Write a snapshot to a new file, which appears only once it is whole and on the disk."""
    if os.path.lexists(file):
        raise FileExistsError(errno.EEXIST, "It already exists")
    with TemporaryDirectory(prefix=".whist-backup-", dir=file.absolute().parent) as folder:
        copy = Path(folder, "whist.db")
        copy.touch(0o600)  # it will hold every hand's cards, and the webhooks' secrets
        with database.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        with copy.open("rb") as written:
            os.fsync(written)
        copy.rename(file)
