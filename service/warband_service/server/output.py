"""Standard output and error that never hold up or break whoever writes to them.

A console stops reading while text in it is selected, and a file's disk may fill up.
"""

import contextlib
import io
import queue
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, TextIO

import structlog

MOST_WAITING_WRITES = 10_000
DRAIN_SECONDS = 2.0
"""How long a stop waits for a paused console."""
_GATHER_SECONDS = 0.02
"""A thread that woke for every request's line would keep taking the interpreter from them."""

logger = structlog.get_logger()


@contextlib.contextmanager
def queued_output() -> Iterator[None]:
    """Put queues before `sys.stdout` and `sys.stderr`, for the log and for plugins' prints."""
    with (
        _queued(sys.stderr, "stderr") as stderr,
        contextlib.redirect_stderr(stderr),
        _queued(sys.stdout, "stdout") as stdout,
        contextlib.redirect_stdout(stdout),
    ):
        yield


@contextlib.contextmanager
def _queued(stream: TextIO, name: str) -> Iterator[TextIO]:
    # Unbuffered, since a thread that is stuck in a buffered file would hold Python's exit up.
    writer = QueuedWriter(open(stream.fileno(), "wb", buffering=0, closefd=False), name)  # noqa: SIM115
    text = io.TextIOWrapper(writer, stream.encoding, "backslashreplace", line_buffering=True)
    try:
        yield text
    finally:
        text.flush()
        writer.drain()


class QueuedWriter(io.BufferedIOBase):
    """Hands bytes to a thread. It drops what cannot wait or be written, and logs how much."""

    def __init__(self, file: io.RawIOBase, name: str) -> None:
        self.name = name
        self._file = file
        self._waiting: queue.SimpleQueue[bytes | threading.Event] = queue.SimpleQueue()
        """An event is set once all before it has been written."""
        self._dropped = 0
        self._counting = threading.Lock()
        threading.Thread(target=self._write_for_ever, name=name, daemon=True).start()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._file.isatty()

    def write(self, data: Any) -> int:
        if self._waiting.qsize() < MOST_WAITING_WRITES:
            self._waiting.put(bytes(data))
        else:
            self._drop(bytes(data))
        return len(data)

    def drain(self) -> None:
        """Wait for what is queued to be written, but not for long."""
        deadline = time.monotonic() + DRAIN_SECONDS
        for _ in range(2):  # The first writing may end with a line about what was dropped.
            self._waiting.put(written := threading.Event())
            written.wait(deadline - time.monotonic())

    def _write_for_ever(self) -> None:
        line_is_cut = False
        while True:
            writes = [self._waiting.get() for _ in range(self._waiting.qsize() or 1)]
            data = left = b"".join([each for each in writes if isinstance(each, bytes)])
            try:
                if line_is_cut:
                    line_is_cut = not self._file.write(b"\n")
                while left and (written := self._file.write(left)):
                    left = left[written:]
            except OSError:
                pass
            if left:
                self._drop(left)
                line_is_cut |= left != data
            elif self._dropped and self._waiting.empty():
                with self._counting:
                    lines, self._dropped = self._dropped, 0
                logger.warning("lines dropped", stream=self.name, lines=lines)
            for each in writes:
                if isinstance(each, threading.Event):
                    each.set()
            time.sleep(_GATHER_SECONDS)

    def _drop(self, data: bytes) -> None:
        with self._counting:
            self._dropped += data.count(b"\n")
