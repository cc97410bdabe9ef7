"""One tournament of each kind that is kept with a format. Some are left unfinished."""

import json

from tests.support.client import succeeded
from tests.support.tournament import ORGANISER, HostedTournament

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SLIP = "A slip at the desk"
OWN_PAGE = {"X-Warband-Page": "1"}
KEY = "a-retry-key-kept-with-this-release"
PENALTY = {"player": "p2", "points": 1, "reason": "Late"}


def undo(event, step):
    event.do("/undo", seq=step["seq"])


def remove(event, path, by=ORGANISER):
    return succeeded(event.delete(path, by, reason=SLIP))


def settle(event):
    """Give every open table to its first player."""
    for round_ in succeeded(event.get("/rounds"))["rounds"]:
        for table in round_["tables"]:
            if table["status"] not in ("bye", "final"):
                winner = table["players"][0]
                event.result(round_["round"], table["table"], winner, reason="Time was up")


def sign_ups(server):
    """A Swiss day as far as its first results, with every way to enter and to add a nonce."""
    terms = {"registration": True, "check_in": True, "text_lists": True, "clubs_apart": 2}
    rules = {"rules": ["warband", "ward"], "hosted": False}
    event = HostedTournament.create(server, name="Cup", notify=True, **terms, **rules)
    succeeded(event.import_players(b"Name,Club\nAnn,Otters\nBo,Otters\nCy,\nDi,\n"))
    succeeded(event.import_players(b"Name,Club\nAnn,Otters\nBo,Otters\nCy,Herons\nDi,\n"))
    event.enter("Ed", by=None, nonce="from Ed")
    undo(event, remove(event, "/players/p4"))
    remove(event, f"/players/{event.enter('Twice')}")
    succeeded(event.request("PUT", "/players/p4", ORGANISER, json={"name": "Diana"}))
    for player in ("p1", "p2", "p3", "p4", "p5"):
        event.do(f"/players/{player}/check-in", player, nonce=f"from {player}")
    join = {"token": event.tokens["p5"], "take": True, "nonce": "from a phone"}
    succeeded(server.http.post(f"/tournaments/{event.id}/join", json=join, headers=OWN_PAGE))
    server.http.cookies.clear()
    event.tokens["p5"] = event.do("/players/p5/token")["token"]
    succeeded(event.put_list("p1", b"One reaver, and a dog"))
    event.do("/lists/open")
    event.appoint("Jo")
    event.do("/players/p3/pin", table=1)
    first, second, _ = event.pair(draft=True)["tables"]
    event.do("/rounds/1/swap", players=[first["players"][0], second["players"][0]])
    event.do("/rounds/1/publish")
    event.do("/rounds/1/clock", do="start")
    one, other = event.table(1, 1)["players"]
    for player in (one, other):
        event.result(1, 1, player, player, nonce=f"from {player}")
    event.do("/rounds/1/tables/1/disputes/close", "j1", reason="They will look again")
    event.do("/rounds/1/tables/2/disputes", "j1", reason="A die fell")
    settle(event)
    return event


def swiss(event):
    """The rest of that day, after a restore and a change of rules, with every correction."""
    event.do("/versions", reason="A comment was reworded")
    remove(event, "/rounds/1/tables/2/result")
    settle(event)
    event.pair()
    remove(event, "/rounds/2")
    playing = [table for table in event.pair()["tables"] if table["players"][1]]
    swap = [table["players"][0] for table in playing]
    event.do("/rounds/2/swap", players=swap, override=True, reason="A lift home")
    late = event.enter("Flo")
    event.do(f"/players/{late}/check-in")
    [bye] = (table for table in event.round(2)["tables"] if table["status"] == "bye")
    undo(event, event.do(f"/rounds/2/tables/{bye['table']}/seat", player=late))
    settle(event)
    for path in ("/bonuses", "/penalties"):
        undo(event, event.do(path, player="p1", points=1, reason=SLIP))
    event.do("/bonuses", player="p3", vp=2, reason="A painted army")
    terms = {"name": "Spring Cup", "scoring": {"win": 2}, "tiebreaks": ["vp", "sos"]}
    event.do("/settings", **terms, reason="As the pack says")
    event.do("/players/p2/drop", "p2")
    event.play_round(override=True, reason="A small field")
    event.do("/cut", size=2)
    event.play_round()
    event.do("/finish")
    succeeded(event.request("DELETE", "/players/p5/name", ORGANISER))
    return event


def hosted(server):
    """It stops in round 2, with games on the clock and lists in their players' own words."""
    terms = {"rules": ["warband"], "lists": True, "clock": {"seconds": 365 * 86_400}}
    event = HostedTournament.create(server, NAMES[:5], **terms)
    succeeded(event.put_list("p1", json.dumps({"loadout": "reaver", "name": "Old Tom"})))
    tables = event.pair()["tables"]
    event.do("/rounds/1/clock", do="start")
    event.game(tables[0]).play()
    settle(event)
    event.do("/settings", clock={"per_move": 365 * 86_400})
    event.pair()
    succeeded(event.post("/penalties", ORGANISER, PENALTY, key=KEY))
    return event


def painting(server):
    categories = [{"id": "paint", "name": "Painting", "weight": 0.5}]
    event = HostedTournament.create(server, NAMES[:4], categories=categories)
    event.do("/settings", categories=[*categories, {"id": "sport", "name": "Sport", "weight": 0}])
    event.play_round()
    for path, points in (("p1/scores/paint", 3), ("p1/scores/paint", 7.5), ("p2/scores/sport", 4)):
        succeeded(event.request("PUT", f"/players/{path}", ORGANISER, json={"points": points}))
    event.do("/finish")
    return event


def doubles(server):
    """It stops in round 1, with a hosted game of four seats under way."""
    terms = {"teams": {"size": 2, "play": "together"}, "rules": ["warband"]}
    event = HostedTournament.create(server, NAMES[:2], **terms)
    event.do("/teams", name="Otters", players=["p1", "p2"])
    for name in NAMES[2:4]:
        event.enter(name, team="Herons")
    event.game(event.pair()["tables"][0]).play(until=lambda view: view["seq"] >= 6)
    return event


def teams(server):
    boards = {"size": 2, "play": "boards"}
    event = HostedTournament.create(server, NAMES, teams=boards, tiebreaks=["game-points"])
    for number, name in enumerate(("Otters", "Herons", "Voles")):
        event.do("/teams", name=name, players=[f"p{2 * number + 1}", f"p{2 * number + 2}"])
    event.do("/settings", teams=boards | {"draw_margin": 1})
    bye = event.pair()["tables"][-1]
    late = event.do("/teams", players=["p7", "p8"])["team"]
    event.do(f"/rounds/1/tables/{bye['table']}/seat", player=late)
    event.do("/rounds/1/boards", team="t1", players=["p2", "p1"])
    settle(event)
    event.play_round()
    event.do("/finish")
    return event


def league(server):
    """It stops with a game that only one player has reported."""
    terms = {"most_games": 3, "most_against": 2, "list_changes": True}
    event = HostedTournament.create(server, NAMES[:4], system="league", **terms)
    event.do("/settings", most_games=4)
    for player in ("p1", "p2"):
        event.do("/games", player, players=["p1", "p2"])
    for player in ("p1", "p2"):
        event.result(1, 1, "p2", player)
    event.do("/games", "p3", players=["p3", "p4"])
    undo(event, remove(event, "/games/2"))
    event.result(1, 2, "p3", "p3")
    return event


def league_with_a_final(server):
    event = league(server)
    settle(event)
    event.do("/cut", size=2)
    event.play_round()
    event.do("/finish")
    return event


def round_robin(server):
    """It stops with all its rounds open, and one result."""
    event = HostedTournament.create(server, NAMES[:4], system="round-robin", all_rounds_open=True)
    event.do("/settings", round_minutes=90)
    event.do("/schedule")
    event.result(2, 1, None)
    return event


def tournaments(server):
    unfinished = (hosted, doubles, league, round_robin)
    kept = {f"{make.__name__}-unfinished": make(server) for make in unfinished}
    return kept | {make.__name__: make(server) for make in (painting, teams, league_with_a_final)}
