"""What users stored with a release opens, whole, in every later one.

The keys and tokens in these folders were made for these tests, and guard nothing.
"""

import io
import json
import shutil
import zipfile
from pathlib import Path
from typing import get_args

import pytest

from tests.releases.examples.tournaments import settle
from tests.releases.record import plugin_flags
from tests.support.client import HostedGame, refused, succeeded
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament
from warband_core.log.formats import ADDITIONS, FORMAT
from warband_core.rules.interface.messages import SIDES, tag_of
from warband_core.tournament.actions import AnyAction
from warband_core.tournament.events import AnyEvent

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def server_of(release, folder):
    server = Server(folder, *plugin_flags(release))
    server.data.mkdir()
    for name in ("warband.sqlite3", "signing.key"):
        shutil.copyfile(release / name, server.data / name)
    return server


def kept_in(release):
    return json.loads((release / "logs.json").read_text())


def hosted(kept, server):
    _, _, kind, log_id = kept["path"].split("/")
    return (HostedGame if kind == "games" else HostedTournament)(server, kept | {"id": log_id})


def verified(release, *arguments):
    return json.loads(warband("verify", *arguments, *plugin_flags(release), "--json").stdout)


def holds(now, then):
    """Whether all that was shown then is still shown. Later versions may show more."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def lines(archive):
    return zipfile.ZipFile(io.BytesIO(archive)).read("log.jsonl")


def test_every_format_has_its_examples():
    assert [folder.name for folder in RELEASES] == [f"format-{n + 1}" for n in range(FORMAT)]


@each_release
def test_its_database_opens_whole(release, tmp_path):
    with server_of(release, tmp_path) as server:
        for name, kept in kept_in(release).items():
            log = hosted(kept, server)
            shown = log.view() if isinstance(log, HostedGame) else succeeded(log.get("/standings"))
            assert holds(shown, kept["shown"]), name
            assert lines(log.export()) == lines((release / f"{name}.warband").read_bytes()), name
            if retry := kept.get("retry"):
                again = log.post("/penalties", "organiser", retry["body"], key=retry["key"])
                assert succeeded(again)["seq"] == retry["seq"]


def play_on(event):
    """Its open games, then one more round or game if it has room for one, and the finish."""
    for table in event.round(event.view()["round"])["tables"]:
        if table.get("game") and table["status"] == "playing":
            event.game(table).play()
    settle(event)
    if event.view()["system"] == "league":
        event.do("/games", players=["p1", "p3"])
    elif len(event.players()) > 4:
        event.pair()
    settle(event)
    event.do("/finish")


@each_release
def test_what_it_left_unfinished_is_finished_and_fits_its_old_receipt(release, tmp_path):
    unfinished = {name: kept for name, kept in kept_in(release).items() if "unfinished" in name}
    assert unfinished
    with server_of(release, tmp_path) as server:
        for name, kept in unfinished.items():
            log = hosted(kept, server)
            log.play() if isinstance(log, HostedGame) else play_on(log)
            (archive := tmp_path / name).write_bytes(log.export())
            report = verified(release, archive, "--receipt", release / f"{name}.receipt")
            assert holds(report, {"complete": True, "finished": True, "receipts": 1}), name


def test_a_tournament_of_format_1_is_finished_in_it_and_fits_its_old_receipt(tmp_path):
    release = RELEASES[0]
    kept = kept_in(release)["tournament"]
    with server_of(release, tmp_path) as server:
        event = hosted(kept, server)
        cookie = {"Cookie": f"t-{event.id}=organiser.{event.tokens['organiser']}"}
        page = server.http.get(f"/tournaments/{event.id}/players/p1", headers=cookie)
        assert event.tokens["p1"] in page.text  # An unused link can still be handed out.
        refused(event.delete("/rounds/1/tables/1/result", reason="A slip"), 409, "old-format")
        event.do("/undo", seq=event.do("/settings", round_minutes=45)["seq"])
        drafted = event.pair(draft=True)["tables"][0]["players"]
        event.do("/rounds/2/swap", players=drafted)
        for table in event.do("/rounds/2/publish")["tables"]:
            if table["players"][1]:
                event.result(2, table["table"], table["players"][0])
        event.do("/finish")
        (archive := tmp_path / "finished.warband").write_bytes(event.export())
    report = verified(release, archive, "--receipt", release / "tournament.receipt")
    assert (report["complete"], report["finished"], report["receipts"]) == (True, True, 1)
    with zipfile.ZipFile(archive) as file:
        logs = [file.read(name) for name in file.namelist() if name.endswith("log.jsonl")]
    assert {json.loads(log.splitlines()[0])["action"]["format"] for log in logs} == {1}


@each_release
def test_its_archives_verify_with_its_receipts(release):
    for name, kept in kept_in(release).items():
        archive, receipt = release / f"{name}.warband", release / f"{name}.receipt"
        report = verified(release, archive, "--receipt", receipt)
        found = kept.get("audit", {"complete": name != "unfinished"})
        assert holds(report, found | {"ok": True, "receipts": 1}), name


def stored_logs():
    """The kind, entries and openings of each log in any release's archives."""
    for archive in (file for release in RELEASES for file in release.glob("*.warband")):
        with zipfile.ZipFile(archive) as file:
            for log in (name for name in file.namelist() if name.endswith("log.jsonl")):
                entries, openings = (
                    [json.loads(line) for line in file.read(name).splitlines()]
                    for name in (log, log.replace("log.jsonl", "openings.jsonl"))
                )
                yield entries[0]["action"]["kind"], entries, openings


def paths_in(value, within):
    """As `ADDITIONS` writes them: `open`, `open.settings`, `open.settings.clock`."""
    yield within
    for each in value if isinstance(value, list) else ():
        yield from paths_in(each, within)
    for name, each in value.items() if isinstance(value, dict) else ():
        yield from paths_in(each, f"{within}.{name}")


def test_every_addition_and_every_entry_of_a_tournament_is_in_some_example():
    found = {kind: set() for kind in ADDITIONS}
    for kind, entries, openings in stored_logs():
        secret = [each["value"] for each in openings if isinstance(each["value"], dict)]
        for part in (*secret, *(part for e in entries for part in (e["action"], *e["events"]))):
            found[kind].update(paths_in(part, part.get("type")))
        found[kind].update(paths_in(entries, "entry"))
        if any(each.get("to") not in (None, *SIDES) for each in openings):
            found[kind].add("private-secret")
    wanted = {kind: {*paths} for kind, paths in ADDITIONS.items()}
    wanted["tournament"].update(map(tag_of, (*get_args(AnyAction), *get_args(AnyEvent))))
    assert [(kind, path) for kind in wanted for path in wanted[kind] - found[kind]] == []


@each_release
def test_its_backup_restores(release, tmp_path):
    assert warband("restore", release / "backup.zip", "--data", tmp_path).returncode == 0
    report = verified(release, "--data", tmp_path)
    assert (report["ok"], report["incomplete"]) == (True, [])
    assert report["logs"] >= len(kept_in(release))
