"""The service and the `warband` command, run in this process. `process.py` has the real things."""

import argparse
import asyncio
import contextlib
import json
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import Future
from contextvars import ContextVar
from pathlib import Path

import httpx
import structlog
from click.testing import CliRunner

from tests.support.asgi import AsgiTransport
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.pack import read_pack
from warband_service.app import create_app
from warband_service.cli import main
from warband_service.hosting.channel import Channel
from warband_service.hosting.host import Config, open_host
from warband_service.notifications.notifier import notifying

_FLAGS = argparse.ArgumentParser(exit_on_error=False)
_FLAGS.add_argument("--plugin", type=Path, action="append", default=[])
_FLAGS.add_argument("--pack", type=Path, action="append", default=[])
_FLAGS.add_argument("--key-file", type=Path)
_FLAGS.add_argument("--host", default="127.0.0.1")
_FLAGS.add_argument("--public-url")
_FLAGS.add_argument("--host-key")
_FLAGS.add_argument("--rate-limit", type=int, default=10**6)
_FLAGS.add_argument("--notify")
_FLAGS.add_argument("--notify-after", type=float, default=15)

_log = ContextVar("log", default=None)
"""The open log file of the service that is at work, since structlog is set up once a process."""


def warband(*arguments, cwd="."):
    """Run the command to its end. What would be a traceback is raised."""
    arguments = list(map(str, arguments))
    serves = arguments[0] in ("serve", "demo") and "--help" not in arguments
    assert not serves, "That takes over the signals and the logging: use warband_process."
    with contextlib.chdir(cwd):
        done = CliRunner().invoke(main, arguments, prog_name="warband", catch_exceptions=False)
    return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)


class BaseServer:
    """A service's files, wherever it runs. `flags` are those of `warband serve`."""

    def __init__(self, folder, *flags, database=None, data=None):
        self.data = data or Path(folder) / "data"
        self.database = database
        self.log_file = Path(folder) / "service.log"
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        self.flags = flags

    @property
    def store(self):
        """The flags that name its store."""
        return ["--data", self.data, *(["--database", self.database] if self.database else [])]

    def logged(self, request_id):
        """A request's line in the service's log, which is written just after its answer."""
        for _ in range(1000):
            for line in self.log_file.read_text().split("\n")[:-1]:
                if f'"request_id":"{request_id}"' in line:
                    return json.loads(line)
            time.sleep(0.01)
        raise AssertionError(f"Request {request_id} was never logged.")

    def sql(self, statement, *values):
        """What somebody with the data folder could do. Gives the rows."""
        file = self.data / "warband.sqlite3"
        with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Server(BaseServer):
    """The application on a thread of its own, with no socket. Any thread may use `http`."""

    origin = "http://127.0.0.1:0"
    """What its links start with. It has no `url`, so that no real client is ever pointed here."""

    _loop = None

    def client(self, **options):
        """Another caller, who outlasts restarts."""
        transport = AsgiTransport(self._call)
        return httpx.Client(base_url=self.origin, transport=transport, timeout=30, **options)

    def start(self):
        _log_to_files()
        started = Future()
        self._thread = threading.Thread(target=self._run, args=[started], daemon=True)
        self._thread.start()
        self._loop = started.result(60)
        self.http = self.client()
        return self

    def stop(self):
        """Requests that are under way are cut off."""
        loop, self._loop = self._loop, None
        if loop:
            loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(20)
            assert not self._thread.is_alive()

    def kill_and_restart(self):
        """Only what it has stored is kept. For a store that was never closed, kill a process."""
        self.stop()
        return self.start()

    def _config(self):
        flags = _FLAGS.parse_args(map(str, self.flags))
        return Config(
            self.data,
            Catalogue.installed(flags.plugin),
            key_file=flags.key_file,
            packs=[read_pack(file.read_bytes(), file.name) for file in flags.pack],
            host_key=flags.host_key,
            rate_limit=flags.rate_limit,
            listening_on=flags.host,
            public_url=flags.public_url,
            database=self.database,
            channel=flags.notify and Channel(flags.notify),
            notify_after=flags.notify_after,
        )

    def _run(self, started):
        try:
            with self.log_file.open("a", buffering=1) as self._log:
                _log.set(self._log)
                asyncio.run(self._serve(started))
        except BaseException as error:
            if started.done():
                raise
            started.set_exception(error)

    async def _serve(self, started):
        self._stopping, self._requests = asyncio.Event(), set()
        async with open_host(self._config()) as host:
            self._app = create_app(host)
            started.set_result(asyncio.get_running_loop())
            with notifying(host, self.origin):
                await self._stopping.wait()
            for request in self._requests:
                request.cancel()
            await asyncio.gather(*self._requests, return_exceptions=True)

    def _call(self, *arguments):
        if not (loop := self._loop):
            raise httpx.ConnectError("The service is stopped.")
        return loop, asyncio.run_coroutine_threadsafe(self._answer(*arguments), loop)

    async def _answer(self, scope, receive, send):
        _log.set(self._log)
        self._requests.add(task := asyncio.current_task())
        try:
            await self._app(scope, receive, send)
        finally:
            self._requests.remove(task)


def _log_to_files():
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(separators=(",", ":")),
        ],
        logger_factory=lambda *_: structlog.PrintLogger(_log.get()),
    )
