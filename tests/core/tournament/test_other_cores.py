"""A tournament's games are audited on other cores too, and the report is the same."""

import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, installed
from tests.support.tournament_day import finished_day, folder_of
from warband_core.log.archive import read_archive
from warband_core.tournament.audit import other_cores
from warband_core.tournament.audit.games import GameAuditor
from warband_core.verify import verify

LAST_STAND = Path(__file__).parents[3] / "docs/authors/examples/last-stand/last_stand.py"


@pytest.fixture
def on_cores(monkeypatch, child_processes):
    """Gives a report, and how many games were left to this process. Assistants finish first."""
    done, audited = threading.Semaphore(0), []
    start, listen, audit_one = other_cores._start, other_cores._listen, GameAuditor.audit
    monkeypatch.setattr(other_cores, "ENTRIES_PER_ASSISTANT", 1)
    monkeypatch.setattr(other_cores, "_listen", lambda *a: (listen(*a), done.release()))
    monkeypatch.setattr(other_cores, "_start", lambda *a: (start(*a), done.acquire()))
    monkeypatch.setattr(GameAuditor, "audit", lambda *a: audited.append(a) or audit_one(*a))

    def verified(cores, archive, catalogue, receipts=()):
        audited.clear()
        return verify(read_archive(archive), catalogue, None, receipts, cores), len(audited)

    return verified


def played_with(catalogue):
    event = LocalTournament(4, rules=["warband", "last-stand"], catalogue=catalogue)
    event.pair()
    for seed, game in enumerate(event.games.values()):
        game.play(seed)
    return event.archive()


def test_faults_notes_and_receipts_are_as_on_one_core(on_cores):
    day = finished_day()
    forged = day.forgery(day.final).put(day.last_word, "by", "j7").signed()
    archive = Forgery(forged, day.key).drop_folder(folder_of(day.typed)).signed()
    asked = archive, installed(), [day.played.receipt()]
    report, games = on_cores(1, *asked)
    assert {"unappointed-judge", "missing-game"} <= {fault.code for fault in report.faults}
    assert (games, report.receipts) == (5, 1)
    assert on_cores(3, *asked) == (report, 1)  # Only the missing game is left.


def test_assistants_load_plugin_files_unless_those_have_been_edited_since(on_cores, tmp_path):
    file = tmp_path / LAST_STAND.name
    file.write_text(f"{LAST_STAND.read_text()}\nprint('Loaded.', flush=True)\n")
    catalogue = installed().extended([file])
    archive = played_with(catalogue)
    report, games = on_cores(1, archive, catalogue)
    assert (report.complete, games) == (True, 2)
    assert on_cores(2, archive, catalogue) == (report, 0)
    file.write_text(f"{LAST_STAND.read_text()}\n# Edited.\n")
    assert on_cores(2, archive, catalogue) == (report, 2)


def test_the_audit_goes_on_alone_if_no_assistant_starts(on_cores, monkeypatch, tmp_path):
    archive = finished_day().archive
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert on_cores(2, archive, installed()) == (audit(archive), 5)


def test_no_process_is_started_for_a_small_event_or_a_programs_own_plugin(monkeypatch):
    archive = read_archive(finished_day().archive)
    assert verify(archive, installed(), cores=8).complete  # Unmarked tests cannot start one.
    monkeypatch.setattr(other_cores, "ENTRIES_PER_ASSISTANT", 1)
    catalogue = installed().extended(objects=[SimpleNamespace(__name__="own")])
    assert verify(archive, catalogue, cores=8).complete
