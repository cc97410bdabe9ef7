"""A host that changes a draw and signs again fails `verify`, which names the round."""

import json

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit
from tests.support.messages import mentions
from tests.support.server import warband
from warband_core.tournament import actions as a
from warband_core.tournament.commands.rounds import Publish, Swap
from warband_core.tournament.pairing import draw_round


@pytest.fixture
def event():
    event = LocalTournament(16)
    event.do(a.ReplaceToken("p1"), "p1", nonce="mine")
    event.play_round(winner=lambda players: None)
    return event


def forgery_of(event):
    return Forgery(event.archive(), event.notary.key)


def swap_opponents(forgery, seq):
    one, other = (table["players"][1] for table in forgery.entry(seq)["action"]["tables"][:2])
    forgery.put(seq, "action/tables/0/players/1", other)
    return forgery.put(seq, "action/tables/1/players/1", one)


def assert_fails(forgery, code, seq, number):
    report = audit(forgery.signed())
    assert (report.ok, report.faults[0].code, report.faults[0].first) == (False, code, seq)
    assert mentions(report.faults[0].detail.lower(), f"round {number}")


def test_two_swapped_pairs_fail_on_the_command_line(event, tmp_path):
    event.pair()
    (file := tmp_path / "forged.warband").write_bytes(
        swap_opponents(forgery_of(event), -1).signed()
    )
    done = warband("verify", file)
    assert done.returncode == 1
    assert mentions(done.stdout, "FAILED", "Round 2")
    report = json.loads(warband("verify", file, "--json").stdout)
    assert [fault["code"] for fault in report["faults"]] == ["wrong-pairing"]


def test_the_round_is_named_before_the_results_that_no_longer_fit_it(event):
    seq = event.seq + 1
    event.play_round()
    assert_fails(swap_opponents(forgery_of(event), seq), "wrong-pairing", seq, 2)


def test_other_sides_or_tables_fail(event):
    first, second = event.pair().table(1).players
    sides = forgery_of(event).put(-1, "action/tables/0/players", [second, first])
    tables = forgery_of(event).put(-1, "action/tables/0/table", 99)
    for forgery in (sides, tables):
        assert_fails(forgery, "wrong-pairing", event.seq, 2)


def test_a_draft_is_held_to_the_draw_and_its_round_to_the_draft(event):
    event.pair(draft=True)
    event.do(Publish(2))
    forgery = swap_opponents(forgery_of(event), event.seq)
    assert_fails(forgery, "wrong-pairing", event.seq, 2)
    assert_fails(swap_opponents(forgery, event.seq - 1), "wrong-pairing", event.seq - 1, 2)


def test_a_swap_by_hand_does_not_cover_for_other_tables(event):
    seq = event.seq + 1
    event.do(Swap(2, *event.pair(draft=True).table(8).players))
    event.do(Publish(2))
    forgery = forgery_of(event)
    for later in (seq + 1, seq + 2):
        swap_opponents(forgery, later)
    assert audit(forgery.signed()).draws[1].changes[0].tables == [1, 2, 8]
    assert_fails(swap_opponents(forgery, seq), "wrong-pairing", seq, 2)


@pytest.mark.parametrize("secret", ["0" * 64, None])
def test_another_secret_fails_though_the_pairs_follow_from_it(event, monkeypatch, secret):
    monkeypatch.setattr("warband_core.tournament.commands.rounds.secret_of", lambda *_: secret)
    monkeypatch.setattr(
        "warband_core.tournament.commands.rounds.draw_round",
        lambda t, state, _: draw_round(t, state, secret or ""),
    )
    event.pair()
    assert_fails(forgery_of(event), "wrong-draw-secret", event.seq, 2)


def test_a_changed_nonce_fails(event):
    forgery = forgery_of(event)
    forgery.put(forgery.find("replace-token"), "action/nonce", "the host's")
    assert_fails(forgery, "wrong-pairing", forgery.find("pair-round"), 1)


@pytest.mark.parametrize("played", [0, 1])
def test_a_bent_bracket_fails(event, played):
    event.cut(8)
    for _ in range(played):
        event.play_round()
    event.pair()
    assert_fails(swap_opponents(forgery_of(event), -1), "wrong-bracket", event.seq, 2 + played)


def test_the_number_drawn_at_registration_steers_nothing():
    event = LocalTournament(9)
    event.play_round()
    event.cut(4)
    forgery = forgery_of(event)
    for seq in range(1, 10):
        forgery.put(seq, "action/players/0/draw", seq)
    report = audit(forgery.signed())
    assert report.complete
    assert report.standings == event.audit().standings


def test_a_claim_that_nothing_can_check_it_is_no_pass(event):
    event.pair()
    for version in (None, "swiss/99"):
        forgery = swap_opponents(forgery_of(event), -1).put(-1, "action/drawn_by/system", version)
        report = audit(forgery.signed())
        assert (report.complete, report.draws[1].verdict) == (False, "unchecked")
