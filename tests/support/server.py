"""A real `warband serve` in a child process."""

import json
import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx

WARBAND = Path(sys.executable).with_name("warband")


def warband(*arguments, **options):
    """Run the command to its end."""
    command = [WARBAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class Server:
    def __init__(self, folder, *flags, program=WARBAND, variables=None, database=None, data=None):
        self.data = data or Path(folder) / "data"
        self.database = database
        self.log_file = Path(folder) / "service.log"
        self.flags = flags
        self.variables = variables or {}
        self.port = 0
        self._program = program
        self._process = None

    @property
    def store(self):
        """The flags that name its store."""
        return ["--data", self.data, *(["--database", self.database] if self.database else [])]

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        """A restart keeps the port."""
        command = [self._program, "serve", "--data", self.data, "--port", self.port, *self.flags]
        command += ["--database", self.database] if self.database else []
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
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
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        return self

    def stop(self, how=signal.SIGINT):
        """Gives the exit status."""
        self._process.send_signal(how)  # Does nothing if it has ended.
        try:
            return self._process.wait(20)
        finally:
            self._process.kill()
            self._process.stdout.close()
            self.http.close()

    def kill_and_restart(self):
        self.stop(signal.SIGKILL)
        return self.start()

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
        with closing(sqlite3.connect(self.data / "warband.sqlite3", isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
