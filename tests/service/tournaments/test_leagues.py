"""Leagues, and round robins with all rounds open, by their routes and pages."""

import csv
import io
import re

import pytest

from tests.service.web.test_tournament_tasks import html
from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, at_once
from tests.support.tournament import ORGANISER, HostedTournament
from warband_core.log import log

WHY = {"reason": "Because."}
OPEN = {"system": "round-robin", "all_rounds_open": True}
PAGES = (
    "", "/players", "/players/p1", "/pairings", "/standings", "/log", "/audit", "/projector",
    "/print", "/print/tables", "/print/names", "/print/results", "/print/standings",
    "/rounds/1/tables/1",
)  # fmt: skip


def arrange(event, one, other, by=None):
    return event.do("/games", by or one, players=[one, other])


def sheet(event, name):
    return list(csv.DictReader(io.StringIO(event.get(f"/{name}.csv").content.decode("utf-8-sig"))))


def games(event):
    rounds = succeeded(event.get("/rounds"))["rounds"]
    return [(each["round"], table) for each in rounds for table in each["tables"]]


def assert_every_page_shows(event, viewers=(ORGANISER, "p1", None)):
    for by in viewers:
        for path in PAGES + ("/settings",) * (by == ORGANISER):
            assert html(event, path, by).status_code == 200, (by, path)


def assert_audited(event, verdicts):
    report = succeeded(event.get("/audit"))
    assert (report["faults"], report["complete"]) == ([], True)
    assert [draw["verdict"] for draw in report["draws"]] == verdicts


def test_a_league_from_its_first_game_to_its_final(server):
    event = HostedTournament.create(server, 3, system="league", most_against=1)
    for by in (ORGANISER, "p1", None):
        for path in ("", "/pairings", "/standings", "/projector", "/opponents", "/print"):
            assert html(event, path, by).status_code == 200, (by, path)
    first = arrange(event, "p1", "p2")
    assert (first["round"], first["table"], first["game"]) == (1, 1, None)
    arrange(event, "p3", "p1")
    for by in ("p1", "p2"):
        event.result(1, 1, "p1", by, vp={"p1": 7, "p2": 3})
    refused(event.post("/games", "p2", {"players": ["p1", "p2"]}), 409, "most-against")
    opponents = html(event, "/opponents", "p1").text
    assert re.findall(r'id="opponent-(p\d)"(?: data-why="(.*?)")?', opponents) == [
        ("p3", ""),
        ("p2", "most-against"),
    ]
    assert_every_page_shows(event)

    event.do("/settings", most_against=None, most_games=5)
    assert "most_against" not in event.view()["settings"]
    arrange(event, "p2", "p1")
    refused(event.post("/cut", ORGANISER, {"size": 2}), 409, "results-open")
    succeeded(event.delete("/games", **WHY))
    assert [table["table"] for _, table in games(event)] == [1]
    assert 'id="called-off"' in html(event, "/rounds/1/tables/2").text
    [row] = sheet(event, "results")
    assert (row["winner"], row["arranged"] <= row["ended"]) == ("p1", True)
    assert [row["played"] for row in sheet(event, "standings")] == ["1", "1", "0"]

    event.do("/cut", size=2)
    assert_every_page_shows(event)
    event.pair()
    assert_every_page_shows(event)
    event.result(2, 1, "p2")
    event.do("/finish")
    assert [*event.standings()] == ["p2", "p1", "p3"]
    assert_every_page_shows(event)
    assert_audited(event, ["by-hand", "drawn"])


def test_a_league_takes_categories_and_bonuses(server):
    painting = {"id": "painting", "name": "Painting", "weight": 2}
    event = HostedTournament.create(server, 2, system="league", categories=[painting])
    event.result(1, arrange(event, "p1", "p2")["table"], "p1")
    succeeded(event.request("PUT", "/players/p2/scores/painting", ORGANISER, json={"points": 2}))
    event.do("/bonuses", player="p2", points=1, **WHY)
    rows = succeeded(event.request("GET", "/standings?by=total"))["standings"]
    totals = [(row["player"], row["total"]) for row in rows]
    assert totals == [("p2", 1 + 2 * 2), ("p1", 3)]
    assert "/scores" in html(event, by=ORGANISER).text


def test_two_who_arrange_at_once_get_one_game(server):
    event = HostedTournament.create(server, 2, system="league", rules=["warband"])
    calls = [lambda: arrange(event, "p1", "p2"), lambda: arrange(event, "p2", "p1")] * 2
    assert len({(each["table"], each["game"]) for each in at_once(calls)}) == 1
    assert event.table(1, 1)["arranged"]["agreed"] == ["p1", "p2"]


def test_a_first_move_takes_up_a_hosted_game_and_binds_its_player(server):
    event = HostedTournament.create(server, 2, system="league", rules=["warband"], most_games=1)
    arrange(event, "p1", "p2")
    game = event.game(event.table(1, 1))
    refused(game.post("/actions", "p1", {"action": CONCEDE}), 409, "not-accepted")
    game.act("b1", game.offers("b1")[0]["action"])
    assert event.table(1, 1)["arranged"]["agreed"] == ["p1", "p2"]
    for player in ("p1", "p2"):
        refused(event.delete("/games/1", player), 409, "too-late")
    game.act("a1", CONCEDE)
    assert event.table(1, 1)["result"]["winner"] == "p2"
    imported = succeeded(server.http.post("/v1/imports", content=event.export()))
    assert_every_page_shows(HostedTournament(server, imported | {"tokens": {}}), [None])
    assert_every_page_shows(event)
    assert_audited(event, ["by-hand"])


def test_a_hosted_game_that_is_called_off_says_so_and_gives_no_result(server):
    event = HostedTournament.create(server, 2, system="league", rules=["warband"])
    arrange(event, "p1", "p2")
    game = event.game(event.table(1, 1))
    assert 'id="void"' not in server.http.get(f"/games/{game.id}").text
    succeeded(event.delete("/games/1", "p2"))
    assert server.http.get(f"/games/{game.id}").text.count('id="void"') == 1
    refused(game.post("/actions", "p1", {"action": CONCEDE}), 409, "withdrawn")
    assert_audited(event, ["by-hand"])


def test_a_games_page_shows_the_lists_that_it_kept_once_both_have_taken_it_up(server):
    event = HostedTournament.create(server, 2, system="league", lists=True, list_changes=True)
    for player, text in (("p1", "Three trolls"), ("p2", "Nine goblins")):
        succeeded(event.put_list(player, text))

    def seen_by(player):
        return re.findall("trolls|goblins|ogres", html(event, "/rounds/1/tables/1", player).text)

    arrange(event, "p1", "p2")
    assert (seen_by("p1"), seen_by("p2")) == (["trolls"], [])
    arrange(event, "p2", "p1")
    succeeded(event.put_list("p1", "Two ogres"))
    assert sorted(seen_by(None)) == ["goblins", "trolls"]


@pytest.mark.parametrize(
    "terms",
    [
        {"system": "league", "teams": {"size": 2, "play": "together"}},
        {"system": "league", "rounds": 3},
        {"system": "league", "all_rounds_open": True},
        {"system": "swiss", "all_rounds_open": True},
        {"system": "swiss", "most_games": 3},
        {"system": "league", "most_games": 0},
    ],
)
def test_terms_that_do_not_fit_are_refused_at_creation(server, terms):
    refused(server.http.post("/v1/tournaments", json={"name": "Club", **terms}), 400, "malformed")


def test_an_older_tournament_cannot_open_all_its_rounds(server):
    event = HostedTournament.create(server, 4, system="round-robin", format=1)
    refused(event.post("/settings", ORGANISER, {"all_rounds_open": True}), 409, "old-format")
    assert "all_rounds_open" not in html(event, "/settings", ORGANISER).text


def test_an_open_round_robin_takes_a_late_player_a_drop_and_results_in_any_order(server):
    event = HostedTournament.create(server, 3, **OPEN)
    refused(event.post("/schedule", "p1"), 403)
    at_once([lambda: event.do("/schedule")] * 2)
    succeeded(event.delete("/schedule", **WHY))
    assert games(event) == []
    event.do("/schedule")
    late = event.enter("Di")
    assert f'id="late-{late}"' in html(event, by=ORGANISER).text
    event.do(f"/players/{late}/byes")
    assert len({frozenset(table["players"]) for _, table in games(event)}) == len(games(event)) == 6
    assert len(re.findall(r'id="open-\d-\d"', html(event, by="p1").text)) == 3
    assert_every_page_shows(event)

    for number, table in reversed(games(event)):
        if "p3" not in table["players"] or "p4" in table["players"]:
            event.result(number, table["table"], max(table["players"]))
    refused(event.post("/players/p3/forfeits", ORGANISER), 409, "too-early")
    event.do("/players/p3/drop", "p3")
    refused(event.post("/players/p3/forfeits", "p1"), 403)
    assert 'id="leaver-p3"' in html(event, by=ORGANISER).text
    event.do("/players/p3/forfeits")
    # p4 beat all three. p2 beat p1. p1 and p2 each have p3's forfeit.
    points = {player: row["points"] for player, row in event.standings().items()}
    assert points == {"p4": 9, "p2": 6, "p1": 3, "p3": 0}
    assert "/finish" in html(event, by=ORGANISER).text
    event.do("/finish")
    assert_every_page_shows(event)
    assert succeeded(event.get("/audit"))["faults"] == []


@pytest.mark.parametrize(("play", "tables", "win"), [("together", 6, 3), ("boards", 12, 2)])
def test_teams_play_an_open_round_robin(server, play, tables, win):
    event = HostedTournament.create(server, 8, teams={"size": 2, "play": play}, **OPEN)

    def form(n):
        event.do("/teams", name=f"Team {n}", players=[f"p{2 * n - 1}", f"p{2 * n}"])

    for n in (1, 2, 3):
        form(n)
    event.do("/schedule")
    form(4)
    event.do("/players/t4/byes")
    assert len(games(event)) == tables
    assert len({frozenset(table["teams"]) for _, table in games(event)}) == 6
    assert len(re.findall(r'id="open-\d-\d"', html(event, by="p1").text)) == 3
    assert_every_page_shows(event)
    event.do("/players/t4/drop")
    assert 'id="leaver-t4"' in html(event, by=ORGANISER).text
    event.do("/players/t4/forfeits")
    rows = succeeded(event.get("/standings", of="teams"))["standings"]
    assert {row["team"]: row["points"] for row in rows} == {
        "t1": win,
        "t2": win,
        "t3": win,
        "t4": 0,
    }
    assert succeeded(event.get("/audit"))["faults"] == []


def test_every_round_of_an_open_round_robin_is_proved_drawn(server):
    event = HostedTournament.create(server, 5, rules=["warband"], **OPEN)
    event.do("/schedule")
    assert_audited(event, ["drawn"] * 5)


def test_a_step_of_many_entries_writes_none_if_the_last_would_be_refused(server, monkeypatch):
    event = HostedTournament.create(server, 3, rules=["warband"], **OPEN)

    def needs_room_for_three(send):
        seq = event.view()["seq"]
        with monkeypatch.context() as lowered:
            lowered.setattr(log, "_SPARE_ENTRIES", seq + 3 - log.MOST_ENTRIES)
            refused(send(), 413, "log-full")
        assert event.view()["seq"] == seq
        assert succeeded(send())["seq"] == seq + 3

    needs_room_for_three(lambda: event.post("/schedule", ORGANISER))
    late = event.enter("Di")
    needs_room_for_three(lambda: event.post(f"/players/{late}/byes", ORGANISER))
    event.do("/players/p1/drop")
    needs_room_for_three(lambda: event.post("/players/p1/forfeits", ORGANISER))
    needs_room_for_three(lambda: event.delete("/schedule", **WHY))


def test_too_many_open_games_are_refused_before_any_is_opened(server):
    event = HostedTournament.create(server, **OPEN)
    event.import_players("\n".join(f"Entrant {n}" for n in range(46)))
    refused(event.post("/schedule", ORGANISER), 413, "too-many-games")
    assert games(event) == []
