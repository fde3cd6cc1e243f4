"""A build's worker processes. All fits share theirs, so that none waits while a core is idle."""

import atexit
import gc
import os
import sys
import time
from collections.abc import Iterable
from concurrent.futures import Executor
from importlib import import_module
from threading import Lock, Thread
from typing import cast

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor, get_reusable_executor

# One school's matrices are too small for threads, and without them the bits are the same on any machine size.
_ONE_THREAD = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS")},
    "VECLIB_MAXIMUM_THREADS": "1",
}
# Else glibc gives the memory of each matrix back to the system, and has to fetch it again for the next.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(64 * 2**20)}
_FITS = {
    "replacement": "replacement.school_fit",
    "backtest": "replacement.school_fit",
    "forest": "forest.school_fit",
    "risk": "risk.school",
}
_IDLE_SECONDS = 300
_FILES_A_READER = 5
_sizing = Lock()
_n_workers = 0


def most_threads() -> int:
    """More than eight gain little here, and each needs memory of its own."""
    setting = os.environ.get("STAFFROOM_THREADS", "")
    return max(int(setting), 1) if setting.isdecimal() else min(int(cpu_count()), 8)


def workers(n_schools: int) -> Executor:
    """One school gets two, for its several fits. Their number never falls, as a change waits for all running fits."""
    global _n_workers
    with _sizing:
        _n_workers = min(max(_n_workers, n_schools, 2), most_threads())
        pool = get_reusable_executor(
            _n_workers,
            timeout=_IDLE_SECONDS,
            initializer=_start,
            initargs=(os.getpid(),),
            env=_ONE_THREAD | _KEEP_MEMORY,
        )
    return cast(Executor, pool)


def readers(n_files: int) -> Executor:
    """Not the fits' workers, so that the memory which reading takes is given back when they end."""
    n_readers = min(1 + n_files // _FILES_A_READER, most_threads())
    return cast(Executor, ProcessPoolExecutor(n_readers, initializer=_start, initargs=(os.getpid(),), env=_ONE_THREAD))


def warm_up(jobs: Iterable[str]) -> None:
    """Has the workers import these jobs' libraries, which takes each a second or two. It does not wait for them."""
    modules = [_FITS[job] for job in jobs if job in _FITS]
    if modules and most_threads() > 1:
        pool = workers(1)
        for _ in range(_n_workers):
            pool.submit(_import, modules)


def _import(modules: list[str]) -> None:
    for module in modules:
        import_module(f"staffroom.{module}")


def _start(parent: int) -> None:
    gc.set_threshold(100_000)  # imports and cover plans make many small objects that live on
    atexit.register(gc.freeze)  # the build waits for its workers to end, and a last sweep would hold it up
    if sys.platform != "win32":
        os.nice(4)  # dbt's own work runs on one core, and all else waits for it
    _end_with(parent)


def _end_with(parent: int) -> None:
    """A worker would outlive a killed build by minutes, and hold its terminal or pipes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.getppid() == parent:  # not on Windows, where a venv's launcher stands between them
        Thread(target=watch, daemon=True).start()
