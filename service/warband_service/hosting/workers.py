"""Worker processes, for work that is heavy and pure: audits, archives, sheets, bots and reviews.

A job is a module's function of the installed plugins and plain data. Whatever it does, the service
goes on answering.
"""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Concatenate, ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from warband_core.errors import TooLarge, WarbandError
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.snapshot import Snapshot, catalogue_from
from warband_service.hosting.streams import TooManyRequests

P = ParamSpec("P")
T = TypeVar("T")

MOST_JOBS = 256
MOST_QUEUED_BYTES = 128 * 2**20
"""Of the files that wait for one pool."""
MOST_MEMORY_BYTES = 2 * 2**30

# Children inherit this. After a kill, the one that tidies up would say so in the JSON log.
sys.warnoptions.append("ignore:resource_tracker")

_catalogue = Catalogue()
"""In a worker process: the plugins."""


class WorkerFailed(WarbandError):
    """A worker process ended in the middle of a job."""


class Workers:
    """A pool with a bounded queue. Its processes start with its first job.

    Without a `snapshot` of the plugins it uses threads, and caps neither time nor memory. That
    suits a command, which has nobody else to keep waiting.
    """

    def __init__(
        self, catalogue: Catalogue, snapshot: Snapshot | None, size: int, most_seconds: float
    ) -> None:
        self._catalogue = catalogue
        self._snapshot = snapshot
        self._size = size
        self._most_seconds = most_seconds
        self._free = asyncio.Semaphore(size)
        self._starting = threading.Lock()
        self._pool: ProcessPool | None = None
        self.jobs = self._bytes = 0

    async def run(
        self, job: Callable[Concatenate[Catalogue, P], T], /, *values: P.args, **_: P.kwargs
    ) -> T:
        """Cancelling this ends the job, also if it has begun."""
        size = sum(len(value) for value in values if isinstance(value, bytes))
        if self.jobs >= MOST_JOBS or (self.jobs and self._bytes + size > MOST_QUEUED_BYTES):
            detail = "The host is busy with other people's files and audits. Try again in a minute."
            raise TooManyRequests("busy", detail)
        self.jobs, self._bytes = self.jobs + 1, self._bytes + size
        try:
            async with self._free:
                return await self._run(job, values)
        finally:
            self.jobs, self._bytes = self.jobs - 1, self._bytes - size

    async def read(self, reader: Callable[[bytes], T], file: bytes) -> T:
        """Run a job that needs no plugins."""
        read: T = await self.run(_without_plugins, reader, file)
        return read

    async def _run(self, job: Callable[..., T], values: tuple[object, ...]) -> T:
        if self._snapshot is None:
            return await asyncio.to_thread(job, self._catalogue, *values)
        pool = await asyncio.to_thread(self._running_pool)
        elsewhere = "`warband verify` checks an archive of any size; cut a sheet down to its rows."
        try:
            running = pool.schedule(_do, (job, values), timeout=self._most_seconds)
            done: T = await asyncio.wrap_future(running)
        except TimeoutError:
            detail = f"That took over {self._most_seconds:g} seconds, and was stopped. {elsewhere}"
            raise TooLarge("too-slow", detail) from None
        except (MemoryError, ProcessExpired, BrokenProcessPool) as error:
            # Rust, in which workbooks are read, aborts where Python would raise.
            if isinstance(error, MemoryError) or getattr(error, "exitcode", 0) == -signal.SIGABRT:
                limit = f"That needs over {MOST_MEMORY_BYTES // 2**20} MiB of memory"
                raise TooLarge("too-large", f"{limit}, and was stopped. {elsewhere}") from None
            detail = "The process that was working on it ended. Try again."
            raise WorkerFailed("worker-failed", detail) from error
        return done

    def _running_pool(self) -> ProcessPool:
        with self._starting:
            while self._pool is None or not self._pool.active:  # Asking starts it.
                self._stop()
                # Not forked, which would copy the sockets, the locks and the signing key.
                spawn: Any = multiprocessing.get_context("spawn")
                terms = (self._snapshot, MOST_MEMORY_BYTES)
                self._pool = ProcessPool(self._size, 0, _become_worker, terms, spawn)
            return self._pool

    def close(self) -> None:
        with self._starting:
            self._stop()

    def _stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None


def _become_worker(snapshot: Snapshot, most_bytes: int) -> None:
    global _catalogue
    threading.Thread(target=_end_with_the_service, daemon=True).start()
    _catalogue = catalogue_from(snapshot)
    if sys.platform != "win32":
        import resource

        os.nice(10)  # Games in play come first.
        with contextlib.suppress(ValueError, OSError):  # macOS has no such cap.
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def _end_with_the_service() -> None:
    if service := multiprocessing.parent_process():
        service.join()
        os._exit(1)


def _without_plugins(_: Catalogue, reader: Callable[[bytes], Any], file: bytes) -> Any:
    return reader(file)


def _do(job: Callable[..., T], values: tuple[object, ...]) -> T:
    try:
        return job(_catalogue, *values)
    except Exception as error:
        vars(error)["worker_frames"] = frames_of(error)  # A traceback cannot leave its process.
        raise


def frames_of(error: BaseException | None) -> str:
    """Where an exception arose, without its words or variables, which could tell a secret."""
    parts = []
    while error:
        parts.append("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__)
        if frames := getattr(error, "worker_frames", None):
            parts.append(frames)
            break
        error = error.__cause__
    return "\nwhich led to\n".join(reversed(parts))
