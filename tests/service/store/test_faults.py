"""A killed process, a full disk, a lost database and an edited one."""

import json
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.bench.kill import kill_rounds
from tests.support.client import refused, succeeded
from tests.support.duel import STRIKE, duel
from tests.support.process import ServerProcess
from tests.support.server import Server, warband
from tests.support.stores import edit_entry, sql
from tests.support.tournament import HostedTournament


@pytest.fixture
def node(tmp_path, new_database):
    with Server(tmp_path, database=new_database()) as running:
        yield running


@pytest.fixture
def small_disk(child_processes):
    folder = Path(tempfile.mkdtemp(prefix="warband-disk-"))
    mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder]
    try:
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("needs the right to mount a tmpfs")
        yield folder
        subprocess.run(["umount", "--lazy", folder], check=True)
    finally:
        folder.rmdir()


@pytest.mark.process
def test_kill_9_under_load_loses_and_duplicates_nothing(tmp_path, new_database):
    with ServerProcess(tmp_path, database=new_database()) as node:
        crowd, faults = kill_rounds(node, rounds=2, games=8)
    assert crowd.server.retries
    assert not any(faults.values()), faults


def survives(node, take_away, give_back):
    game, told = duel(node), []
    take_away()
    for number in range(1000):
        ruling = ("/rulings", "judge", {"reason": secrets.token_hex(200)}, f"key {number}")
        if not (answer := game.post(*ruling)).is_success:
            break
        told.append(answer.json()["seq"])
    assert "receipt" not in refused(answer, 503, "store-unavailable")
    for _ in range(2):
        refused(node.http.get("/readyz"), 503, "store-unavailable")
    assert node.http.get("/healthz").is_success
    give_back()
    assert node.http.get("/readyz").is_success
    assert game.view()["seq"] == 4 + len(told)
    told.append(succeeded(game.post(*ruling))["seq"])
    node.kill_and_restart()
    assert told == list(range(5, game.view()["seq"] + 1))
    assert succeeded(game.get("/audit"))["complete"]


def test_a_full_disk_gives_503_until_there_is_room(tmp_path, small_disk, new_database, request):
    database, ballast = new_database(), small_disk / "ballast"
    if database:
        postgres, tables = request.getfixturevalue("postgres"), small_disk / "tables"
        tables.mkdir()
        small_disk.chmod(0o755)
        shutil.chown(tables, postgres.folder.owner())
        postgres.sql(database, f"CREATE TABLESPACE small LOCATION '{tables}'")
        database = postgres.new_database("TABLESPACE small")

    def fill():
        ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free))

    try:
        with ServerProcess(tmp_path, database=database, data=small_disk / "data") as node:
            survives(node, fill, ballast.unlink)
    finally:
        if database:
            postgres.sql(postgres.url(), f"DROP DATABASE {database.split('/')[-1]} (FORCE)")
            postgres.sql(postgres.url(), "DROP TABLESPACE small")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.process
def test_a_quota_gives_503_until_it_is_lifted(tmp_path):
    import resource

    def limit(size):
        resource.prlimit(node.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with ServerProcess(tmp_path) as node:
        survives(node, lambda: limit(600_000), lambda: limit(resource.RLIM_INFINITY))


def test_a_lost_database_gives_503_until_it_is_back(tmp_path, postgres):
    with ServerProcess(tmp_path, database=postgres.new_database()) as node:
        try:
            survives(node, postgres.stop, postgres.start)
        finally:
            if not postgres.running:
                postgres.start()


def test_an_edited_log_is_reported_and_never_signed_again(node, tmp_path):
    game, sound = duel(node), duel(node)
    event = HostedTournament.create(node, 2, rules=["warband"])
    table = event.game(event.pair()["tables"][0])
    edit_entry(node, game.id, 3, b"close", b"far")
    edit_entry(node, event.id, 1, b'"draw":', b'"draw":1')
    damaged = {game.id, event.id}

    def signed(server):
        rows = sql(server.data, server.database, "SELECT id, checkpoint FROM logs")
        return {row for row in rows if row[0] in damaged}

    before = signed(node)
    verified = warband("verify", *node.store, "--json")
    assert (verified.returncode, json.loads(verified.stdout)["faults"].keys()) == (1, damaged)
    assert warband("token", game.id, "a1", *node.store).returncode == 2
    saved = warband("backup", tmp_path / "backup", *node.store, "--json")
    assert set(json.loads(saved.stdout)["damaged"]) == damaged
    restored = warband("restore", tmp_path / "backup", "--data", tmp_path / "restored" / "data")
    assert all(log in restored.stderr for log in damaged)
    with Server(tmp_path / "restored") as other:
        for server in (node, other):
            game.server = sound.server = event.server = table.server = server
            for log in (game, event):
                assert succeeded(log.get("/audit"))["signatures"] == "bad"
            for answer in (
                game.post("/actions", "a1", {"action": STRIKE}),
                game.post("/undo", "judge", {"to": 1, "reason": "Back"}),
                game.post("/seats/a1/token", "a1"),
                game.post("/forks"),
                event.post("/players", "organiser", {"name": "Late"}),
                table.post("/actions", "a1", {"action": {"type": "concede"}}),
            ):
                refused(answer, 503, "damaged-log")
            assert server.http.post("/v1/imports", content=game.export()).status_code == 422
            assert signed(server) == before
            sound.act("a1", STRIKE)
