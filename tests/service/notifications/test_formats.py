"""What the channel is told of teams, doubles and leagues."""

import re

from tests.service.notifications.told import NAMES, assert_nothing_more, busy, named_in
from tests.support.client import succeeded
from tests.support.duel import MUSTER
from tests.support.tournament import HostedTournament


def two_lines(channel):
    """A game and its waiting turn come in one message on a slow machine, and otherwise in two."""
    told = channel.text()
    return told if named_in(told)[1:] else f"{told}\n{channel.text()}"


def test_a_match_is_told_by_its_boards_and_then_by_its_game_points(host, channel):
    event = HostedTournament.create(host, NAMES, notify=True, teams={"size": 2, "play": "boards"})
    for name, players in {"@Reds": ["p1", "p2"], "Blues": ["p3", "p4"], "Greys": ["p5"]}.items():
        event.do("/teams", name=name, players=players)
    event.pair([["t1", "t2"], ["t3", None]])
    paired = channel.text()
    assert named_in(paired) == ["Reds Blues", "Ann Cy", "Bo Di", "Greys"]
    assert "@" not in paired
    event.do("/rounds/1/boards", team="t1", players=["p2", "p1"], reason="Captain's choice")
    assert named_in(channel.text()) == ["Bo Cy", "Ann Di"]
    event.result(1, 1, "p3", vp={"p2": 5, "p3": 9})
    assert named_in(channel.text()) == ["Cy Bo"]
    event.result(1, 2, None)
    decided = channel.text()
    assert named_in(decided) == ["Blues Reds", "Ann Di"]
    assert re.findall(r"\d+–\d+", decided) == ["4–1"]  # A win and a draw: 3 + 1 against 0 + 1.
    event.do("/finish")
    assert sorted(named_in(channel.text())[0].split()) == ["Blues", "Greys", "Reds"]


def test_a_board_that_nobody_fills_is_told_as_a_forfeit(host, channel):
    event = HostedTournament.create(host, NAMES, notify=True, teams={"size": 2, "play": "boards"})
    event.do("/teams", name="Reds", players=["p1", "p2"])
    event.do("/teams", name="Blues", players=["p3"])
    event.pair([["t1", "t2"]])
    assert named_in(channel.text()) == ["Reds Blues", "Ann Cy", "Bo"]


def test_doubles_are_told_as_teams_and_a_turn_names_the_player(host, channel):
    terms = {"rules": ["warband"], "teams": {"size": 2, "play": "together"}}
    event = HostedTournament.create(host, NAMES[:4], notify=True, **terms)
    event.do("/teams", name="Reds", players=["p1", "p2"])
    event.do("/teams", players=["p3", "p4"])
    with busy(host, channel):
        [table] = event.pair([["t1", "t2"]])["tables"]
        event.game(table | {"players": ["p1", "p3"]}).act("a1", MUSTER)
    assert named_in(two_lines(channel)) == ["Reds Cy Di", "Bo Cy Di"]
    event.result(1, 1, "t2", reason="Agreed")
    assert named_in(channel.text()) == ["Cy Di Reds"]


def test_a_leagues_games_are_told_one_by_one(host, channel):
    event = HostedTournament.create(host, NAMES, notify=True, system="league")
    event.do("/games", "p1", players=["p1", "p2"])
    arranged = channel.text()
    assert named_in(arranged) == ["Ann Bo"]
    with busy(host, channel):  # One is called off at once, and one was already played.
        event.do("/games", "p3", players=["p3", "p4"])
        succeeded(event.delete("/games/2", "p3"))
        event.do("/games", "p1", players=["p1", "p5"])
        event.result(1, 3, "p5")
    played = channel.text()
    assert named_in(played) == ["Ed Ann"]
    called_off = succeeded(event.delete("/games/1", reason="No time"))
    gone = channel.text()
    event.do("/undo", seq=called_off["seq"])
    back = channel.text()
    assert named_in(gone) == named_in(back) == ["Ann Bo"]
    assert len({arranged, gone, back}) == 3
    assert "Round" not in arranged + played + gone + back
    assert_nothing_more(host, channel)


def test_a_hosted_league_game_tells_whom_it_waits_for(host, channel):
    event = HostedTournament.create(host, NAMES, notify=True, system="league", rules=["warband"])
    event.do("/games", "p3", players=["p3", "p4"])
    told = two_lines(channel)
    assert named_in(told) == ["Cy Di", "Cy Di"]
    assert "Round" not in told
