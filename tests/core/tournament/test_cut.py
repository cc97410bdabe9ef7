import pytest

from tests.support.local_tournament import LocalTournament, pairs, refused
from tests.support.messages import mentions
from warband_core.errors import Illegal, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.story.warnings import cut_warnings


def cut_to(size, players):
    event = LocalTournament(players)
    event.play_round()
    return event, event.cut(size)


@pytest.mark.parametrize("size", [2, 3, 5, 6, 7, 8, 11])
def test_a_cut_of_any_size_is_seeded_from_the_standings_and_runs_to_a_winner(size):
    event, seeds = cut_to(size, 12)
    swiss = list(event.standings().items())
    assert seeds == [player for player, _ in swiss[:size]]
    rounds = []
    while not event.winner():
        rounds.append(pairs(event.play_round(winner=lambda pair: min(pair, key=seeds.index))))
    assert len(rounds) == (size - 1).bit_length()
    byes = {first for first, second in rounds[0] if second is None}
    assert byes == set(seeds[: 2 ** len(rounds) - size])
    assert rounds[-1] == [tuple(seeds[:2])]
    assert list(event.standings().items()) == swiss
    with refused(WrongMoment, "too-few-players"):
        event.pair()


def test_the_cut_decides_the_final_order():
    event, (one, two, three, four) = cut_to(4, 6)
    event.play_round(winner=lambda pair: pair[1])
    event.play_round(winner=lambda pair: four)
    assert list(event.standings())[:4] == [four, three, one, two]
    assert list(event.standings(through=1))[:4] == [one, two, three, four]


def test_a_cut_passes_over_those_who_left_and_says_when_its_seeds_are_stale():
    event, seeds = cut_to(2, 4)
    assert cut_warnings(event.tournament) == []
    event.do(a.SetStatus(seeds[0], "dropped"))
    assert len(cut_warnings(event.tournament)) == 1
    with refused(Illegal, "cannot-pair", "cut-size"):
        event.cut(4)
    assert event.cut(2) == list(event.standings())[1:3]
    assert cut_warnings(event.tournament) == []
    event.do(a.MakeCut(0, ""))
    assert len(event.pair().tables) == 2


def test_a_corrected_cut_winner_moves_on():
    event, (one, two, _, four) = cut_to(4, 4)
    event.play_round()
    event.result(2, 1, four, reason="Slip misread.")
    assert pairs(event.pair()) == [(two, four)]
    event.result(2, 1, one, reason="Read again.")
    [warning] = cut_warnings(event.tournament)
    assert mentions(warning, four, 3, 2)
    event.do(a.WithdrawRound(3), reason="Wrong finalist.")
    assert pairs(event.pair()) == [(one, two)]


def test_a_double_no_show_in_the_cut_loses_nobody_from_the_standings():
    event, seeds = cut_to(8, 9)
    for number, table in event.pair().tables.items():
        absent = number == 1
        event.result(2, number, None if absent else table.players[0], forfeit=absent)
    assert (seeds[3], None) in pairs(event.play_round())
    event.play_round()
    assert event.winner() == seeds[1]
    assert sorted(event.standings()) == sorted(event.state.players)
