"""Doubles and teams over HTTP, with standings that were worked out on paper."""

from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE
from tests.support.local_tournament import audit
from tests.support.tournament import HostedTournament

DOUBLES = {"size": 2, "play": "together"}
WHY = {"reason": "It was misread"}


def with_teams(server, rosters, **terms):
    event = HostedTournament.create(server, sum(map(len, rosters.values())), **terms)
    for name, players in rosters.items():
        assert (
            event.post("/teams", "organiser", {"name": name, "players": players}).status_code == 201
        )
    return event


def column(event, name, **query):
    return [(who, row[name]) for who, row in event.standings(**query).items()]


def verdicts(event):
    report = audit(event.export())
    assert (report.faults, report.complete) == ([], True)
    return [draw.verdict for draw in report.draws]


def test_doubles_as_worked_out_on_paper(server):
    """
    round 1   Reds 7-3 Blues    Greens 4-4 Golds   Greys have the bye
    round 2   Greys 2-5 Reds    Blues 6-1 Greens   Golds have the bye

    Reds    3 + 3 = 6
    Golds   1 + 3 = 4, less a penalty of 1 for one of the two = 3; opponents 1/2
    Blues   0 + 3 = 3; opponents (6/2 + 1/2) / 2 = 1.75
    Greys   3 + 0 = 3; opponents 6/2 = 3
    Greens  1 + 0 = 1
    """
    names = ["Reds", "Blues", "Greens", "Golds", "Greys"]
    rosters = {name: [f"p{2 * n + 1}", f"p{2 * n + 2}"] for n, name in enumerate(names)}
    event = with_teams(server, rosters, teams=DOUBLES)
    tables = event.pair([["t1", "t2"], ["t3", "t4"], ["t5", None]])["tables"]
    assert [table["players"] for table in tables[::2]] == [
        ["p1", "p2", "p3", "p4"],
        ["p9", "p10", None, None],
    ]
    reports = [
        event.result(1, 1, winner, by, vp=vp)["status"]
        for by, winner, vp in [
            ("p1", "p1", {"p1": 7, "p3": 3}),
            ("p2", "t1", {"t1": 7, "t2": 3}),  # A partner confirms nothing.
            ("p4", "p2", {"p1": 7, "p2": 7, "p4": 3}),
        ]
    ]
    assert reports == ["pending", "pending", "final"]
    refused(event.put_result(1, 2, None, vp={"p5": 4, "p6": 1}), 422)
    event.result(1, 2, None, vp={"t3": 4, "t4": 4})
    event.pair([["t5", "t1"], ["t2", "t3"], ["t4", None]], override=True, **WHY)
    event.result(2, 1, "t1", vp={"t5": 2, "t1": 5})
    event.result(2, 2, "t2", vp={"t2": 6, "t3": 1})
    event.do("/penalties", player="p8", points=1, **WHY)
    rows = event.standings(of="teams").values()
    assert [(row["name"], row["points"]) for row in rows] == [
        ("Reds", 6), ("Greys", 3), ("Blues", 3), ("Golds", 3), ("Greens", 1),
    ]  # fmt: skip
    assert [row["tiebreaks"]["sos"] for row in rows][1:4] == [3, 1.75, 0.5]
    assert column(event, "points")[:4] == [("p1", 6), ("p2", 6), ("p9", 3), ("p10", 3)]
    assert event.do("/finish")["players"] == ["t1", "t5", "t2", "t4", "t3"]
    assert verdicts(event) == ["by-hand"] * 2


def test_teams_as_worked_out_on_paper(server):
    """A game is 10-10 drawn, 11-9 won, 15-5 from 5 VP, and 20-0 from 10 VP or by forfeit.

                                boards                sums    with a margin of 8   of 7
    round 1   Reds v Blues      15-5   9-11  10-10    34-26   1-1                  2-0
              Greens' bye       15     15    empty    30      2
    round 2   Greens v Reds     20-0   15-5  0-20     35-25   2-0
              Blues' bye        15     15    15       45      2
    round 3   Blues v Greens    11-9   10-10 20-0     41-19   2-0
              Reds' bye         15     15    15       45      2

    Blues   1 + 2 + 2 = 5, of 26 + 45 + 41 = 112 game points
    Greens  2 + 2 + 0 = 4, of 30 + 35 + 19 = 84
    Reds    1 + 0 + 2 = 3, of 34 + 25 + 45 = 104
    """
    margins = [{"from": 5, "points": [15, 5]}, {"from": 10, "points": [20, 0]}]
    teams = {"size": 3, "play": "boards", "draw_margin": 8}
    event = with_teams(
        server,
        {"Reds": ["p1", "p2", "p3"], "Blues": ["p4", "p5", "p6"], "Greens": ["p7", "p8"]},
        teams=teams,
        scoring={"win": 11, "draw": 10, "loss": 9, "bye": 15, "margins": margins},
        tiebreaks=["game-points"],
    )
    for pairs, games in [
        ([["t1", "t2"], ["t3", None]],
         [{"p1": 6, "p4": 0}, {"p2": 3, "p5": 4}, {"p3": 2, "p6": 2}]),
        ([["t3", "t1"], ["t2", None]], [{"p7": 10, "p1": 0}, {"p8": 5, "p2": 0}]),
        ([["t2", "t3"], ["t1", None]], [{"p4": 1, "p7": 0}, {"p5": 0, "p8": 0}]),
    ]:  # fmt: skip
        paired = event.pair(pairs)
        assert [table["teams"] for table in paired["tables"]] == [pairs[0]] * 3 + [pairs[1]] * 3
        for table, vp in enumerate(games, 1):
            winner = max(vp, key=vp.get) if len({*vp.values()}) > 1 else None
            event.result(paired["round"], table, winner, vp=vp)
    match = event.round(2)["matches"][0]
    assert (match["game_points"], match["points"]) == ({"t3": 35, "t1": 25}, {"t3": 2, "t1": 0})
    assert event.table(2, 3)["players"] == [None, "p3"]
    assert column(event, "points", of="teams") == [("t2", 5), ("t3", 4), ("t1", 3)]
    assert dict(column(event, "points")) == {
        "p1": 15 + 0 + 15, "p2": 9 + 5 + 15, "p3": 10 + 20 + 15,
        "p4": 5 + 15 + 11, "p5": 11 + 15 + 10, "p6": 10 + 15 + 20,
        "p7": 15 + 20 + 9, "p8": 15 + 15 + 10,
    }  # fmt: skip
    refused(event.post("/settings", "organiser", {"teams": teams | {"size": 2}, **WHY}), 409)
    event.do("/settings", teams=teams | {"draw_margin": 7}, **WHY)
    rows = event.standings(of="teams").values()
    assert [(row["team"], row["points"], row["tiebreaks"]["game-points"]) for row in rows] == [
        ("t2", 4, 112), ("t1", 4, 104), ("t3", 4, 84),
    ]  # fmt: skip
    event.do("/penalties", player="t2", points=1, **WHY)
    assert event.do("/finish")["players"] == ["t1", "t3", "t2"]
    assert event.view()["winner"] == "t1"
    assert verdicts(event) == ["by-hand"] * 3


def test_a_hosted_game_of_doubles_seats_all_four(server):
    rosters = {"Reds": ["p1", "p2"], "Blues": ["p3", "p4"]}
    event = with_teams(server, rosters, teams=DOUBLES, rules=["warband"])
    [table] = event.pair()["tables"]
    game = event.game(table)
    seats = [game.view(player)["you"] for player in table["players"]]
    assert seats == ["a1", "a2", "b1", "b2"]
    for seat in ("b2", "b1"):
        game.act(seat, CONCEDE)
    assert event.table(1, 1)["result"]["winner"] == table["teams"][0]
    assert verdicts(event) == ["drawn"]


def test_rules_for_two_are_refused_at_once_unless_results_are_typed(server):
    body = {"name": "Open", "rules": ["first-blood"], "teams": DOUBLES}
    assert (
        refused(server.http.post("/v1/tournaments", json=body), 422, "unplayable")["rule"] == "F1"
    )
    rosters = {"Reds": ["p1", "p2"], "Blues": ["p3", "p4"]}
    event = with_teams(server, rosters, **body, hosted=False, lists=True)
    succeeded(event.put_list("p2", b'{"profiles": ["ogre"]}'))
    assert "game" not in event.pair()["tables"][0]


def test_a_route_for_teams_takes_no_players_id(server):
    event = with_teams(server, {"Reds": ["p1", "p2"]}, teams=DOUBLES)
    refused(event.post("/teams/p1/drop", "organiser"), 404, "no-such-team")
    refused(event.delete("/teams/p1/name"), 404, "no-such-team")
    for path in ("/teams/t1", "/teams/t1/name"):  # A dissolved team's name is still in the log.
        succeeded(event.delete(path))


def test_a_tournament_without_teams_says_so(server):
    event = HostedTournament.create(server, 2)
    refused(event.get("/standings", of="teams"), 409, "no-teams")
    refused(event.post("/teams", "organiser", {"players": ["p1", "p2"]}), 409, "no-teams")
    older = HostedTournament.create(server, 2, format=1)
    refused(older.post("/teams", "organiser", {"players": ["p1", "p2"]}), 409, "old-format")
    refused(older.post("/settings", "organiser", {"teams": DOUBLES}), 409, "old-format")
