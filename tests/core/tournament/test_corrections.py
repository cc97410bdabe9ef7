"""Every slip at the desk can be put right, with one more entry that the audit tells."""

from fractions import Fraction

import pytest

from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit, pairs, refused
from warband_core.errors import Illegal, Malformed, NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.results import Clear
from warband_core.tournament.commands.rounds import Publish, SeatLatePlayer, Swap
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.events import Ranked
from warband_core.tournament.setup import Scoring
from warband_core.tournament.story.notices import notices_for
from warband_core.tournament.story.warnings import changes_since_draft

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
FIRST = [("p1", "p2"), ("p3", "p4"), ("p5", "p6")]
SECOND = [("p1", "p3"), ("p5", "p2"), ("p4", "p6")]
WHY = "A slip"
HOSTED = {"rules": ["warband"]}


def win(event, number, tables):
    for table in tables:
        first, second = event.table(number, table).players
        event.result(number, table, first, vp={first: 4 + table, second: number})


def put_right(**terms):
    """An event with one of each slip."""
    event = LocalTournament(NAMES, name="Opne", scoring={"win": 1}, tiebreaks=["vp"], **terms)
    event.do(a.RemovePlayers((event.enter("Ann"),)))
    event.pair([("p1", "p4"), ("p3", "p2"), ("p5", "p6")])
    win(event, 1, [3])
    event.result(1, 1, "p4")
    event.do(Clear(1, 1), reason=WHY)
    event.do(Swap(1, "p2", "p4"), reason=WHY)
    win(event, 1, [1, 2])
    right = ChangeSettings({}, "Open", Scoring(), ["sos", "vp-difference", "vp"])
    event.do(right, reason=WHY)
    event.pair(SECOND)
    win(event, 2, [1, 2, 3])
    event.do(a.Finish(True))
    return event


def rows(event):
    return [(row.entrant, row.tiebreaks) for row in event.standings().values()]


@pytest.mark.parametrize("terms", [{}, HOSTED], ids=["typed", "hosted"])
def test_an_event_that_was_put_right_ends_as_a_clean_one_and_tells_how(terms):
    clean, event = LocalTournament(NAMES, **terms), put_right(**terms)
    for number, paired in enumerate((FIRST, SECOND), 1):
        clean.pair(paired)
        win(clean, number, [1, 2, 3])
    assert rows(event) == rows(clean)
    assert event.tournament.name == "Open"
    report = event.audit()
    assert report.complete
    flagged = [note.code for note in report.notes if note.flagged and not note.log]
    assert flagged == ["result-cleared", "players-swapped", "settings-changed"]


@pytest.mark.parametrize(
    ("kind", "path", "value", "code"),
    [
        ("remove-players", "by", "p1", "refused-action"),
        ("remove-players", "action/players", ["p7", "p7"], "refused-action"),
        ("clear-result", "by", "p1", "refused-action"),
        ("clear-result", "reason", None, "refused-action"),
        ("clear-result", "events", [], "wrong-events"),
        ("clear-result", "action/checkpoint", None, "game-changed"),
        ("swap-players", "reason", None, "refused-action"),
        ("swap-players", "action/players", ["p1", "p4"], "refused-action"),
        ("swap-players", "action/tables/1/table", 3, "refused-action"),
        ("swap-players", "action/tables/0/game", None, "refused-action"),
        ("configure", "reason", None, "refused-action"),
    ],
)
def test_a_forged_correction_fails_the_audit(kind, path, value, code):
    event = put_right(**HOSTED)
    forgery = Forgery(event.archive(), event.notary.key)
    seq = forgery.find(kind)
    fault = audit(forgery.put(seq, path, value).signed()).faults[0]
    assert (fault.code, fault.first) == (code, seq)


def test_a_removed_player_leaves_with_their_penalty_and_draft_but_keeps_their_id():
    event = LocalTournament(NAMES[:3], cap=3)
    event.do(a.Penalise("p2", 1), reason=WHY)
    event.pair(draft=True)
    with refused(NotYours, "not-yours"):
        event.do(a.RemovePlayers(("p2",)), "p2")
    event.do(a.RemovePlayers(("p2",)))
    assert (event.state.draft, event.state.penalties) == (None, {})
    assert event.enter("Di") == "p4"
    assert sorted(event.standings()) == ["p1", "p3", "p4"]
    event.do(EraseName("p2"))
    assert not any(b'"Bo"' in each.line for each in event.tournament.log.openings.values())
    assert event.audit().complete


def test_nobody_is_removed_who_was_in_a_published_round():
    event = LocalTournament(2)
    event.pair()
    event.do(a.WithdrawRound(1), reason=WHY)
    with refused(WrongMoment, "too-late"):
        event.do(a.RemovePlayers(("p1",)))


def test_a_cleared_hosted_game_goes_on_from_where_it_was():
    event = LocalTournament(2, **HOSTED)
    event.pair([("p1", "p2")])
    table = event.game(1, 1)
    table.play(until=lambda game: game.seq >= 6)
    was = table.game.view()
    event.result(1, 1, "p1")
    event.result(1, 1, "p2", reason=WHY)
    with refused(Malformed, "reason-required"):
        event.do(Clear(1, 1))
    event.do(Clear(1, 1), reason=WHY)
    assert (event.table(1, 1).result, table.game.view()) == (None, was)
    assert [notice.kind for notice in notices_for(event.tournament, "p2")] == ["reopened"]
    with refused(WrongMoment, "no-change"):
        event.do(Clear(1, 1), reason=WHY)
    table.concede("p1")
    assert event.table(1, 1).result.winner == "p2"
    assert notices_for(event.tournament, "p2") == []
    assert event.audit().complete


def test_a_swap_changes_two_tables_and_voids_only_their_games():
    event = LocalTournament(NAMES, lists=True, **HOSTED)
    event.hand_in("p2", {"loadout": "reaver"})
    event.pair(FIRST)
    win(event, 1, [3])
    void, kept = event.game(1, 1), event.table(1, 3)
    with refused(WrongMoment, "final"):
        event.do(Swap(1, "p1", "p5"), reason=WHY)
    event.do(Swap(1, "p2", "p3"), reason=WHY)
    assert pairs(event.state.round(1)) == [("p1", "p3"), ("p2", "p4"), ("p5", "p6")]
    assert event.table(1, 3) == kept
    assert [entry.for_seat for entry in event.game(1, 2).game.entries[1:]] == ["a1"]
    with refused(WrongMoment, "withdrawn"):
        void.concede("p1")
    told = [p for p in event.state.players if notices_for(event.tournament, p)]
    assert told == ["p1", "p2", "p3", "p4"]
    report = event.audit()
    assert (report.complete, report.games) == (True, 5)


def test_a_pinned_player_keeps_their_table_in_a_swap():
    event = LocalTournament(6)
    event.do(a.PinTable("p1", 1))
    event.pair(FIRST)
    event.do(Swap(1, "p1", "p3"), reason=WHY)
    assert pairs(event.state.round(1)) == [("p1", "p4"), ("p3", "p2"), ("p5", "p6")]


def test_a_swap_needs_an_override_only_for_a_rule_that_it_breaks_itself():
    event = LocalTournament(7)
    event.play_round([*FIRST, ("p7", None)])
    event.pair([("p1", "p3"), ("p5", "p7"), ("p2", "p4"), ("p6", None)])
    with refused(WrongMoment, "not-latest"):
        event.do(Swap(1, "p1", "p3"), reason=WHY)
    for other, rule in [("p3", "lowest-bye"), ("p7", "no-second-bye")]:
        with pytest.raises(Illegal) as raised:
            event.do(Swap(2, "p6", other), reason=WHY)
        assert rule in raised.value.detail
    with refused(Illegal, "cannot-pair", "no-rematch"):
        event.do(Swap(2, "p3", "p2"), reason=WHY)
    event.do(Swap(2, "p3", "p2", override=True), reason=WHY)
    event.do(Swap(2, "p5", "p7"), reason=WHY)
    assert event.state.round(2).broken.rules == ("no-rematch",)
    assert event.audit().complete


def test_players_are_told_of_a_withdrawn_round_until_they_have_played_it():
    event = LocalTournament(2)
    event.pair()
    event.do(a.WithdrawRound(1), reason=WHY)
    for step in (event.pair, lambda: event.result(1, 1, None)):
        assert [(n.kind, n.round) for n in notices_for(event.tournament, "p1")] == [
            ("withdrawn", 1)
        ]
        step()
    assert notices_for(event.tournament, "p1") == []


def test_the_terms_need_a_reason_once_there_is_a_result_and_are_fixed_by_the_finish():
    event = LocalTournament(2)
    event.do(ChangeSettings(name="{p1} Cup"))
    assert "{p1} Cup" in event.told()
    event.play_round()
    event.do(ChangeSettings({"rounds": 1}, "{p1} Cup", Scoring()))
    with refused(Malformed, "reason-required"):
        event.do(ChangeSettings(tiebreaks=[]))
    with refused(Illegal, "cannot-compose", "tiebreaks"):
        event.do(ChangeSettings(tiebreaks=["luck"]), reason=WHY)
    event.do(a.Finish(True))
    with refused(WrongMoment, "finished"):
        event.do(ChangeSettings(scoring=Scoring(win=2)), reason=WHY)


@pytest.mark.parametrize(
    "change",
    [
        lambda event: event.result(1, 1, "p2", reason=WHY),
        lambda event: event.do(a.Penalise("p1", 1), reason=WHY),
        lambda event: event.do(a.SetStatus("p6", "dropped")),
        lambda event: event.do(ChangeSettings({"check_in": True})),
        lambda event: event.do(a.PinTable("p1", 9)),
        lambda event: event.do(ChangeSettings(scoring=Scoring(win=2)), reason=WHY),
    ],
    ids=["result", "penalty", "drop", "check-in", "pin", "scoring"],
)
def test_a_draft_goes_stale_with_what_it_rests_on(change):
    event = LocalTournament(6)
    event.play_round(FIRST)
    event.pair(SECOND, draft=True)
    event.do(a.SetClock(1, "start"))
    event.do(a.Penalise("p1"), reason="Only a warning")
    assert changes_since_draft(event.state) == []
    change(event)
    assert len(changes_since_draft(event.state)) == 1
    with refused(WrongMoment, "stale-draft"):
        event.do(Publish(2, unless_stale=True))


def test_a_stale_draft_is_made_fresh_by_drafting_and_not_by_a_swap():
    event = LocalTournament(6)
    event.play_round(FIRST)
    event.pair(SECOND, draft=True)
    event.result(1, 1, "p2", reason=WHY)
    event.do(Swap(2, "p1", "p5"))
    assert changes_since_draft(event.state)
    event.pair(pairs(event.state.draft), draft=True)
    assert changes_since_draft(event.state) == []


@pytest.mark.parametrize(
    ("format", "order", "marked"), [(1, ["p1", "p3", "p2"], []), (2, ["p1", "p2", "p3"], ["p3"])]
)
def test_who_never_played_comes_last_in_a_new_event(format, order, marked):
    event = LocalTournament(2, tiebreaks=["vp-difference"], format=format)
    event.pair([("p1", "p2")])
    event.result(1, 1, "p1", vp={"p1": 5})
    event.enter("Late")
    assert [p for p, row in event.standings().items() if row.never_played] == marked
    assert not any(row.never_played for row in event.standings(through=0).values())
    assert event.cut(2) == order[:2]
    assert event.do(a.Finish(True)).events == (Ranked(tuple(order)),)
    assert event.audit().complete


def test_the_bye_still_goes_by_points_when_a_newcomer_ranks_last():
    event = LocalTournament(4)
    event.play_round(FIRST[:2])
    event.do(a.Penalise("p2", 1), reason=WHY)
    event.enter("Late")
    assert pairs(event.pair())[-1] == ("p2", None)


@pytest.mark.parametrize(("format", "rate"), [(1, Fraction(20, 3)), (2, 1)])
def test_the_win_rate_allows_for_margins_in_a_new_event(format, rate):
    scoring = {"margins": [{"from": 10, "points": [20, 0]}]}
    event = LocalTournament(2, scoring=scoring, tiebreaks=["opponent-win-rate"], format=format)
    event.pair()
    event.result(1, 1, "p1", vp={"p1": 10})
    assert event.standings()["p2"].tiebreaks["opponent-win-rate"].value == rate


def test_a_late_player_is_not_seated_opposite_a_dropped_one():
    event = LocalTournament(3)
    event.pair([("p1", "p2"), ("p3", None)])
    event.do(a.SetStatus("p3", "dropped"))
    with refused(Illegal, "cannot-pair", "plays-once"):
        event.do(SeatLatePlayer(1, 2, event.enter("Late")))


@pytest.mark.parametrize(
    ("winner", "said", "forfeit"),
    [
        ("p2", {}, True),
        ("p2", {"forfeit": False}, False),
        ("p2", {"vp": {"p1": 1, "p2": 3}}, False),
        (None, {}, False),
    ],
)
def test_an_amended_forfeit_stays_one_unless_it_is_said_to_be_played(winner, said, forfeit):
    event = LocalTournament(2)
    event.pair()
    event.result(1, 1, "p1", forfeit=True)
    event.result(1, 1, winner, reason=WHY, **said)
    assert event.table(1, 1).result.forfeit == forfeit


def test_confirming_a_report_that_has_changed_opens_no_dispute():
    event = LocalTournament(2)
    event.pair()
    for vp in (4, 5):
        event.result(1, 1, "p1", "p1", vp={"p1": vp})
    with refused(WrongMoment, "report-changed"):
        event.result(1, 1, "p1", "p2", vp={"p1": 4}, confirming=True)
    event.result(1, 1, "p1", "p2", vp={"p1": 5}, confirming=True)
    assert event.table(1, 1).result.vp["p1"] == 5
