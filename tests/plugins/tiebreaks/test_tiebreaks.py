from dataclasses import replace
from fractions import Fraction

import pytest

from warband_core import Entrant, Meeting, Ranking
from warband_rules.tiebreaks.plugin import tiebreaks

TIEBREAKS = {tiebreak.id: tiebreak for tiebreak in tiebreaks()}


def entrant(id, *rounds, **changes):
    """A round is the opponent, the two scores and perhaps a kind."""
    meetings = []
    for number, (other, ours, theirs, *kind) in enumerate(rounds, 1):
        result, points = (
            ("draw", 1) if ours == theirs else ("win", 3) if ours > theirs else ("loss", 0)
        )
        kind = kind[0] if kind else "played"
        meetings.append(
            Meeting(number, 1, other, kind, result, Fraction(points), ours, theirs, None, False)
        )
    earned = sum((meeting.points for meeting in meetings), Fraction(0))
    return replace(Entrant(id, tuple(meetings), earned, earned), **changes)


BYE = (None, 5, 0, "bye")
EVENT = [
    entrant("p1", ("p2", 10, 4), ("p3", 6, 6), BYE, vp_penalty=2),
    entrant("p2", ("p1", 4, 10), ("p4", 7, 1), ("p3", 2, 9)),
    # A penalty of points does not weaken this player's opponents.
    entrant("p3", BYE, ("p1", 6, 6), ("p2", 9, 2), points=Fraction(1)),
    entrant("p4", ("p5", 0, 5, "forfeit"), ("p2", 1, 7)),
    entrant("p5", ("p4", 5, 0, "forfeit")),
    entrant("p6"),
]


def measure(tiebreak, id, tied=(), event=EVENT, win=3):
    by_id = {player.id: player for player in event}
    group = [by_id[each] for each in (id, *tied)]
    found = TIEBREAKS[tiebreak].measure(Ranking(by_id, Fraction(win)), by_id[id], group)
    assert type(found.value) is Fraction
    assert found.working.endswith(f" {found.value}")
    return found.working


def test_sos_leaves_out_your_bye_and_counts_theirs():
    assert measure("sos", "p1") == "({p2} 3 ÷ 3 + {p3} 7 ÷ 3) ÷ 2 = 5/3"


def test_sos_divides_by_the_rounds_that_each_opponent_played():
    assert measure("sos", "p2") == "({p1} 7 ÷ 3 + {p4} 0 ÷ 2 + {p3} 7 ÷ 3) ÷ 3 = 14/9"
    event = [entrant("p1", ("p2", 0, 1), BYE, BYE), entrant("p2", ("p1", 1, 0))]
    assert measure("sos", "p1", event=event) == "({p2} 3 ÷ 1) ÷ 1 = 3"


def test_extended_sos_is_the_mean_of_the_opponents_sos():
    assert measure("extended-sos", "p1") == "({p2} 14/9 + {p3} 5/3) ÷ 2 = 29/18"


def test_sos_sum_adds_the_points_of_real_opponents():
    assert measure("sos-sum", "p1") == "{p2} 3 + {p3} 7 = 10"
    assert measure("sos-sum", "p4") == "{p2} 3 = 3"


def test_an_opponents_win_rate_is_at_least_a_third():
    assert measure("opponent-win-rate", "p2") == (
        "({p1} 7 ÷ 9 + {p4} 1/3 (raised from 0 ÷ 6) + {p3} 7 ÷ 9) ÷ 3 = 17/27"
    )


def test_a_win_may_be_worth_nothing():
    assert measure("opponent-win-rate", "p4", win=0) == "({p2} 1/3 (no points to win)) ÷ 1 = 1/3"


def test_victory_points_count_the_bye_and_the_penalty():
    assert measure("vp", "p1") == (
        "10 against {p2} + 6 against {p3} + 5 for a bye − 2 in penalties = 19"
    )
    assert measure("vp-difference", "p1") == (
        "(10 − 4) against {p2} + (6 − 6) against {p3} + (5 − 0) for a bye − 2 in penalties = 9"
    )
    assert measure("vp-difference", "p4") == (
        "(0 − 5) against {p5} (forfeit) + (1 − 7) against {p2} = -11"
    )


def test_head_to_head_lifts_only_a_player_who_beat_the_whole_group():
    assert measure("head-to-head", "p1", ["p2"]) == "Beat {p2}: 1"
    assert measure("head-to-head", "p1", ["p2", "p3"]) == (
        "Did not beat {p3} (won 0, drew 1, lost 0): 0"
    )
    assert measure("head-to-head", "p1", ["p2", "p4"]) == "Did not play {p4}: 0"
    assert measure("head-to-head", "p5", ["p4"]) == "Did not play {p4}: 0"
    assert measure("head-to-head", "p1") == "Tied with nobody: 0"


def test_a_win_each_lifts_neither():
    event = [entrant("p1", ("p2", 1, 0), ("p2", 0, 1)), entrant("p2", ("p1", 0, 1), ("p1", 1, 0))]
    assert measure("head-to-head", "p1", ["p2"], event).endswith("(won 1, drew 0, lost 1): 0")


@pytest.mark.parametrize("tiebreak", ["sos", "extended-sos", "sos-sum", "opponent-win-rate"])
def test_a_forfeit_gives_no_real_opponent(tiebreak):
    assert measure(tiebreak, "p5") == "No opponent played: 0"


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_a_player_who_has_not_played_measures_nothing(tiebreak):
    assert measure(tiebreak, "p6", ["p5"]).endswith(" 0")
