"""Rosters, boards, and putting a round of teams right."""

import re
from pathlib import Path

import pytest

from tests.support.local_tournament import LocalTournament, pairs, refused
from warband_core.errors import Illegal, Malformed, WrongMoment
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName, mentions
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.rounds import Publish, Rearrange, SeatLatePlayer, Swap
from warband_core.tournament.commands.teams import ChangeTeam
from warband_core.tournament.commands.undo import UndoStep, reversal_for

BOARDS, DOUBLES = ({"size": 2, "play": play} for play in ("boards", "together"))
MATCHES = [("t1", "t2"), ("t3", "t4")]
WHY = "It went wrong"


def in_teams(players, teams=BOARDS, **terms):
    """t1 is p1 and p2, t2 is p3 and p4, and so on."""
    event = LocalTournament(players, teams=teams, **terms)
    event.make_teams()
    return event


def undo(event):
    event.do(UndoStep(event.seq))


def test_a_roster_is_refused_whole():
    event = in_teams(4, DOUBLES)
    free = [event.enter(name) for name in ("Ed", "Fay", "Gus")]
    for kind, code, rule, name, players in [
        (WrongMoment, "in-a-team", None, "Greens", ["p5", "p1"]),
        (WrongMoment, "name-taken", None, "SIDE 1", free[:2]),
        (Malformed, "malformed", None, "Greens", ["p5", "p5"]),
        (Illegal, "illegal", "team-size", "Greens", free),
        (Illegal, "illegal", "team-size", "Greens", []),
    ]:
        with refused(kind, code, rule):
            event.team(name, players)
    assert event.tournament.name_of(event.team(None, free[:2])) == "Ed & Fay"


def test_a_new_roster_leaves_published_rounds_and_their_points():
    event = in_teams(4)
    event.play_round(MATCHES[:1])
    event.do(ChangeTeam("t1", players=["p2", event.enter("Ed")]))
    assert pairs(event.state.round(1)) == [("p1", "p3"), ("p2", "p4")]
    assert (event.points()["t1"], event.points(individual=True)["p1"]) == (2, 3)
    again = event.pair(MATCHES[:1], override=True, reason=WHY)
    assert pairs(again) == [("p2", "p3"), ("p5", "p4")]
    with refused(WrongMoment, "too-late"):
        event.do(a.SetTeams(dissolved=("t1",)))


def test_a_reserve_takes_a_missing_players_board_and_without_one_it_is_forfeited():
    event = in_teams(4, rules=["warband"])
    event.do(ChangeTeam("t1", players=["p1", "p2", event.enter("Ed")]))
    for player in ("p1", "p4"):
        event.do(a.SetStatus(player, "dropped"), player)
    played, empty = event.pair(MATCHES[:1]).tables.values()
    assert (played.seated, empty.seated, empty.game) == (["p5", "p3"], ["p2"], None)
    assert (empty.result.winner, empty.result.forfeit) == ("p2", True)
    with refused(Illegal, "illegal", "empty-board"):
        event.result(1, 2, "t2", reason=WHY)
    event.do(a.SetStatus("p4", "active"))
    event.do(Rearrange(1, "t2", ["p3", "p4"]))
    assert (event.table(1, 1), event.table(1, 2).result) == (played, None)
    event.game(1, 2).concede("p2")
    assert event.table(1, 2).result.winner == "p4"


@pytest.mark.parametrize("teams", [BOARDS, DOUBLES])
def test_a_team_is_out_once_it_drops_or_all_its_players_do(teams):
    event = in_teams(10, teams)
    for who in ("t1", "p3", "p4", "p5"):
        event.do(a.SetStatus(who, "dropped"))
    tables = event.pair().tables.values()
    assert {team for table in tables for team in table.teams} == {"t3", "t4", "t5", None}


def test_boards_are_rearranged_for_one_round_and_only_before_play():
    event = in_teams(4, rules=["warband"])
    judge = event.appoint("Jo")
    event.pair(MATCHES[:1], draft=True)
    event.do(Swap(1, "p1", "p2"), judge)
    event.do(Publish(1))
    published = pairs(event.state.round(1))
    assert published == [("p2", "p3"), ("p1", "p4")]
    assert event.state.members("t1") == ("p1", "p2")
    event.do(Rearrange(1, "t2", ["p4", "p3"]))
    assert pairs(event.state.round(1)) == [("p2", "p4"), ("p1", "p3")]
    undo(event)
    assert pairs(event.state.round(1)) == published
    with refused(Illegal, "cannot-pair", "boards"):
        event.do(Rearrange(1, "t2", ["p4", "p1"]))
    with refused(Illegal, "cannot-pair", "plays-once"):
        event.do(Rearrange(1, "t2", ["p4", "p4"]))
    event.game(1, 1).concede("p3")
    with refused(WrongMoment, "final"):
        event.do(Rearrange(1, "t2", ["p4", "p3"]), reason=WHY)


def test_an_undo_that_would_be_refused_is_not_offered():
    event = in_teams(4)
    event.pair(MATCHES[:1])
    event.do(a.SetStatus("p1", "dropped"))
    event.do(Rearrange(1, "t1", [None, "p2"]))
    assert reversal_for(event.tournament, "organiser") is None
    event.result(1, 2, "p2")
    spare = event.enter("Ed")
    event.cut(2)
    event.do(a.RemovePlayers((spare,)))
    assert reversal_for(event.tournament, "organiser") is None


def test_teams_swap_with_their_line_ups_and_a_late_team_takes_the_bye():
    event = in_teams(10)
    event.pair([*MATCHES, ("t5", None)])
    event.do(Rearrange(1, "t2", ["p4", "p3"]))
    event.do(Swap(1, "t2", "t4"), reason=WHY)
    assert pairs(event.state.round(1))[:4] == [
        ("p1", "p7"), ("p2", "p8"), ("p5", "p4"), ("p6", "p3"),
    ]  # fmt: skip
    event.do(SeatLatePlayer(1, 6, event.team("Late", [event.enter("Kit"), event.enter("Lu")])))
    assert (pairs(event.state.round(1))[4:], event.points()["t5"]) == (
        [("p9", "p11"), ("p10", "p12")],
        0,
    )
    undo(event)
    assert event.points()["t5"] == 2


def test_a_match_follows_every_correction_of_a_board():
    event = in_teams(4)
    event.play_round(MATCHES[:1])
    assert event.points() == {"t1": 2, "t2": 0}
    event.result(1, 2, "p4", reason=WHY)
    assert event.points() == {"t1": 1, "t2": 1}
    event.do(Clear(1, 1), reason=WHY)
    assert event.points() == {"t1": 0, "t2": 0}
    undo(event)
    assert event.points() == {"t1": 1, "t2": 1}


def test_in_a_cut_any_lead_wins_and_a_tie_goes_to_the_higher_seed():
    event = in_teams(8, BOARDS | {"draw_margin": 3})
    event.play_round(MATCHES)
    first, second, third, fourth = event.cut(4)
    for table in event.pair().tables.values():
        upset = table.board == 1 and fourth in table.teams
        event.result(2, table.number, fourth if upset else None)
    final = event.play_round().table(1).teams
    assert {*final} == {second, fourth}
    assert [*event.standings()] == [*final, first, third]
    assert event.winner() == final[0]


@pytest.mark.parametrize("teams", [BOARDS, DOUBLES])
def test_the_manuals_pairing_system_and_tiebreak_serve_teams_unchanged(tmp_path, teams):
    manual = (Path(__file__).parents[3] / "docs/organisers/pairing.md").read_text()
    file = tmp_path / "ladder.py"
    file.write_text(re.search("```python\n(.*?)```", manual, re.DOTALL)[1])
    catalogue = Catalogue.installed(files=[file])
    event = in_teams(10, teams, catalogue=catalogue, system="ladder", tiebreaks=["wins"])
    event.play_round()
    order = event.standings()
    assert [row.tiebreaks["wins"].value for row in order.values()] == [1, 1, 1, 0, 0]
    met = {table.teams for table in event.pair(draft=True).tables.values()}
    ids = [*order, None]
    assert met == {*zip(ids[::2], ids[1::2], strict=True)}
    report = event.audit()
    assert (report.complete, report.draws[0].verdict) == (True, "drawn")


def test_erasing_reaches_the_names_of_teams():
    event = LocalTournament(["Ann Aske", "Bo", "Cy", "Di"], teams=DOUBLES)
    event.team("Aske's Army", ["p1", "p2"])
    event.team("Blues", ["p3", "p4"])
    event.do(ChangeTeam("t2", "Blue Two"))
    event.play_round()
    [mention] = mentions(event.tournament, [], "p1")
    event.do(EraseName("p1", [mention.sealed]))
    event.do(EraseName("t2"))
    assert not re.search(b"Aske|Blue", b"".join(read_archive(event.archive()).openings))
    assert event.audit().complete


def test_neither_a_league_nor_format_1_has_teams():
    with refused(Malformed, "malformed"):
        LocalTournament(teams=DOUBLES, system="league")
    with refused(WrongMoment, "old-format"):
        LocalTournament(2, format=1).team("Reds", ["p1", "p2"])
    [fault] = LocalTournament(teams=DOUBLES, format=1).audit().faults
    assert (fault.code, fault.first) == ("too-new-for-format", 0)
