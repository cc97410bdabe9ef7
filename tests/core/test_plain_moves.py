"""The audit's quick way through plain moves gives the report that the audit in full gives."""

import pytest

from tests.bench.skirmish import played
from tests.support.forgery import Forgery, local_key
from tests.support.local_tournament import audit
from warband_core.game.audit import entries

MOVE = 30
"""An entry in the midst of plain moves."""


@pytest.fixture
def forgery():
    game = played(40)[0]
    return Forgery(game.archive(), local_key())


def test_only_the_first_entry_of_a_plain_game_is_audited_in_full(forgery, monkeypatch):
    in_full, check = [], entries.check_form
    monkeypatch.setattr(entries, "check_form", lambda *a: (in_full.append(a[1].seq), check(*a)))
    assert audit(forgery.signed()).complete
    assert in_full == [0]


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        ("by", "judge", "refused-action"),
        ("by", "a9", "refused-action"),
        ("for", "a1", "refused-action"),
        ("for", "", "refused-action"),
        ("inherited", True, "bad-inheritance"),
        ("seq", MOVE + 1, "misnumbered-line"),
        ("action/unit", "a1-9", "refused-action"),
        ("action/type", "warband.cheat", "unreadable-by-rules"),
        ("action", {"sealed": "0" * 64}, "bad-sealing"),
        ("action", {"type": "redo"}, "refused-action"),
        ("events", [], "wrong-events"),
        ("events/0/unit", "a1-9", "wrong-events"),
        ("events/0/type", "warband.cheated", "unreadable-by-rules"),
        ("events/0", {"type": "erased", "sealed": []}, "malformed-events"),
    ],
)
def test_a_forged_move_is_found_just_as_without_it(forgery, monkeypatch, path, value, code):
    archive = forgery.cut(MOVE + 1).put(MOVE, path, value).signed()
    report = audit(archive)
    assert [(fault.code, fault.first) for fault in report.faults] == [(code, MOVE)]
    monkeypatch.setattr(entries, "pass_plain_moves", lambda game: None)
    assert audit(archive) == report
