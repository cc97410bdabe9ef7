"""What an audit makes of doubles and teams, honest or signed again."""

from collections import Counter

import pytest

from tests.support.busy_teams import busy_teams
from tests.support.forgery import Forgery
from tests.support.local_tournament import LocalTournament, audit
from warband_core.tournament import actions as a

PLAYS = ["together", "boards"]


def paired(players, play, **terms):
    event = LocalTournament(players, teams={"size": 2, "play": play}, **terms)
    event.make_teams()
    event.pair()
    return event, event.seq


def forged(event):
    assert event.audit().ok
    return Forgery(event.archive(), event.notary.key)


def fault(forgery):
    first, *_ = audit(forgery.signed()).faults
    return first.code, first.first


def test_30_events_with_drops_transfers_and_corrections_verify():
    seen = Counter()
    for seed in range(30):
        report = busy_teams(seed).audit()
        assert report.faults == [], seed
        seen.update([*(d.verdict for d in report.draws), *(note.code for note in report.notes)])
    assert not seen["unchecked"]
    troubles = "drawn by-hand teams-changed boards-rearranged players-swapped bye-seat-taken erased"
    assert all(seen[code] > 3 for code in [*troubles.split(), "cut-made"]), seen


@pytest.mark.parametrize("play", PLAYS)
def test_a_result_that_is_not_its_games_fails(play):
    event, _ = paired(4, play, rules=["warband"])
    for player in event.table(1, 1).sides[1]:
        event.game(1, 1).concede(player)
    forgery, loser = forged(event), event.table(1, 1).players[1]
    for path in ("action/outcome/winner", "events/0/after/winner"):
        forgery.put(event.seq, path, loser)
    assert fault(forgery) == ("wrong-result", event.seq)


@pytest.mark.parametrize("play", PLAYS)
def test_a_typed_result_must_fit_the_final_order(play):
    event, _ = paired(4, play)
    tables = event.state.round(1).tables.values()
    results = {event.result(1, t.number, t.players[0]).seq: t.players[1] for t in tables}
    event.do(a.Finish(True))
    forgery = forged(event)
    for seq, loser in results.items():
        forgery.put(seq, "action/outcome/winner", loser).put(seq, "events/0/after/winner", loser)
    assert fault(forgery) == ("wrong-events", event.seq)


def test_a_partner_or_a_team_cannot_confirm_a_result():
    event, _ = paired(4, "together")
    table = event.table(1, 1)
    (one, partner), (opponent, _) = table.sides
    for by in (one, opponent):
        event.result(1, 1, one, by)
    for by, code in [(partner, "wrong-events"), (table.teams[1], "unknown-author")]:
        assert fault(forged(event).put(event.seq, "by", by)) == (code, event.seq)


def test_an_empty_board_cannot_be_won_by_the_team_that_left_it():
    event, _ = paired(3, "boards")
    empty = event.table(1, 2)
    event.result(1, 1, "p1")
    outcome = {"winner": "t2", "vp": dict.fromkeys(empty.players, 0)}
    forgery = forged(event).put(event.seq, "action/table", 2)
    assert fault(forgery.put(event.seq, "action/outcome", outcome)) == ("refused-action", event.seq)


def test_boards_out_of_roster_order_fail():
    event, seq = paired(4, "boards")
    forgery = forged(event)
    for index, table in enumerate((2, 1)):
        forgery.put(seq, f"action/tables/{index}/players/0", event.table(1, table).players[0])
    assert fault(forgery) == ("refused-action", seq)


@pytest.mark.parametrize("play", PLAYS)
def test_teams_that_were_not_drawn_together_fail(play):
    event, seq = paired(8, play)
    assert [draw.verdict for draw in event.audit().draws] == ["drawn"]
    drawn = event.state.round(1).tables.values()
    (one, two), (three, four) = dict.fromkeys(table.teams for table in drawn)
    other = LocalTournament(8, teams={"size": 2, "play": play})
    other.make_teams()
    other.pair([(one, four), (three, two)])
    tables = forged(other).entry(seq)["action"]["tables"]
    assert fault(forged(event).put(seq, "action/tables", tables)) == ("wrong-pairing", seq)


@pytest.mark.parametrize("play", PLAYS)
def test_a_game_in_which_others_sit_fails(play):
    event, seq = paired(4, play, rules=["warband"])
    table = event.table(1, 1)
    game = Forgery(event.archive(), event.notary.key, f"games/{table.game}/")
    game.put(0, "action/table/players/a1", table.sides[1][0])
    game.put(0, "action/table/players/b1", table.sides[0][0])
    assert fault(game) == ("wrong-table", seq)
