"""The service goes on when nobody takes its output."""

import json
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.support.process import WARBAND
from warband_service.server.output import MOST_WAITING_WRITES

pytestmark = pytest.mark.process

NEW = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}
LINES = 2 * MOST_WAITING_WRITES
CHATTY = f"""
import sys
from warband_core import hookimpl

@hookimpl
def check_setup():
    for _ in range({LINES}):
        print("chat" * 20)
        print("chat" * 20, file=sys.stderr)
"""


@contextmanager
def serving(folder, stderr, *flags):
    command = [WARBAND, "serve", "--port", "0", "--data", folder, "--rate-limit", "0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=30, trust_env=False) as http:
                yield process, http
        finally:
            process.kill()


def test_a_paused_console_holds_up_neither_requests_nor_a_stop(tmp_path):
    with serving(tmp_path, subprocess.PIPE) as (process, http):
        # Their lines are twice what a pipe holds.
        assert {http.get("/healthz").status_code for _ in range(1000)} == {200}
        process.terminate()
        process.wait(30)


def test_every_line_is_either_written_or_counted_as_dropped(tmp_path):
    (plugin := tmp_path / "chatty.py").write_text(CHATTY)
    with serving(tmp_path, subprocess.PIPE, "--plugin", plugin) as (process, http):
        assert http.post("/v1/games", json=NEW | {"rules": ["warband", "chatty"]}).is_success
        assert http.get("/healthz").is_success
        written = 0
        while '"lines dropped"' not in (line := process.stderr.readline()):
            assert line
            written += line.startswith("chat")
        notice = json.loads(line)
        assert (notice["level"], notice["stream"]) == ("warning", "stderr")
        assert written >= MOST_WAITING_WRITES
        assert LINES <= written + notice["lines"] <= LINES + 2  # The requests have lines too.


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
def test_a_full_disk_under_the_log_breaks_no_request(tmp_path):
    with Path("/dev/full").open("w") as full, serving(tmp_path, full) as (process, http):
        assert [http.post("/v1/games", json=NEW).status_code for _ in range(3)] == [201] * 3
        process.terminate()
        assert process.wait(30) == 0
