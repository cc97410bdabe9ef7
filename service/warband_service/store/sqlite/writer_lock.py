"""One writer at a time for a SQLite file, across processes.

`warband token` writes beside the service, and SQLite up to 3.51.2 can corrupt a WAL when one
connection writes while another checkpoints.
"""

import os
import time
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor


class WriterLock:
    """A lock on writing to a database. It keeps its file open, since every commit takes it."""

    def __init__(self, database: Path, timeout: float) -> None:
        self._descriptor = os.open(f"{database}-writer.lock", os.O_RDWR | os.O_CREAT, 0o644)
        self._timeout = timeout

    def __enter__(self) -> None:
        deadline = time.monotonic() + self._timeout
        while not lock_descriptor(self._descriptor, blocking=False):
            if time.monotonic() > deadline:
                raise TimeoutError("another process has been writing to it for too long")
            time.sleep(0.005)

    def __exit__(self, *_: object) -> None:
        unlock_descriptor(self._descriptor)

    def close(self) -> None:
        os.close(self._descriptor)
