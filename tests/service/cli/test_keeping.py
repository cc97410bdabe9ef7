"""`warband backup`, `restore`, `copy`, `new-key`, and `verify` of a whole store."""

import asyncio
import io
import json
import random
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import cups
from tests.support.client import HostedGame, refused, succeeded
from tests.support.crowd import Crowd
from tests.support.duel import CONCEDE, STRIKE, duel
from tests.support.server import Server, warband
from tests.support.stores import sql
from tests.support.tournament import HostedTournament
from warband_core.errors import Malformed
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.hosting import backups
from warband_service.hosting.host import Config
from warband_service.store.contract import NotEmpty

CUPS = ("--plugin", Path(cups.__file__))
RULING = ("/rulings", "judge", {"reason": "Noted"}, "a key")


def done(*arguments):
    ended = warband(*arguments)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def tally(*arguments):
    return json.loads(done(*arguments, "--json"))


def unusable(*arguments):
    ended = warband(*arguments)
    assert (ended.returncode, ended.stdout) == (2, "")
    return ended.stderr


def roll(game):
    """Gives the share that the host revealed."""
    game.act("a1", {"type": "cups.shake"})
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "roll", "nonce": "ab" * 16})
    return game.entries()[-1]["events"][-1]["proof"]["share"]


def key_of(server):
    return succeeded(server.http.get("/v1/key"))["key"]


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    """A stopped service that went on after its backup."""
    folder = tmp_path_factory.mktemp("kept")
    with Server(folder, *CUPS) as server:
        game = duel(server, rules=["warband", "cups"])
        ruled = succeeded(game.post(*RULING))
        copied = server.http.post("/v1/imports", content=duel(server).export())
        event = HostedTournament.create(server, ["Annabel", "Bo", "Cy"], rules=["warband"])
        event.game(event.pair([["p1", "p2"], ["p3", None]])["tables"][0]).act("a1", CONCEDE)
        event.do("/finish")
        succeeded(event.delete("/players/p1/name"))
        done("backup", folder / "backup", *server.store)
        return SimpleNamespace(
            server=server,
            key=key_of(server),
            backup=folder / "backup",
            game=game,
            event=event,
            imported=HostedGame(server, succeeded(copied)),
            ruled=ruled,
            share=roll(game),
            newer=succeeded(game.get("/log"))["receipt"],
        )


def test_a_backup_under_load_holds_every_entry_acknowledged_before_it(tmp_path, new_database):
    with Server(tmp_path, database=new_database()) as server, Crowd([server], 2) as crowd:
        crowd.wait_for(10)
        before = list(crowd.acknowledged)
        done("backup", tmp_path / "backup", *server.store)
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600
    done("restore", tmp_path / "backup", "--data", tmp_path / "new")
    sizes = dict(sql(tmp_path / "new", None, "SELECT id, size FROM logs"))
    assert all(seq < sizes[log] - 1 for log, seq, *_ in before)
    assert tally("verify", "--data", tmp_path / "new")["logs"] == len(sizes)


def test_a_restore_is_declared_and_a_newer_receipt_still_fails(kept, tmp_path, new_database):
    server = Server(tmp_path, *CUPS, database=new_database())
    done("new-key", "--data", server.data)  # As if it had been started once, to try it.
    assert " 5 " in done("restore", kept.backup, *server.store)
    assert " 5 " in done("verify", *server.store, *CUPS)
    game, event = kept.game, kept.event
    with server:
        game.server = event.server = kept.imported.server = server
        for log in (game, event, event.game(event.table(1, 1))):
            assert log.entries()[-1]["action"]["type"] == "restore"
        assert (game.view()["seq"], kept.imported.view()["seq"]) == (6, 4)
        assert key_of(server) == kept.key
        assert "Annabel" not in event.get("/log").text
        assert succeeded(game.post(*RULING))["receipt"] == kept.ruled["receipt"]
        backed_up = game.entries()[6]["action"]["backup"]
        for played_on in (False, True):
            assert not played_on or roll(game) != kept.share
            (tmp_path / "game").write_bytes(game.export())
            (tmp_path / "newer").write_text(kept.newer)
            failed = warband("verify", tmp_path / "game", *CUPS, "--receipt", tmp_path / "newer")
            faults = failed.stdout.partition("Faults:")[2].partition("\n\n")[0]
            assert (failed.returncode, backed_up in faults) == (1, True)
        report = succeeded(game.get("/audit"))
        assert (report["complete"], report["notes"][-1]["kind"]) == (True, "restore")
    before = sql(server.data, server.database, "SELECT * FROM logs"), files_in(server.data)
    assert NotEmpty().detail in unusable("restore", kept.backup, *server.store)
    after = sql(server.data, server.database, "SELECT * FROM logs"), files_in(server.data)
    assert (after[0], after[1]["signing.key"]) == (before[0], before[1]["signing.key"])


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_damaged_backup_changes_nothing(kept, tmp_path):
    sound, picker = kept.backup.read_bytes(), random.Random(0)
    with zipfile.ZipFile(stranger := io.BytesIO(), "w") as other:
        other.writestr("log.jsonl", "{}")
    places = [*picker.sample(range(500, len(sound) - 500), 20), -3, -6, -30]
    flipped = [sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :] for at in places]
    target = Config(tmp_path / "data", Catalogue())
    for damaged in (b"", b"text", sound[:-40], sound[:900], stranger.getvalue(), *flipped):
        (tmp_path / "backup").write_bytes(damaged)
        with pytest.raises(Malformed) as raised:
            asyncio.run(backups.restore(target, tmp_path / "backup"))
        assert raised.value.code == "damaged-backup"
        assert not target.data.exists()


def test_mistakes_are_refused_with_their_fix(kept, server_process, tmp_path):
    store = kept.server.store
    assert str(kept.backup) in unusable("backup", kept.backup, *store)
    assert str(tmp_path / "usb") in unusable("backup", tmp_path / "usb" / "backup", *store)
    assert "--data" in unusable("backup", tmp_path / "backup", "--data", tmp_path / "typo")
    assert "--to" in unusable("copy", *store, "--to", kept.server.data)
    assert str(server_process.data) in unusable(
        "copy", *server_process.store, "--to", tmp_path / "copy"
    )
    assert str(server_process.data) in unusable("restore", kept.backup, *server_process.store)
    assert list(tmp_path.iterdir()) == []


def test_a_copy_there_and_back_changes_no_byte(kept, tmp_path, postgres):
    there = Server(tmp_path, *CUPS, database=postgres.new_database(), data=kept.server.data)
    assert tally("copy", *kept.server.store, "--to", there.database)["logs"] == 5
    done("copy", *there.store, "--to", tmp_path / "back")
    tables = ["logs", "entries", "tokens", "retries", "signers"]
    for query in [*tables, "openings WHERE NOT erased"]:
        rows = [
            sql(data, None, f"SELECT * FROM {query}") for data in (there.data, tmp_path / "back")
        ]
        assert sorted(rows[0]) == sorted(rows[1]) != []
    assert files_in(tmp_path / "back")["signing.key"] == files_in(there.data)["signing.key"]
    with there:
        kept.game.server = there
        assert succeeded(kept.game.post(*RULING))["receipt"] == kept.ruled["receipt"]
        assert kept.game.act("a1", STRIKE)["seq"] == 9


@pytest.mark.parametrize(
    ("statement", "whose"),
    [
        ("UPDATE logs SET key = 'x' WHERE id = '{game}'", "game"),
        ("UPDATE logs SET kind = 'x' WHERE id = '{game}'", "game"),
        ("DELETE FROM entries WHERE log = '{game}'", "game"),
        ("DELETE FROM logs WHERE id = (SELECT log FROM entries WHERE log != '{event}'"
         " AND instr(line, '{event}'))", "event"),
        ("UPDATE logs SET imported = 0 WHERE id = '{imported}'", "imported"),
    ],
)  # fmt: skip
def test_one_damaged_log_is_named_and_costs_no_other(kept, tmp_path, statement, whose):
    data = shutil.copytree(kept.server.data, tmp_path / "data")
    ids = {name: getattr(kept, name).id for name in ("game", "event", "imported")}
    sql(data, None, statement.format(**ids), triggers=False)
    settings, restored = Config(data, Catalogue()), Config(tmp_path / "new", Catalogue())
    asyncio.run(backups.back_up(settings, tmp_path / "backup"))
    asyncio.run(backups.restore(restored, tmp_path / "backup"))
    verified = warband("verify", "--data", restored.data, *CUPS, "--json")
    assert (verified.returncode, list(json.loads(verified.stdout)["faults"])) == (1, [ids[whose]])


def test_a_new_key_signs_new_logs_only(tmp_path):
    with Server(tmp_path) as server:
        old, game = key_of(server), duel(server)
        ruled = succeeded(game.post(*RULING))
        event = HostedTournament.create(server, 2, rules=["warband"])
        new = done("new-key", "--data", server.data).strip()
        server.kill_and_restart()
        assert key_of(server) == new != old
        assert succeeded(game.post(*RULING))["receipt"] == ruled["receipt"]
        refused(game.post("/rulings", "judge", {"reason": "Another"}, "a key"), 422)
        game.act("a1", STRIKE)
        fork = HostedGame(server, succeeded(game.post("/forks")))
        logs = [game, event, event.game(event.pair()["tables"][0]), duel(server), fork]
        reports = [succeeded(log.get("/audit")) for log in logs]
    assert [report["ok"] and report["key"] for report in reports] == [old, old, old, new, new]
    assert (server.data / "signing.key").stat().st_mode & 0o777 == 0o600
