"""For every route: who may use it, a request that succeeds, and what must be done first."""

from functools import partial
from typing import NamedTuple

from tests.service.limits.watching import soon
from tests.support.client import HostedGame, succeeded
from tests.support.duel import CONCEDE, MUSTER
from tests.support.tournament import HostedTournament

HOST_KEY = "the-key-of-this-host"
GAME, EVENT, TABLE = "/v1/games/{id}", "/v1/tournaments/{id}", "/rounds/{n}/tables/{table}"
WHY = {"reason": "Because."}

SEATS, ORGANISER, STAFF = {"a1", "b1"}, {"organiser"}, {"organiser", "j1"}
AT_TABLE = SEATS | {"judge"}
PLAYERS = {"p1", "p2", "p3"}
"""p1 is the player concerned, p2 their opponent, and p3 has the bye."""
STRANGERS = {"garbage", "another game's", "another tournament's", "replaced", "host key"}
KINDS = {"none"} | STRANGERS | AT_TABLE | STAFF | PLAYERS
READERS = {"none"} | AT_TABLE | STAFF | PLAYERS


class Row(NamedTuple):
    allowed: set
    body: object = None
    prepare: object = lambda log: None
    """It may give values for the path."""
    terms: dict = {}
    """What the game or tournament must be created with."""
    not_now: set = frozenset()
    """Who has the right, but gets 409 in the state that is prepared."""


def asks_for_undo(game):
    return {"seq": succeeded(game.post("/undo", "a1"))["seq"]}


def proposes_a_draw(game):
    return {"seq": succeeded(game.post("/rulings", "a1", WHY))["seq"]}


def tells(game):
    return {"seq": succeeded(game.post("/story", "a1", {"text": "Dusk."}))["seq"]}


def concedes(game):
    game.act("a1", CONCEDE)


def undoes(game):
    succeeded(game.post("/undo", "b1"))


def runs_b_out_of_time(game):
    undoes(game)  # Now the game waits for b alone.
    succeeded(game.post("/clock", "judge", {"do": "extend", "side": "a", "seconds": 3600}))
    if not game.view()["clock"]["running"]:
        succeeded(game.post("/clock", "judge", {"do": "start"}))
    assert soon(lambda: game.view()["clock"]["left"]["b"] == 0)


def pairs(event, **terms):
    event.pair([["p1", "p2"], ["p3", None]], **terms)


def plays(event):
    event.play_round([["p1", "p2"], ["p3", None]])


def after(first, path, **body):
    def prepare(event):
        if first:
            first(event)
        return event.do(path, **body)

    return prepare


drafts = partial(pairs, draft=True)
arranges = after(None, "/games", players=["p1", "p2"])
schedules = after(None, "/schedule")
LEAGUE = {"system": "league", "lists": False}
ALL_OPEN = {"system": "round-robin", "all_rounds_open": True}
HOST_ROWS = {
    **{
        f"GET {path}": Row(KINDS)
        for path in ("/healthz", "/readyz", "/metrics", "/openapi.json", "/v1/key", "/v1/rules")
    },
    "POST /v1/games": Row({"host key"}, {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}),
    "POST /v1/imports": Row({"host key"}, HostedGame.export),
    "POST /v1/tournaments": Row({"host key"}, {"name": "Open"}),
}
GAME_ROWS = {
    **{
        f"GET {path}": Row(READERS)
        for path in ("", "/offers", "/board.svg", "/log", "/stream", "/export", "/audit")
    },
    "GET /report.html": Row(READERS),
    "GET /review": Row(READERS, None, concedes),
    "POST /forks": Row(AT_TABLE | {"host key"}),
    "POST /actions": Row(SEATS, {"action": CONCEDE}),
    "POST /checks": Row(SEATS, {"action": CONCEDE}),
    "POST /undo": Row(AT_TABLE, WHY),
    "POST /redo": Row({"b1", "judge"}, WHY, undoes),
    "POST /rulings": Row(AT_TABLE, WHY),
    "POST /undo/{seq}/accept": Row({"b1"}, WHY, asks_for_undo),
    "POST /undo/{seq}/decline": Row(SEATS, WHY, asks_for_undo),
    "POST /rulings/{seq}/accept": Row({"b1"}, WHY, proposes_a_draw),
    "POST /rulings/{seq}/decline": Row(SEATS, WHY, proposes_a_draw),
    "POST /claim": Row({"a1"}, WHY, runs_b_out_of_time, {"clock": {"seconds": 0.001}}, {"b1"}),
    "POST /clock": Row({"judge"}, {"do": "extend", "seconds": 5}, terms={"clock": {"seconds": 60}}),
    "POST /story": Row(AT_TABLE, {"text": "Dusk."}),
    "DELETE /texts/{seq}": Row({"a1", "judge"}, None, tells),
    "POST /seats/{seat}/token": Row({"a1", "judge"}),
}
READS = ("", "/players", "/players/{player}/list", "/rounds", "/rounds/{n}", "/standings", "/log")
FILES = ("/standings.csv", "/players.csv", "/results.csv", "/stream", "/export", "/audit")
EVENT_ROWS = {
    **{f"GET {path}": Row(READERS, None, pairs) for path in READS + FILES},
    "POST /settings": Row(ORGANISER, {"rounds": 3}),
    "POST /undo": Row(ORGANISER, {"seq": 6}, pairs),  # The entry that `pairs` makes.
    "POST /versions": Row(ORGANISER, WHY),
    "POST /judges": Row(ORGANISER, {"name": "Kit"}),
    "POST /lists/open": Row(ORGANISER),
    "POST /cut": Row(ORGANISER, {"size": 2}, plays),
    "DELETE /cut": Row(ORGANISER, WHY, after(plays, "/cut", size=2)),
    "POST /finish": Row(ORGANISER, WHY, plays),
    "DELETE /finish": Row(ORGANISER, WHY, after(plays, "/finish")),
    "POST /players": Row(STAFF, {"name": "Di"}),
    "POST /players/import": Row(STAFF, lambda _: b"Name\nDi\n"),
    "POST /players/import/preview": Row(STAFF, lambda _: b"Name\nDi\n"),
    "PUT /players/{player}": Row(STAFF, {"name": "Di"}),
    "DELETE /players/{player}": Row(STAFF),
    "POST /players/{player}/drop": Row(STAFF | {"p1"}),
    "POST /players/{player}/return": Row(STAFF, WHY, after(None, "/players/p1/drop")),
    "POST /players/{player}/disqualify": Row(STAFF, WHY),
    "POST /players/{player}/check-in": Row(
        STAFF | {"p1"}, {}, after(None, "/settings", check_in=True)
    ),
    "POST /players/{player}/pin": Row(STAFF, {"table": 1}),
    "PUT /players/{player}/list": Row(STAFF | {"p1"}, {"loadout": "reaver"}),
    "POST /players/{player}/token": Row(ORGANISER | {"p1"}),
    "GET /players/{player}/mentions": Row(ORGANISER),
    "DELETE /players/{player}/name": Row(ORGANISER),
    "POST /penalties": Row(STAFF, {"player": "p1", **WHY}),
    "POST /penalties/{penalty}/reverse": Row(
        STAFF, WHY, after(None, "/penalties", player="p1", **WHY)
    ),
    "POST /bonuses": Row(STAFF, {"player": "p1", "points": 1, **WHY}),
    "POST /bonuses/{bonus}/reverse": Row(
        STAFF, WHY, after(None, "/bonuses", player="p1", points=1, **WHY)
    ),
    "PUT /players/{player}/scores/{category}": Row(
        STAFF, {"points": 2}, terms={"categories": [{"id": "paint", "name": "Painting"}]}
    ),
    "POST /games": Row(STAFF | {"p1", "p2"}, {"players": ["p1", "p2"]}, terms=LEAGUE),
    "DELETE /games/{table}": Row(STAFF | {"p1", "p2"}, WHY, arranges, LEAGUE),
    "DELETE /games": Row(STAFF, WHY, arranges, LEAGUE),
    "POST /schedule": Row(ORGANISER, terms=ALL_OPEN),
    "DELETE /schedule": Row(ORGANISER, WHY, schedules, ALL_OPEN),
    "POST /players/{player}/forfeits": Row(
        STAFF, None, after(schedules, "/players/p1/drop"), ALL_OPEN
    ),
    "POST /players/{player}/byes": Row(
        ORGANISER, None, after(schedules, "/players", name="Di"), ALL_OPEN
    ),
    "POST /rounds": Row(ORGANISER),
    "POST /rounds/{n}/swap": Row(ORGANISER, {"players": ["p1", "p3"]}, drafts),
    "POST /rounds/{n}/publish": Row(ORGANISER, {}, drafts),
    "DELETE /rounds/{n}": Row(ORGANISER, WHY, pairs),
    "POST /rounds/{n}/clock": Row(STAFF, {"do": "start"}, pairs),
    f"POST {TABLE}/seat": Row(
        ORGANISER, {"player": "p4"}, lambda e: after(pairs, "/players", name="Di")(e) | {"table": 2}
    ),
    f"PUT {TABLE}/result": Row(STAFF | {"p1", "p2"}, {"winner": "p1", **WHY}, pairs),
    f"DELETE {TABLE}/result": Row(STAFF, WHY, plays),
    f"POST {TABLE}/disputes": Row(STAFF | {"p1", "p2"}, WHY, pairs),
    f"POST {TABLE}/disputes/close": Row(
        STAFF, WHY, after(pairs, "/rounds/1/tables/1/disputes", **WHY)
    ),
}

TEAM = "/teams/{team}"
TEAM_ROWS = {
    "GET /teams": Row(READERS),
    "GET /matches.csv": Row(READERS, None, after(None, "/rounds")),
    "POST /teams": Row(STAFF, {"players": ["p4"]}, after(None, "/players", name="Di")),
    f"PUT {TEAM}": Row(STAFF, {"name": "Greens"}),
    "POST /players/{player}/move": Row(STAFF, {"to": "p2"}),
    f"DELETE {TEAM}": Row(STAFF),
    f"POST {TEAM}/drop": Row(STAFF),
    f"POST {TEAM}/return": Row(STAFF, WHY, after(None, "/teams/t1/drop")),
    f"POST {TEAM}/disqualify": Row(STAFF, WHY),
    f"POST {TEAM}/check-in": Row(STAFF | {"p1", "p3"}, {}, after(None, "/settings", check_in=True)),
    f"DELETE {TEAM}/name": Row(ORGANISER),
    "POST /rounds/{n}/boards": Row(
        STAFF, {"team": "t1", "players": ["p3", "p1"]}, after(None, "/rounds")
    ),
}


def mustered(game):
    for seat in ("a1", "b1"):
        game.act(seat, MUSTER)
    return game


def replace(log, holder, path):
    new = succeeded(log.post(path, holder))["token"]
    log.tokens |= {"replaced": log.tokens[holder], holder: new}
    return log


def new_game(host, **terms):
    game = HostedGame.create(host.with_key, **terms)
    game.server = host
    return mustered(replace(game, "a1", "/seats/a1/token"))


def new_event(host, **terms):
    terms = {"rules": ["warband"], "lists": True} | terms
    event = HostedTournament.create(host.with_key, 3, **terms)
    event.server = host
    event.appoint("Jo")
    return replace(event, "p1", "/players/p1/token")


def new_teams(host):
    event = new_event(host, teams={"size": 2, "play": "boards"})
    event.do("/teams", name="Reds", players=["p1", "p3"])
    event.do("/teams", name="Blues", players=["p2"])
    return event


def new_table(host, **terms):
    event = new_event(host, **terms)
    pairs(event)
    return mustered(event.game(event.table(1, 1)))


def ready(log, row):
    """Prepares the log, and gives the values for a path."""
    usual = {"seat": "a1", "player": "p1", "team": "t1", "category": "paint", "n": 1, "table": 1}
    return usual | (row.prepare(log) or {}) | {"id": log.id}
