"""Keeping clubmates apart for a tournament's first rounds."""

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, pairs, refused
from warband_core.errors import Illegal, WrongMoment
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.draws.why import why_this_opponent
from warband_core.tournament.story.warnings import changes_since_draft, clubmate_warnings

NORTH = {"p1", "p2", "p3", "p4"}


def two_clubs(seed=0, **terms):
    """North wins every game of round 1, so each score group is one club."""
    event = LocalTournament(seed=seed, **terms)
    for number in range(8):
        event.enter(f"Entrant {number + 1}", club="North" if number < 4 else "South")
    event.play_round(winner=min)
    return event


def clubmates_in(round_):
    return sum((first in NORTH) == (second in NORTH) for first, second in pairs(round_))


@pytest.mark.parametrize("seed", range(3))
def test_clubmates_are_apart_for_so_many_rounds_and_then_points_decide(seed):
    event = two_clubs(seed, clubs_apart=3)
    for _ in range(3):
        event.play_round(winner=min)
    assert list(map(clubmates_in, event.state.rounds)) == [0, 0, 0, 4]
    assert [draw.verdict for draw in event.audit().draws] == ["drawn"] * 4


def test_by_default_they_are_apart_in_round_1_only():
    event = two_clubs()
    event.pair()
    assert list(map(clubmates_in, event.state.rounds)) == [0, 4]


def test_a_rematch_is_worse_than_clubmates_and_the_draft_names_them():
    event = two_clubs(clubs_apart=5)
    for _ in range(3):
        event.play_round(winner=min)
    draft = event.pair(draft=True)
    assert (clubmates_in(draft), draft.broken) == (4, None)
    assert len(clubmate_warnings(event.tournament)) == 4


def test_changing_the_setting_makes_the_draft_stale():
    event = two_clubs()
    event.pair(draft=True)
    event.do(ChangeSettings({"clubs_apart": 2}))
    assert len(changes_since_draft(event.state)) == 1
    assert clubmates_in(event.pair(draft=True)) == 0
    assert clubmate_warnings(event.tournament) == []


def test_a_player_is_told_which_clubmates_were_ruled_out():
    event = two_clubs(clubs_apart=2)
    event.pair()
    why = why_this_opponent(event.tournament, event.state, "p1", 2)
    assert all(f"Entrant {number}" in why for number in (2, 3, 4))


def test_a_round_that_ignores_the_setting_fails_the_audit():
    event = two_clubs()
    event.pair()
    forged = Forgery(event.archive(), event.notary.key)
    forged.put(0, "action/settings/clubs_apart", 2)
    assert [fault.code for fault in audit(forged.signed()).faults] == ["wrong-pairing"]


def test_it_is_refused_where_it_could_not_be_kept():
    with refused(Illegal, "cannot-compose", "clubs_apart"):
        LocalTournament(system="round-robin", clubs_apart=2)
    older = LocalTournament(format=1)
    older.do(ChangeSettings({"clubs_apart": None, "cap": 8}))
    with refused(WrongMoment, "old-format"):
        older.do(ChangeSettings({"clubs_apart": 2}))
