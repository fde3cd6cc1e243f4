"""Taking a build folder for one build, so that no other writes in it."""

from functools import cache
from pathlib import Path

import duckdb
from filelock import BaseFileLock, FileLock, Timeout

from staffroom.warehouse.paths import BuildPaths
from staffroom.warehouse.publish import remove_database
from staffroom.warehouse.reader import is_locked
from staffroom.wording import UserError


def claim(paths: BuildPaths) -> None:
    """Until this process ends. A private database that a crash or a full disk has damaged starts afresh."""
    paths.make_private()
    try:
        _lock(paths.lock.resolve())
        if paths.database.exists():
            duckdb.connect(paths.database).close()
    except duckdb.ConnectionException:  # this process has it open
        return
    except (Timeout, duckdb.Error) as error:
        if isinstance(error, Timeout) or is_locked(error):
            raise UserError("build.busy", file=paths.warehouse) from error
        remove_database(paths.database)
    if not paths.database.exists():
        paths.freshness.unlink(missing_ok=True)


@cache
def _lock(file: Path) -> BaseFileLock:
    lock = FileLock(file, timeout=0, thread_local=False)
    lock.acquire()
    return lock
