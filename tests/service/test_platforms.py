"""What differs on Windows, on Macs and between Pythons. Each test runs on all of them."""

import os
import socket
import sqlite3
import struct
import subprocess
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest
from packaging.requirements import Requirement

from tests.support.duel import duel
from tests.support.outside import ROOT
from tests.support.server import Server, warband
from warband_service.simulation import run
from warband_service.store.sqlite.schema import uri_of

WITH_A_CODE_PAGE = """
import sys
from warband_service.cli import main
sys.stdout.reconfigure(encoding="cp1252")  # As Windows sets a redirected one up.
main()
"""


def test_sqlite_is_opened_as_python_3_15_demands(tmp_path, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda file, **options: connect(file, **options))
    with Server(tmp_path) as server:
        assert duel(server).view()["seq"] == 4


def test_an_intel_mac_gets_a_cryptography_that_has_a_wheel_for_it():
    def for_the_mac(lines):
        mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
        found = [Requirement(line) for line in lines if line.startswith("cryptography")]
        return [each.specifier for each in found if not each.marker or each.marker.evaluate(mac)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert not all("49.0" in allowed for allowed in for_the_mac(project["dependencies"]))
    [[locked]] = for_the_mac((ROOT / "requirements.lock").read_text().splitlines())
    assert int(locked.version.partition(".")[0]) < 49


def test_connections_that_are_aborted_at_once_do_not_end_the_listening(server_process):
    abort = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(100):
        with socket.create_connection(("127.0.0.1", server_process.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abort)
    with server_process.client() as http:
        assert http.get("/healthz").status_code == 200


def test_a_network_share_is_not_taken_for_the_host_of_a_uri():
    share = PureWindowsPath(r"\\nas\club\cup #1\warband.sqlite3")
    uri = urlsplit(uri_of(share))
    assert (uri.netloc, unquote(uri.path)) == ("", str(share))


def test_sqlite_finds_a_file_of_any_name_by_its_uri(tmp_path):
    (file := tmp_path / "Zoë's 100% #1 & =.db").touch()
    with closing(sqlite3.connect(f"{uri_of(file)}?mode=rw", uri=True)) as db:
        db.execute("CREATE TABLE found (it)")
    assert file.stat().st_size > 0


@pytest.mark.process
def test_redirected_output_is_utf_8_whatever_the_code_page(server, tmp_path):
    (file := tmp_path / "a.warband").write_bytes(duel(server, sides=[["Łucja"], ["李"]]).export())

    def replay(encoding):
        command = [sys.executable, "-c", WITH_A_CODE_PAGE, "replay", file]
        variables = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, capture_output=True, env=variables).stdout

    assert {"Łucja".encode(), "李".encode()} <= set(replay("").split())
    assert b"?ucja" in replay("cp1252")


@pytest.mark.process
def test_windows_is_asked_for_no_more_workers_than_it_allows(monkeypatch):
    def pool(jobs, *more):
        asked.append(jobs)
        return ProcessPoolExecutor(1, *more)

    asked = []
    monkeypatch.setattr(run, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(run, "sys", SimpleNamespace(platform="win32"))
    bots = ("--bot-a", "random", "--bot-b", "random")
    assert warband("simulate", "--jobs", 64, "--games", 64, *bots).returncode == 0
    assert asked == [61]
