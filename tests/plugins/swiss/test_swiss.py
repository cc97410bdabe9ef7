from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
import rustworkx

from tests.plugins.swiss.rehearsal import (
    Rehearsal,
    all_rounds,
    assert_all_play_once,
    flaws,
    rematches,
)
from warband_core import Entrant, Field, Meeting
from warband_rules.swiss import matching
from warband_rules.swiss.plugin import pairing_systems

[SWISS] = pairing_systems()
GAME = Meeting(1, 1, "gone", "played", "draw", Fraction(0), 0, 0, None, False)


def player(id, points=0, *, met=(), byes=0, sides="", down=False, club=None):
    meetings = [
        *(replace(GAME, opponent=other) for other in met),
        *[replace(GAME, opponent=None, kind="bye")] * byes,
        *(replace(GAME, side=side) for side in sides),
        *[replace(GAME, paired_down=True)] * down,
    ]
    return Entrant(id, tuple(meetings), points=Fraction(points), club=club)


def outcomes(*players, round=2, sides=False):
    """What 40 draws give, each as "AB CD E"."""
    rounds = (SWISS.pair(Field(round, players, (), Random(seed))) for seed in range(40))
    order = list if sides else sorted
    return {" ".join("".join(order(filter(None, pair))) for pair in pairs) for pairs in rounds}


def test_equals_meet_with_the_top_table_first_and_the_lowest_has_the_bye():
    assert outcomes(*map(player, "ABCDE", (6, 6, 3, 3, 3))) == {"AB CD E"}


def test_any_gap_is_better_than_a_rematch():
    top = player("A", 10**9, met="B"), player("B", 10**9, met="AD")
    assert outcomes(*top, player("C"), player("D", met="B")) == {"AD BC"}


def test_nobody_has_a_second_bye_while_another_can_take_it():
    assert outcomes(player("A", 6), player("B", 3, byes=1), player("C", 3, byes=1)) == {"BC A"}


def test_the_bye_passes_over_a_player_without_whom_there_would_be_a_rematch():
    assert outcomes(player("A", 3, met="B"), player("B", 3, met="A"), player("C")) == {"AC B"}


def test_a_second_bye_is_better_than_a_rematch():
    field = player("A", 6, byes=1, met="BC"), player("B", met="A"), player("C", met="A")
    assert outcomes(*field) == {"BC A"}


def test_two_small_gaps_are_better_than_one_large_one():
    field = player("A", 6), player("B", 3, met="C"), player("C", 3, met="B"), player("D", 0)
    assert outcomes(*field) == {"AB CD", "AC BD"}


@pytest.mark.parametrize("step", [Fraction(1, 2), Fraction(1, 3), Fraction(0.1), 1000])
def test_points_may_be_any_fractions(step):
    assert outcomes(*map(player, "ABCD", (step, step, 0, -step))) == {"AB CD"}


def test_nobody_is_paired_down_twice_even_if_sides_suffer():
    top = player("A", 3, down=True, sides="a"), player("B", 3, down=True, sides="a")
    assert outcomes(*top, player("C", 3, sides="b"), player("D", sides="b")) == {"AB CD"}


def test_a_second_pair_down_is_better_than_a_wider_gap():
    assert outcomes(player("A", 6), player("B", 6), player("C", 3, down=True), player("D")) == {
        "AB CD"
    }


def test_clubmates_are_kept_apart_in_round_one_only():
    field = player("A", club="x"), player("B", club="x"), player("C"), player("D")
    assert outcomes(*field, round=1) == {"AC BD", "AD BC"}
    assert outcomes(*field, round=2) == {"AB CD", "AC BD", "AD BC"}


def test_sides_alternate():
    field = [
        player(id, sides=sides) for id, sides in zip("ABCD", ("a", "ba", "b", "ab"), strict=True)
    ]
    assert outcomes(*field, sides=True) == {"CA DB", "DA CB"}


def test_of_two_who_are_due_a_side_it_goes_to_the_one_who_had_it_less():
    assert outcomes(player("A", sides="ab"), player("B", sides="bb"), sides=True) == {"BA"}
    assert outcomes(player("A"), player("B"), sides=True) == {"AB", "BA"}


def test_fields_of_one_and_none():
    assert (outcomes(player("A")), outcomes()) == ({"A"}, {""})


def test_rounds_are_enough_to_leave_one_unbeaten_player():
    assert [SWISS.rounds(n) for n in (2, 3, 8, 9, 32, 33)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("size", [12, 150])
def test_only_the_fields_random_decides(size):
    field = Rehearsal(size).field()
    first, again, other = (SWISS.pair(replace(field, random=Random(seed))) for seed in (1, 1, 2))
    assert first == again != other


def test_every_opponent_is_as_likely():
    players = tuple(map(player, "ABCDEF"))
    top = (SWISS.pair(Field(1, players, (), Random(seed)))[0] for seed in range(1000))
    counts = Counter(max(table) for table in top)
    assert all(160 < counts[id] < 240 for id in "BCDEF")


def hard_faults(field, pairs):
    """Rematches, then the bye's earlier byes, then how high the bye stands."""
    bye = [(p.byes, -i) for i, p in enumerate(field.players) if (p.id, None) in pairs]
    return rematches(field, pairs), bye


@pytest.mark.parametrize("size", range(2, 41))
def test_drops_returns_and_late_entries_break_no_rule_that_could_be_met(size):
    for seed in range(8 if size < 9 else 2):
        event = Rehearsal(size, seed=100 * size + seed, clubs=3)
        for _ in range(min(size + 2, 12)):
            field = event.field()
            pairs = event.play(SWISS.pair(field))
            assert_all_play_once(field, pairs)
            ids = [p.id for p in field.players]
            if len(ids) <= 10:
                ways = [(hard_faults(field, way), way) for way in all_rounds(ids)]
                least = min(faults for faults, _ in ways)
                assert hard_faults(field, pairs) == least
                if len(ids) <= 8:
                    best = min(flaws(field, way) for faults, way in ways if faults == least)
                    assert flaws(field, pairs) == best
            elif len(ids) % 2 == 0:
                assert (rematches(field, pairs) == 0) == field.can_pair()
            elif able := [
                (p.byes, -i) for i, p in enumerate(field.players) if field.can_pair(p.id)
            ]:
                assert hard_faults(field, pairs) == (0, [min(able)])
            event.churn()


def test_a_large_field_costs_nearly_what_the_complete_graph_does(monkeypatch):
    event = Rehearsal(181, clubs=2)
    for _ in range(7):
        field = event.field()
        found = flaws(field, event.play(SWISS.pair(field)))
        with monkeypatch.context() as patch:
            patch.setattr(matching, "WHOLE", 1000)
            best = flaws(field, SWISS.pair(field))
        assert found[:4] == best[:4]
        assert found[4] <= best[4] + 2


@pytest.mark.parametrize("score_groups", [1, 9, 400])
def test_a_large_field_is_matched_in_small_steps(monkeypatch, score_groups):
    sizes, match = [], rustworkx.max_weight_matching

    def watched(graph, **options):
        sizes.append(len(graph))
        return match(graph, **options)

    monkeypatch.setattr(rustworkx, "max_weight_matching", watched)
    players = [
        player(f"p{i}", -(i * score_groups // 400), met=[f"p{i ^ 1}"], sides="ab"[i % 3 % 2])
        for i in range(400)
    ]
    field = Field(2, tuple(players), (), Random(0))
    pairs = SWISS.pair(field)
    assert_all_play_once(field, pairs)
    assert rematches(field, pairs) == 0
    assert max(sizes) <= 96


def test_the_search_widens_to_the_whole_field_to_avoid_a_rematch():
    between = [f"p{i}" for i in range(1, 129)]
    players = [player(id, -i, met=["top"]) for i, id in enumerate(between)]
    field = Field(2, (player("top", 1, met=between), *players, player("last", -200)), (), Random(0))
    assert set(SWISS.pair(field)[0]) == {"top", "last"}
