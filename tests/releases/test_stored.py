"""What users stored with a release opens, whole, in every later one.

The keys and tokens in these folders were made for these tests, and guard nothing.
"""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support.client import HostedGame, HostedLog, refused, succeeded
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def server_of(release, folder):
    server = Server(folder)
    server.data.mkdir()
    for name in ("warband.sqlite3", "signing.key"):
        shutil.copyfile(release / name, server.data / name)
    return server


def kept_logs(release, server):
    for name, kept in json.loads((release / "logs.json").read_text()).items():
        _, _, kind, log_id = kept["path"].split("/")
        created = {"id": log_id, "tokens": kept["tokens"]}
        yield (
            name,
            kept,
            HostedGame(server, created) if kind == "games" else HostedLog(server, kind, created),
        )


def holds(now, then):
    """Whether all that was shown then is still shown. Later versions may show more."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def lines(archive):
    return zipfile.ZipFile(io.BytesIO(archive)).read("log.jsonl")


def test_there_is_a_release_to_open():
    assert RELEASES


@each_release
def test_its_database_opens_whole_and_is_played_on(release, tmp_path):
    with server_of(release, tmp_path) as server:
        logs = {}
        for name, kept, log in kept_logs(release, server):
            assert holds(
                succeeded(log.get("/standings" if name == "tournament" else "")), kept["shown"]
            )
            assert lines(log.export()) == lines((release / f"{name}.warband").read_bytes())
            logs[name] = log
            if retry := kept.get("retry"):
                again = log.post("/penalties", "organiser", retry["body"], key=retry["key"])
                assert succeeded(again)["seq"] == retry["seq"]
        event = logs["tournament"]
        cookie = {"Cookie": f"t-{event.id}=organiser.{event.tokens['organiser']}"}
        page = server.http.get(f"/tournaments/{event.id}/players/p1", headers=cookie)
        assert event.tokens["p1"] in page.text  # An unused link can still be handed out.
        assert logs["unfinished"].play()["result"]
        assert succeeded(logs["unfinished"].get("/audit"))["complete"]
        assert succeeded(logs["tournament"].post("/rounds", "organiser"))["round"] == 2


def test_a_tournament_of_format_1_is_finished_in_it_and_fits_its_old_receipt(tmp_path):
    release = RELEASES[0]
    kept = json.loads((release / "logs.json").read_text())["tournament"]
    with server_of(release, tmp_path) as server:
        event = HostedTournament(server, kept | {"id": kept["path"].rpartition("/")[2]})
        refused(event.delete("/rounds/1/tables/1/result", reason="A slip"), 409, "old-format")
        event.do("/undo", seq=event.do("/settings", round_minutes=45)["seq"])
        drafted = event.pair(draft=True)["tables"][0]["players"]
        event.do("/rounds/2/swap", players=drafted)
        for table in event.do("/rounds/2/publish")["tables"]:
            if table["players"][1]:
                event.result(2, table["table"], table["players"][0])
        event.do("/finish")
        (archive := tmp_path / "finished.warband").write_bytes(event.export())
    done = warband("verify", archive, "--receipt", release / "tournament.receipt", "--json")
    report = json.loads(done.stdout)
    assert (report["complete"], report["finished"], report["receipts"]) == (True, True, 1)
    with zipfile.ZipFile(archive) as file:
        logs = [file.read(name) for name in file.namelist() if name.endswith("log.jsonl")]
    assert {json.loads(log.splitlines()[0])["action"]["format"] for log in logs} == {1}


@each_release
def test_its_archives_verify_with_its_receipts(release):
    for archive in sorted(release.glob("*.warband")):
        done = warband("verify", archive, "--receipt", archive.with_suffix(".receipt"), "--json")
        report = json.loads(done.stdout)
        assert (report["ok"], report["receipts"]) == (True, 1), archive.name
        assert report["complete"] == (archive.stem != "unfinished"), archive.name


@each_release
def test_its_backup_restores(release, tmp_path):
    assert warband("restore", release / "backup.zip", "--data", tmp_path).returncode == 0
    report = json.loads(warband("verify", "--data", tmp_path, "--json").stdout)
    assert (report["ok"], report["incomplete"]) == (True, [])
    assert report["logs"] >= len(json.loads((release / "logs.json").read_text()))
