"""A league: who may arrange what, its standings, its corrections and its audit."""

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, installed, refused
from warband_core.errors import Illegal, NotYours, WrongMoment
from warband_core.rules.loading import contributions
from warband_core.tournament import actions as a
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.undo import UndoStep
from warband_core.tournament.league.commands import MOST_UNANSWERED, Arrange, CallOff
from warband_core.tournament.league.schedule import OpenNextRound
from warband_core.tournament.story.notices import notices_for


def league(players=4, **terms):
    return LocalTournament(players, system="league", **terms)


def arrange(event, one, other, by=None):
    return event.do(Arrange((one, other)), by or one).action.table


def play(event, one, other, mine, theirs):
    """`one` arranges it, and both report it."""
    table = arrange(event, one, other)
    winner = None if mine == theirs else one if mine > theirs else other
    for by in (one, other):
        event.result(1, table, winner, by, vp={one: mine, other: theirs})
    return table


def undo(event):
    event.do(UndoStep(event.seq))


def test_a_season_worked_out_on_paper():
    event = league(["Ann", "Bo", "Cy"], tiebreaks=("vp-difference", "vp"))
    ann, bo, cy = "p1", "p2", "p3"
    unplayed = arrange(event, bo, cy)
    play(event, ann, bo, 10, 4)
    play(event, bo, ann, 8, 6)
    play(event, cy, ann, 5, 5)
    di, ed = event.enter("Di"), event.enter("Ed")
    play(event, di, bo, 9, 2)
    misread = play(event, di, cy, 7, 3)
    event.result(1, misread, cy, vp={cy: 7, di: 3}, reason="Typed the wrong way round")
    event.do(CallOff(play(event, ann, di, 20, 0)), reason="That was a friendly")
    event.do(CallOff(unplayed), cy)
    event.do(a.SetStatus(bo, "dropped"), bo)
    #        games            points          VP difference
    # Ann    10-4  6-8  5-5   3 + 0 + 1 = 4   +6 - 2 + 0 = +4, of 21 VP
    # Cy     5-5   7-3        1 + 3     = 4    0 + 4     = +4, of 12 VP
    # Di     9-2   3-7        3 + 0     = 3   +7 - 4     = +3, of 12 VP
    # Bo     4-10  8-6  2-9   0 + 3 + 0 = 3   -6 + 2 - 7 = -11, of 14 VP
    rows = [
        (p, row.entrant.points, *(each.value for each in row.tiebreaks.values()))
        for p, row in event.standings().items()
    ]
    assert rows == [
        (ann, 4, 4, 21),
        (cy, 4, 4, 12),
        (di, 3, 3, 12),
        (bo, 3, -11, 14),
        (ed, 0, 0, 0),
    ]

    assert event.cut(2) == [ann, cy]
    with refused(WrongMoment, "too-late"):
        arrange(event, di, ed)
    event.play_round(winner=lambda players: cy)
    event.do(a.Finish(True))
    report = event.audit()
    assert (report.complete, [row.player for row in report.standings]) == (
        True,
        [cy, ann, di, bo, ed],
    )
    assert [(d.verdict, d.arranged) for d in report.draws] == [("by-hand", True), ("drawn", False)]


def test_only_its_players_or_staff_arrange_a_game_and_only_between_those_who_are_in():
    event = league()
    with refused(NotYours, "not-yours"):
        arrange(event, "p1", "p2", by="p3")
    event.do(a.SetStatus("p2", "dropped"), "p2")
    with refused(WrongMoment, "not-active"):
        arrange(event, "p1", "p2")
    with refused(Illegal, "cannot-pair", "league"):
        event.pair()
    with refused(WrongMoment, "not-a-league"):
        arrange(LocalTournament(2), "p1", "p2")


def test_nobody_can_use_up_the_games_of_another():
    event = league(most_games=1)
    for challenger in ("p2", "p3"):
        arrange(event, challenger, "p1")
    play(event, "p1", "p4", 1, 0)
    with refused(WrongMoment, "most-games"):
        event.result(1, 1, "p1", "p1")
    with refused(WrongMoment, "most-games"):
        arrange(event, "p2", "p3")
    event.do(CallOff(), reason="Ann has no game left")
    assert arrange(event, "p2", "p3") == 4


def test_games_against_one_opponent_are_limited_until_the_organiser_allows_more():
    event = league(most_against=2)
    play(event, "p1", "p2", 1, 0)
    play(event, "p2", "p1", 1, 0)
    with refused(WrongMoment, "most-against"):
        arrange(event, "p1", "p2", by="organiser")
    event.do(ChangeSettings({"most_against": 3}))
    assert arrange(event, "p1", "p2") == 3


def test_a_game_that_waits_for_the_opponent_or_a_judge_holds_up_no_rematch():
    event = league()
    assert [arrange(event, "p1", "p2") for _ in range(2)] == [1, 1]
    event.result(1, 1, "p1", "p1")
    assert [arrange(event, "p1", "p2"), arrange(event, "p2", "p1")] == [2, 1]
    event.result(1, 1, "p2", "p2")
    assert (arrange(event, "p2", "p1"), event.audit().complete) == (2, True)


def test_every_tiebreak_ranks_rematches_and_unequal_numbers_of_games():
    event = league(5, tiebreaks=tuple(contributions.tiebreaks(installed())))
    for one, other in [("p1", "p2"), ("p1", "p2"), ("p2", "p1"), ("p3", "p1"), ("p3", "p4")]:
        play(event, one, other, 2, 1)
    order = [*event.standings()]
    assert ({*order[:2]}, order[2:]) == ({"p1", "p3"}, ["p2", "p4", "p5"])


def test_a_player_cannot_flood_the_others_with_games():
    event = league(MOST_UNANSWERED + 2)
    for n in range(MOST_UNANSWERED):
        arrange(event, "p1", f"p{n + 3}")
    with refused(WrongMoment, "too-many-games"):
        arrange(event, "p1", "p2")
    arrange(event, "p2", "p1")


def test_a_loser_cannot_call_a_game_off():
    event = league()
    event.result(1, arrange(event, "p1", "p2"), "p1", "p1")
    with refused(WrongMoment, "too-late"):
        event.do(CallOff(1), "p2")
    with refused(NotYours, "not-yours"):
        event.do(CallOff(1), "p3")
    event.do(CallOff(1), "p1")
    assert [notice.kind for notice in notices_for(event.tournament, "p2")] == ["called-off"]


def test_each_step_of_staff_can_be_undone():
    event = league()
    arrange(event, "p1", "p2", by="organiser")
    undo(event)
    assert [*event.state.called_off] == [1]
    table = play(event, "p1", "p2", 5, 1)
    for step in (CallOff(table), Clear(1, table)):
        event.do(step, reason="A slip")
        assert event.points()["p1"] == 0
        undo(event)
        assert event.points()["p1"] == 3
    assert event.audit().complete


def test_a_game_is_not_brought_back_once_another_has_taken_its_room():
    event = league(most_against=1)
    seq = event.do(CallOff(play(event, "p1", "p2", 5, 1)), reason="Replay it").seq
    play(event, "p1", "p2", 1, 5)
    with refused(WrongMoment, "most-against"):
        event.do(UndoStep(seq))


@pytest.mark.parametrize("may_change", [False, True])
def test_a_list_changes_between_games_only_if_the_league_allows_it(may_change):
    event = league(2, rules=["warband"], lists=True, list_changes=may_change)
    event.hand_in("p1", {"loadout": "reaver"})
    with refused(WrongMoment, "no-list"):
        arrange(event, "p1", "p2")
    event.hand_in("p2", {"loadout": "reaver"})
    event.game(1, arrange(event, "p1", "p2")).concede("a1")
    if may_change:
        event.hand_in("p1", {"loadout": "mender"})
    else:
        with refused(Illegal, "illegal", "list-deadline"):
            event.hand_in("p1", {"loadout": "mender"})
    arrange(event, "p1", "p2")
    kept = [event.table(1, n).arrangement.lists["p1"] for n in (1, 2)]
    assert (kept[0] != kept[1], event.audit().complete) == (may_change, True)


def test_a_list_stays_sealed_until_both_are_bound_to_a_typed_game():
    event = league(2, lists=True)
    for player in ("p1", "p2"):
        event.hand_in(player, "Three trolls")
    arrange(event, "p1", "p2")
    assert not event.state.opened_lists
    arrange(event, "p2", "p1")
    assert len(event.state.opened_lists) == 2


def fault_of(forgery):
    report = audit(forgery.signed())
    return report.faults[0].code, report.faults[0].first


def test_the_rounds_of_its_cut_are_named_as_they_were_at_each_entry():
    event = league(4)
    play(event, "p1", "p2", 2, 1)
    event.cut(4)
    event.pair()
    first = event.seq
    event.do(a.WithdrawRound(2), reason="Two could not come")
    event.cut(2)
    event.play_round()
    report = event.audit()
    told = [event.told(seq) for seq in range(first, event.seq + 1)]
    assert ["top 4" in each for each in told] == [True, True, False, False, False]
    assert ["final" in each for each in told] == [False, False, False, True, True]
    assert [draw.name for draw in report.draws] == ["The league", "The final"]
    assert "round 2" not in repr((told, report)).lower()


def test_a_forged_game_fails_the_audit():
    event = league(most_against=1)
    play(event, "p1", "p2", 5, 1)
    confirmed = event.seq
    arrange(event, "p1", "p3")
    assert event.audit().complete

    def forgery():
        return Forgery(event.archive(), event.notary.key)

    beyond_the_limit = forgery().put(-1, "action/players", ["p1", "p2"])
    by_a_stranger = forgery().put(-1, "by", "p4")
    for forged in (beyond_the_limit, by_a_stranger):
        assert fault_of(forged) == ("refused-action", event.seq)
    assert fault_of(forgery().put(confirmed, "by", "p1")) == ("wrong-events", confirmed)
    first = forgery().find("arrange-game")
    assert fault_of(forgery().put(first, "action/secret", "0" * 64)) == ("refused-action", first)


def test_a_hosted_game_that_its_loser_called_off_in_play_fails_the_audit():
    event = league(2, rules=["warband"])
    game = event.game(1, arrange(event, "p1", "p2"))
    game.play(until=lambda game: game.seq > 3)
    forged = Forgery(event.archive(), event.notary.key)
    forged.add("p2", {"type": "call-off-games", "tables": [1]}, [])
    assert fault_of(forged) == ("called-off-in-play", event.seq + 1)


def test_a_forged_round_of_an_open_round_robin_fails_the_audit():
    event = LocalTournament(4, system="round-robin", all_rounds_open=True)
    while event.do(OpenNextRound()):
        pass
    sides = [*reversed(event.table(3, 1).players)]
    forged = Forgery(event.archive(), event.notary.key).put(-1, "action/tables/0/players", sides)
    assert fault_of(forged) == ("wrong-pairing", event.seq)
