"""The real `warband` command in a child process, for tests that are about being a process."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.server import BaseServer

WINDOWS = sys.platform == "win32"
WARBAND = Path(sys.executable).with_name("warband.exe" if WINDOWS else "warband")
# Windows can send one process no Ctrl-C, and there SIGTERM kills.
INTERRUPT, KILL = (signal.SIGTERM,) * 2 if WINDOWS else (signal.SIGINT, signal.SIGKILL)
needs_signals = pytest.mark.skipif(WINDOWS, reason="needs POSIX signals")


def warband_process(*arguments, **options):
    """Run the command to its end."""
    command = [WARBAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class ServerProcess(BaseServer):
    """`warband serve`, listening on a port of this machine."""

    def __init__(self, folder, *flags, program=WARBAND, variables=None, **store):
        super().__init__(folder, *flags, **store)
        self.variables = variables or {}
        self.port = 0
        self._program = program
        self._process = None

    @property
    def pid(self):
        return self._process.pid

    def client(self, **options):
        """Another caller, who outlasts restarts."""
        return httpx.Client(base_url=self.url, timeout=30, trust_env=False, **options)

    def start(self):
        """A restart keeps the port."""
        command = [self._program, "serve", *self.store, "--port", self.port, *self.flags]
        with self.log_file.open("a") as log:
            self._process = subprocess.Popen(
                list(map(str, command)),
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=self.log_file.parent,
                env=os.environ | self.variables,
            )
        announced = re.search(rb"http://\S+:(\d+)", self._process.stdout.readline())
        assert announced, self.log_file.read_text()
        self.port = int(announced[1])
        self.url = self.origin = f"http://127.0.0.1:{self.port}"
        self.http = self.client()
        return self

    def stop(self, how=INTERRUPT):
        """Gives the exit status."""
        self._process.send_signal(how)  # Does nothing if it has ended.
        try:
            return self._process.wait(20)
        finally:
            self._process.kill()
            self._process.stdout.close()
            self.http.close()

    def kill_and_restart(self):
        self.stop(KILL)
        return self.start()
