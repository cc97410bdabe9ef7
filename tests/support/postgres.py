"""A real PostgreSQL server of the tests' own, on this machine."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

from tests.support.outside import missing


def programs():
    if os.name == "nt":
        missing("starts PostgreSQL only on Linux and macOS")
    if found := shutil.which("pg_ctl"):
        return Path(found).resolve().parent
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if not installed:
        missing("needs PostgreSQL's server programs (pg_ctl)")
    return installed[-1].parent


class Postgres:
    def __init__(self):
        self._programs = programs()
        # Not under pytest's folders, which only their owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="warband-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--username=warband", "--auth=trust", "--no-sync", "--encoding=UTF8")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self.folder, capture_output=True, text=True, timeout=60
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        settings = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", settings)
        return self

    def stop(self, mode="immediate"):
        """`immediate` is a crash: the next start recovers from the WAL."""
        self._run("pg_ctl", "stop", "--wait", "-m", mode)

    @property
    def running(self):
        return (self.folder / "data" / "postmaster.pid").exists()

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def url(self, database="postgres"):
        return f"postgresql://warband@127.0.0.1:{self.port}/{database}"

    @staticmethod
    def sql(url, query, *values):
        import asyncpg

        async def run():
            connection = await asyncpg.connect(url)
            try:
                return await connection.fetch(query, *values)
            finally:
                await connection.close()

        return asyncio.run(run())

    def new_database(self, terms=""):
        """The URL of an empty one."""
        name = f"test_{uuid.uuid4().hex}"
        self.sql(self.url(), f"CREATE DATABASE {name} {terms}")
        return self.url(name)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.running:
            self.stop()
        shutil.rmtree(self.folder)
