from collections import Counter
from itertools import combinations

import pytest

from tests.plugins.swiss.rehearsal import Rehearsal, all_rounds, assert_all_play_once, rematches
from warband_rules.round_robin.plugin import pairing_systems

[ROUND_ROBIN] = pairing_systems()


def play(event, rounds):
    played = []
    for _ in range(rounds):
        field = event.field()
        pairs = event.play(ROUND_ROBIN.pair(field))
        assert_all_play_once(field, pairs)
        played += pairs
    return played


def games(pairs):
    return Counter(frozenset(pair) for pair in pairs if pair[1])


def each_once(ids):
    return Counter(map(frozenset, combinations(ids, 2)))


@pytest.mark.parametrize("size", range(2, 22))
def test_everybody_meets_once_with_even_sides_and_one_bye_each(size):
    event = Rehearsal(size, seed=size)
    assert ROUND_ROBIN.rounds(size) == (size if size % 2 else size - 1)
    assert games(play(event, ROUND_ROBIN.rounds(size))) == each_once(event.entrants)
    for player in event.entrants.values():
        sides = "".join(meeting.side or "" for meeting in player.meetings)
        assert player.byes == size % 2
        assert abs(sides.count("a") - sides.count("b")) <= 1
        assert "aaa" not in sides
        assert "bbb" not in sides


@pytest.mark.parametrize("size", [2, 5, 6])
def test_a_second_time_round_swaps_the_sides(size):
    event = Rehearsal(size)
    first, second = (play(event, ROUND_ROBIN.rounds(size)) for _ in range(2))
    assert {(a, b) for a, b in first if b} == {(b, a) for a, b in second if b}


@pytest.mark.parametrize("before", range(1, 7))
def test_a_drop_becomes_a_bye_and_the_rest_still_all_meet(before):
    event = Rehearsal(8)
    pairs = play(event, before)
    event.away.add("p3")
    pairs += play(event, 7 - before)
    stayed = [pair for pair in pairs if "p3" not in pair]
    assert games(stayed) == each_once(event.entrants.keys() - {"p3"})
    assert max(player.byes for player in event.entrants.values()) == 1


def test_a_late_entrant_takes_the_byes_place():
    event = Rehearsal(9)
    pairs = play(event, 1)
    missed = frozenset({pairs[-1][0], "p10"})
    event.enter()
    assert games([*pairs, *play(event, 8)]) == each_once(event.entrants) - Counter([missed])


@pytest.mark.parametrize("size", range(4, 15))
def test_everybody_still_meets_after_a_first_round_paired_by_hand(size):
    for seed in range(6):
        event = Rehearsal(size, seed)
        by_hand = event.play(next(all_rounds([player.id for player in event.field().players])))
        pairs = [*by_hand, *play(event, ROUND_ROBIN.rounds(size) - 1)]
        assert games(pairs) == each_once(event.entrants)
        assert {player.byes for player in event.entrants.values()} == {size % 2}


@pytest.mark.parametrize("size", range(2, 41))
def test_drops_returns_and_late_entries_cause_no_rematch_that_could_be_avoided(size):
    for seed in range(6 if size < 9 else 1):
        event = Rehearsal(size, seed=100 * size + seed)
        for _ in range(min(size + 1, 9)):
            field = event.field()
            pairs = event.play(ROUND_ROBIN.pair(field))
            assert_all_play_once(field, pairs)
            ids = [player.id for player in field.players]
            if len(ids) <= 10:
                assert rematches(field, pairs) == min(rematches(field, w) for w in all_rounds(ids))
            elif rematches(field, pairs):
                assert not any(map(field.can_pair, [None, *ids]))
            event.churn()
