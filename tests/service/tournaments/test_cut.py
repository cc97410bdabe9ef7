import pytest

from tests.support.client import refused, succeeded
from tests.support.tournament import HostedTournament


def cut_to(server, size, players):
    event = HostedTournament.create(server, players)
    event.play_round()
    return event, event.do("/cut", size=size)["players"]


def pairs(round_):
    return [table["players"] for table in round_["tables"]]


@pytest.mark.parametrize("size", [2, 3, 5, 6, 7, 8, 11])
def test_a_cut_of_any_size_is_seeded_from_the_standings_and_runs_to_a_winner(server, size):
    event, seeds = cut_to(server, size, 12)
    swiss = event.standings()
    assert seeds == list(swiss)[:size]
    rounds = []
    while not event.view()["winner"]:
        rounds.append(pairs(event.play_round(winner=lambda pair: min(pair, key=seeds.index))))
    assert len(rounds) == (size - 1).bit_length()
    byes = {first for first, second in rounds[0] if second is None}
    assert byes == set(seeds[: 2 ** len(rounds) - size])
    assert rounds[-1] == [seeds[:2]]
    assert event.standings() == swiss
    refused(event.post("/rounds", "organiser"), 409, "too-few-players")


def test_the_cut_decides_the_final_order(server):
    event, (one, two, three, four) = cut_to(server, 4, 6)
    event.play_round(winner=lambda pair: pair[1])
    event.play_round(winner=lambda pair: four)
    assert list(event.standings())[:4] == [four, three, one, two]
    assert list(event.standings(round=1))[:4] == [one, two, three, four]


def test_a_cut_passes_over_those_who_left_and_says_when_its_seeds_are_stale(server):
    event, seeds = cut_to(server, 2, 4)
    assert event.view()["warnings"] == []
    event.do(f"/players/{seeds[0]}/drop")
    assert "changed since the cut" in event.view()["warnings"][0]
    refused(event.post("/cut", "organiser", {"size": 4}), 422)
    assert event.do("/cut", size=2)["players"] == list(event.standings())[1:3]
    assert event.view()["warnings"] == []
    succeeded(event.delete("/cut"))
    assert len(event.pair()["tables"]) == 2


def test_a_corrected_cut_winner_moves_on(server):
    event, (one, two, _, four) = cut_to(server, 4, 4)
    event.play_round()
    event.result(2, 1, four, reason="Slip misread.")
    assert pairs(event.pair()) == [[two, four]]
    event.result(2, 1, one, reason="Read again.")
    assert "Withdraw round 3" in event.view()["warnings"][0]
    succeeded(event.delete("/rounds/3", reason="Wrong finalist."))
    assert pairs(event.pair()) == [[one, two]]


def test_a_double_no_show_in_the_cut_loses_nobody_from_the_standings(server):
    event, seeds = cut_to(server, 8, 9)
    for table in event.pair()["tables"]:
        absent = table["table"] == 1
        event.result(2, table["table"], None if absent else table["players"][0], forfeit=absent)
    assert [seeds[3], None] in pairs(event.play_round())
    event.play_round()
    assert event.view()["winner"] == seeds[1]
    assert sorted(event.standings()) == sorted(event.players())
