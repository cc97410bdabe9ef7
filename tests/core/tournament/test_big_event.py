"""A whole day, with everything that can go wrong in one."""

from tests.support.local_tournament import LocalTournament, audit, pairs, refused
from warband_core.errors import WrongMoment
from warband_core.game.commands import TakeBack
from warband_core.tournament import actions as a
from warband_core.tournament.commands.rounds import SeatLatePlayer

SHORT_GAME = {"first-blood": {"terrain": [], "table": 24}}
PROFILES = ["mender", "ogre", "riders"]


def hand_in(event, player):
    event.hand_in(player, {"profiles": [PROFILES[int(player[1:]) % 3]]})


def pair(event):
    return [table for table in event.pair().tables.values() if not table.is_bye]


def play(event, tables):
    for table in tables:
        event.games[table.game].play(seed=table.number)


def loser_at(table):
    return table.players[1 if table.number % 3 else 0]


def concede(event, tables):
    for table in tables:
        event.games[table.game].concede(loser_at(table))


def run_the_day():
    """Gives the event, and the receipts that a player kept at noon."""
    rules = ["first-blood", "warband"]
    event = LocalTournament(33, rules=rules, options=SHORT_GAME, rounds=5, lists=True)
    judge = event.appoint("Jo")
    for player in event.state.players:
        hand_in(event, player)

    first = pair(event)
    assert len(first) == 16
    play(event, first)

    # Round 2: a late entry takes the bye's seat, and somebody does not turn up.
    second = pair(event)
    late = event.enter("Latecomer")
    hand_in(event, late)
    event.do(SeatLatePlayer(2, 17, late))
    present, absent = second[0].players
    event.result(2, second[0].number, present, judge, "No-show", forfeit=True)
    event.do(a.SetStatus(absent, "dropped"))
    concede(event, [*second[1:], event.table(2, 17)])

    # Round 3: a dispute, a rewind of the finished game, and a penalty.
    third = pair(event)
    table, game = third[0], event.games[third[0].game]
    concede(event, third)
    event.do(a.Dispute(3, table.number), loser_at(table), "My thumb slipped")
    game.do(judge, TakeBack(), "Conceded by mistake")
    assert event.table(3, table.number).result is None
    event.do(a.Penalise(third[1].players[0], points=1), judge, "Slow play")
    receipts = [event.receipt(), game.receipt()]
    game.play()
    with refused(WrongMoment, "results-open"):
        event.pair()
    event.do(a.CloseDispute(3, table.number), judge, "Played on")

    # Round 4: round 1 is amended, which moves points and no pairing.
    leaver = third[-1].players[0]
    event.do(a.SetStatus(leaver, "dropped"), leaver)
    fourth = pair(event)
    won = next(t for t in event.state.round(1).tables.values() if t.result and t.result.winner)
    (loser,) = set(won.players) - {won.result.winner}
    points = event.points()[loser]
    event.result(1, won.number, loser, vp={loser: 4}, reason="An illegal list")
    assert event.points()[loser] == points + 3
    assert pairs(event.state.round(4)) == [table.players for table in fourth]
    concede(event, fourth)
    concede(event, pair(event))

    assert len(event.cut(8)) == 8
    concede(event, pair(event))
    concede(event, pair(event))
    play(event, pair(event))
    event.do(a.Finish(True))
    return event, receipts


def test_33_players_reach_a_winner_and_the_archive_verifies():
    event, receipts = run_the_day()
    report = audit(event.archive(), receipts)
    assert (report.faults, report.complete) == ([], True)
    assert (report.games, report.receipts) == (16 + 17 + 16 + 16 + 16 + 7, 2)
    assert event.winner() in event.table(8, 1).players
    assert report.result.endswith(f" {event.tournament.name_of(event.winner())}")
    assert [(row.player, row.points) for row in report.standings] == [*event.points().items()]
