"""What a host that holds the key can and cannot get past an audit."""

import re
from typing import get_args

import pytest

from tests.core.log.duel import Duel, duel
from tests.support.forgery import Forgery, local_key
from tests.support.outside import ROOT
from warband_core.errors import FaultCode
from warband_core.log.archive import read_archive
from warband_core.log.report import NoteCode
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

SAME = Catalogue.installed(objects=[Duel()])
NEWER = Catalogue.installed(objects=[Duel(version=2)])
MISSING = Catalogue.installed()
WHATEVER_IS_INSTALLED = pytest.mark.parametrize(
    "catalogue", [SAME, NEWER, MISSING], ids=["same", "newer", "missing"]
)
WIN = {"winner": "b", "reason": "ruling", "score": {"a": 0, "b": 9}}
ENDED = {"type": "ended", "result": WIN}
UNOPENED = {"sealed": "f" * 64}


def forgery(**how):
    return Forgery(duel(**how).archive(), local_key())


def audit(forged, catalogue=SAME):
    return verify(read_archive(forged.signed()), catalogue)


def fault(forged, catalogue=SAME):
    """The entry and code of the first fault."""
    report = audit(forged, catalogue)
    assert (report.ok, report.complete, report.signatures) == (False, False, "good")
    return report.faults[0].first, report.faults[0].code


def detail(forged, catalogue=SAME):
    return audit(forged, catalogue).faults[0].detail


def went_back(to, authority, *crossed):
    return {
        "type": "went-back",
        "to": to,
        "authority": authority,
        "crossed": crossed,
        "redo": False,
    }


@pytest.mark.parametrize("entered", [False, True])
def test_an_honest_game_is_checked_whole_and_its_undo_across_a_reveal_is_flagged(entered):
    report = audit(forgery(entered=entered))
    assert (report.ok, report.complete, report.rules) == (True, True, "checked")
    assert [(n.seq, n.kind, n.code, n.flagged) for n in report.notes] == [
        (9, "undo", "went-back", True)
    ]


@pytest.mark.parametrize(("viewer", "seq"), [(None, 1), ("a1", 2), ("b1", 1)])
def test_before_the_result_the_rules_are_checked_up_to_the_first_secret(viewer, seq):
    report = duel(finished=False).audit(viewer)
    assert (report.ok, report.complete, report.rules) == (True, False, "partly checked")
    assert re.findall(r"\d+", report.not_proved[0]) == [str(seq)]


@pytest.mark.parametrize("entered", [False, True])
@pytest.mark.parametrize(("catalogue", "versions"), [(MISSING, set()), (NEWER, {"1", "2"})])
def test_a_missing_plugin_or_another_version_is_not_tampering(catalogue, versions, entered):
    report = audit(forgery(entered=entered), catalogue)
    assert (report.ok, report.signatures, report.rules) == (True, "good", "not checked")
    assert not report.complete
    assert "'duel'" in report.not_proved[0]
    assert set(re.findall(r"[1-9]", report.not_proved[0])) == versions


def test_another_version_need_not_be_able_to_read_the_options():
    report = audit(forgery().put(0, "action/options/duel/old", 1), NEWER)
    assert (report.ok, report.rules) == (True, "not checked")
    assert "version 2" in report.not_proved[0]


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("action/options/duel/entered", "perhaps", "plugin-failed"),
        ("action/options/duel/unheard-of", 1, "plugin-failed"),
        ("action/rules", [], "bad-rules-list"),
        ("action/rules/0/name", "Duel", "bad-rules-list"),
        ("action/rules/0/name", "duеl", "bad-rules-list"),
        ("action/seats", ["a1", "a1"], "bad-seats"),
        ("action/seats", ["a1", "b1", "b1\n"], "bad-seats"),
        (
            "action/parent",
            {"log": "x", "at": 99, "checkpoint": "", "inherited": 99},
            "bad-inheritance",
        ),
        ("action/kind", "tournament", "unreadable-line"),
        ("by", "a1", "not-opened-by-host"),
        ("events", [], "wrong-events"),
    ],
)
def test_an_entry_0_that_no_honest_host_writes_is_a_fault(path, value, code):
    assert fault(forgery().put(0, path, value)) == (0, code)


@pytest.mark.parametrize(
    ("name", "code"), [("duel", "bad-rules-list"), ("warband", "refused-action")]
)
def test_rules_that_do_not_compose_are_a_fault(name, code):
    forged = forgery()
    rules = forged.entry(0)["action"]["rules"]
    manifest, source = SAME.plugins[name].manifest, SAME.plugins[name].source
    rules.append({"name": name, "version": manifest.version, "source": source})
    assert fault(forged.put(0, "action/rules", rules)) == (0, code)


def test_an_entry_on_which_the_named_plugin_crashes_is_a_fault_unless_its_source_differs():
    hid = {"type": "duel.hid", "seat": "a1"}
    forged = forgery().cut(1).add("a1", {"type": "duel.hide", "number": 13}, [hid, ENDED])
    assert fault(forged) == (1, "plugin-failed")
    assert re.search("'duel'.*ValueError", detail(forged))
    report = audit(forged.put(0, "action/rules/0/source", "other"))
    assert (report.ok, report.complete, report.rules) == (True, False, "partly checked")
    assert re.search(r"ValueError.*\(.* duel .*\)", report.not_proved[0])


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("event", [{"type": "stranger.did"}, {"type": "duel.shown", "number": ""}])
def test_an_unreadable_event_is_a_fault_not_a_missing_plugin(event, finished):
    assert fault(forgery(finished=finished).put(7, "events/0", event)) == (7, "unreadable-by-rules")


FORGED_ENTRIES = {
    "undoing the other side's move": (
        "wrong-events",
        "b1",
        {"type": "undo", "to": 6},
        [went_back(6, "alone")],
    ),
    "claiming consent": (
        "wrong-events",
        "b1",
        {"type": "undo", "to": 6},
        [went_back(6, "consent")],
    ),
    "a rewind without a reason": (
        "refused-action",
        "judge",
        {"type": "undo", "to": 6},
        [went_back(6, "judge")],
    ),
    "an undo dressed as play": (
        "malformed-events",
        "b1",
        {"type": "duel.show"},
        [went_back(6, "alone")],
    ),
    "a sealed undo": (
        "malformed-events",
        "b1",
        UNOPENED,
        [went_back(6, "alone"), {"sealed": "e" * 64}],
    ),
    "a sealed action with no secret": (
        "bad-sealing",
        "b1",
        UNOPENED,
        [{"type": "duel.shown", "number": 1}],
    ),
    "a ruling by a player": ("refused-action", "b1", {"type": "ruling", "result": WIN}, [ENDED]),
    "accepting no request": (
        "refused-action",
        "b1",
        {"type": "accept", "kind": "ending", "request": 3},
        [ENDED],
    ),
    "play by a stranger": ("refused-action", "c1", {"type": "duel.show"}, [ENDED]),
    "conceding for another": (
        "wrong-events",
        "b1",
        {"type": "concede"},
        [{"type": "conceded", "seat": "a1"}],
    ),
    "a player's erasure": (
        "refused-action",
        "b1",
        {"type": "erase", "sealed": []},
        [{"type": "erased", "sealed": []}],
    ),
    "rolling for another": (
        "wrong-events",
        "b1",
        {"type": "duel.show"},
        [{"type": "roll-joined", "side": "a"}],
    ),
}


@WHATEVER_IS_INSTALLED
@pytest.mark.parametrize("what", FORGED_ENTRIES)
def test_cores_own_rules_are_checked_even_past_a_secret_or_without_the_plugin(what, catalogue):
    code, *entry = FORGED_ENTRIES[what]
    forged = forgery(finished=False).add(*entry)
    assert fault(forged, catalogue) == (11, code)


@WHATEVER_IS_INSTALLED
def test_play_after_the_result_is_a_fault(catalogue):
    forged = forgery().add("b1", {"type": "duel.show"}, [ENDED])
    assert fault(forged, catalogue) == (12, "refused-action")
    assert "C1" in detail(forged, catalogue)


@WHATEVER_IS_INSTALLED
@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("events/1/faces/a", [7, 7], "wrong-dice"),
        ("events/1/proof/share", "0" * 64, "wrong-dice-share"),
        ("events/1/proof/number", 2, "wrong-dice"),
        ("events/1/proof", None, "wrong-dice"),
        ("events/1/source", "entered", "wrong-dice"),
        ("action/nonce", "another", "wrong-dice"),
        ("inherited", True, "bad-inheritance"),
    ],
)
def test_steered_dice_are_a_fault(path, value, code, catalogue):
    assert fault(forgery().put(4, path, value), catalogue) == (4, code)


def test_a_roll_of_a_billion_dice_is_not_worked_out():
    assert fault(forgery().put(2, "events/2/dice", 10**9), MISSING) == (4, "wrong-dice")


@WHATEVER_IS_INSTALLED
def test_a_secret_that_stays_sealed_after_the_result_is_a_fault(catalogue):
    forged = forgery()
    del forged.openings[-1]
    assert fault(forged, catalogue) == (2, "missing-opening")
    assert "'events/1'" in detail(forged, catalogue)


def test_a_line_that_two_readers_would_read_differently_is_a_fault():
    forged = forgery()
    forged.lines[7] = forged.lines[7].replace(b'"by":', b'"by":"b1","by":')
    assert fault(forged) == (7, "repeated-member")
    assert "'by'" in detail(forged)


def test_a_seal_cannot_stand_in_two_places():
    forged = forgery()
    forged.put(7, "narration", forged.entry(1)["narration"])
    assert fault(forged) == (7, "repeated-seal")


def test_unchecked_logs_cannot_ride_along_in_a_games_archive():
    forged = forgery()
    forged.files |= {f"games/x/{name}": data for name, data in forged.files.items()}
    assert fault(forged) == (None, "stray-game")


def test_a_game_passed_off_as_a_fork_is_flagged():
    parent = {"log": "x", "at": 1, "checkpoint": "", "inherited": 1}
    forged = forgery().cut(1).put(0, "action/parent", parent)
    report = audit(forged.add("host", {"type": "ruling", "result": WIN}, [ENDED], inherited=True))
    assert [(n.kind, n.code, n.flagged) for n in report.notes] == [
        ("ruling", "inherited-ruling", True)
    ]
    assert re.search(r"\b0\b.*\b1\b.*\bx\b", report.not_proved[0])  # The entries, and the parent.


def test_a_host_that_plays_for_a_seat_at_a_tournament_table_is_flagged():
    table = {"tournament": "t", "round": 1, "table": 1, "players": {}}
    forged = forgery().put(0, "action/table", table).put(11, "by", "host").put(11, "for", "b1")
    note = audit(forged).notes[-1]
    assert (note.seq, note.kind, note.code, note.flagged) == (
        11,
        "acted-for",
        "acted-for-seat",
        True,
    )


def test_the_manual_lists_every_code():
    [manual] = ROOT.glob("docs/**/audit-codes.md")
    tables = re.findall(r"^\|.*", manual.read_text("utf-8").partition("## Faults")[2], re.MULTILINE)
    listed = re.findall(r"`([a-z-]+)`", "".join(tables))
    assert sorted(listed) == sorted([*get_args(FaultCode), *get_args(NoteCode)])
