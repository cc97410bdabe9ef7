from itertools import combinations
from random import Random

import pytest

from warband_core import Entrant, Field
from warband_rules.elimination.plugin import pairing_systems

[CUT] = pairing_systems()


def pair(size, round, alive):
    """Players are their seeds. They are given worst first: only the seeds may count."""
    players = tuple(Entrant(str(seed)) for seed in sorted(alive, reverse=True))
    seeds = tuple(str(seed) for seed in range(1, size + 1))
    return [(int(a), b and int(b)) for a, b in CUT.pair(Field(round, players, seeds, Random(0)))]


def test_a_top_eight_is_the_standard_bracket():
    assert pair(8, 1, range(1, 9)) == [(1, 8), (2, 7), (3, 6), (4, 5)]
    assert pair(8, 2, [1, 2, 3, 4]) == [(1, 4), (2, 3)]


def test_an_upset_takes_the_losers_line_and_the_higher_seed_is_side_a():
    assert pair(8, 2, [8, 2, 3, 4]) == [(2, 3), (4, 8)]


def test_the_top_seeds_have_the_byes():
    assert pair(6, 1, range(1, 7)) == [(3, 6), (4, 5), (1, None), (2, None)]


def test_a_missing_opponent_is_a_bye():
    assert pair(8, 1, [1, 3, 4, 5, 6, 7, 8]) == [(1, 8), (3, 6), (4, 5), (7, None)]
    assert pair(8, 2, [1, 2, 3]) == [(2, 3), (1, None)]


@pytest.mark.parametrize("size", range(2, 34))
def test_any_size_ends_on_time_with_the_two_best_in_the_final(size):
    alive = range(1, size + 1)
    for round in range(1, CUT.rounds(size) + 1):
        pairs = pair(size, round, alive)
        assert round == 1 or all(b for _, b in pairs)
        alive = [a for a, _ in pairs]
    assert pairs == [(1, 2)]


def test_a_bracket_broken_by_hand_is_seeded_afresh():
    assert pair(8, 2, [1, 8, 4, 5]) == [(1, 8), (4, 5)]
    assert pair(8, 2, [1, 8, 4, 2]) == [(1, 8), (2, 4)]
    assert pair(8, 5, [3, 6, 7]) == [(6, 7), (3, None)]


@pytest.mark.parametrize("start", [1, 2, 3, 4])
def test_whoever_is_left_plays_once_a_round_until_one_wins(start):
    for count in range(2, 9):
        for alive in combinations(range(1, 9), count):
            for round in range(start, start + 3):
                pairs = pair(8, round, alive)
                assert sorted(seed for table in pairs for seed in table if seed) == sorted(alive)
                alive = [b or a for a, b in pairs]
            assert len(alive) == 1
