"""Teams in sheets, at sign-up, in spreadsheets, and on every page."""

import csv
import html
import re

import pytest

from tests.support.client import refused, succeeded
from tests.support.tournament import HostedTournament

DOUBLES, BOARDS = {"size": 2, "play": "together"}, {"size": 2, "play": "boards"}
SHEET = "Name,Team\nAnn,Reds\nCy,Blues\nBo,reds\nDi,Blues\n"


def imported(server, sheet=SHEET, teams=DOUBLES, **terms):
    event = HostedTournament.create(server, teams=teams, **terms)
    succeeded(event.import_players(sheet.encode()))
    return event


def rosters(event):
    return {team["name"]: team["names"] for team in succeeded(event.get("/teams"))["teams"]}


def warnings(event, sheet):
    return [each["code"] for each in succeeded(event.import_players(sheet.encode()))["warnings"]]


def sheet_at(event, path, **query):
    return [*csv.DictReader(event.get(path, **query).content.decode("utf-8-sig").splitlines())]


@pytest.mark.parametrize("teams", [DOUBLES, BOARDS])
@pytest.mark.parametrize("sheet", [SHEET, "Ann Aske & Bo Lind\nCy Dunn & Di Orr"])
def test_a_sheet_again_or_our_own_export_changes_nothing(server, sheet, teams):
    event = imported(server, sheet, teams)
    assert [len(players) for players in rosters(event).values()] == [2, 2]
    seq = event.view()["seq"]
    for again in (sheet.encode(), event.get("/players.csv").content):
        answer = succeeded(event.import_players(again))
        assert (answer["seq"], answer["changed"]) == (seq, [])


def test_a_newer_sheet_exchanges_players_and_renames_a_team(server):
    event = imported(server)
    assert warnings(event, "Name,Team\nAnn,Reds\nCy,Reds\nBo,Blues\nDi,Blues\n") == []
    assert warnings(event, "Name,Team\nAnn,Rubies\nCy,Rubies\nBo,Blues\nDi,Blues\n") == []
    assert rosters(event) == {"Rubies": ["Ann", "Cy"], "Blues": ["Di", "Bo"]}


def test_a_sheet_undoes_no_correction_and_overfills_no_team(server):
    event = imported(server)
    succeeded(event.request("PUT", "/teams/t1", "organiser", json={"name": "R", "players": ["p1"]}))
    assert warnings(event, SHEET + "Ed,Blues\n") == ["moved-by-hand", "team-full"]
    assert rosters(event) == {"R": ["Ann"], "Blues": ["Cy", "Di"]}


def test_the_board_column_orders_a_team(server):
    sheet = "Name,Team,Board\nAnn,Reds,3\nBo,Reds,\nCy,Reds,1\n"
    assert rosters(imported(server, sheet, BOARDS)) == {"Reds": ["Cy", "Bo", "Ann"]}


def test_undoing_an_import_takes_its_teams_too(server):
    event = imported(server)
    event.do("/undo", seq=event.view()["seq"])
    assert (rosters(event), event.players()) == ({}, {})


def test_whoever_signs_up_joins_only_a_team_that_has_room_and_has_not_played(server):
    event = imported(server, SHEET + "Ed,Greens\nFay,Greys\n", registration=True)

    def sign_up(team):
        answer = event.post("/players", None, {"name": "New", "team": team})
        return answer.json().get("code")

    assert [sign_up(team) for team in ("Reds", " GREENS", "Golds")] == ["team-full", None, None]
    event.pair()
    assert sign_up("Greys") == "not-yours"
    assert [*rosters(event).values()][2:] == [["Ed", "New"], ["Fay"], ["New"]]
    assert succeeded(event.get("/audit"))["complete"]


@pytest.mark.parametrize(
    ("method", "path", "body", "after"),
    [
        ("POST", "/players/p1/move", {"to": "p4"}, ["Di Bo", "Cy Ann", "Ed"]),
        ("POST", "/players/p6/move", {"to": "p1"}, ["Fay Bo", "Cy Di", "Ed"]),
        ("POST", "/players/p1/move", {"to": "t3"}, ["Bo", "Cy Di", "Ed Ann"]),
        ("POST", "/players/p1/move", {"to": None}, ["Bo", "Cy Di", "Ed"]),
        (
            "PUT",
            "/teams/t1",
            {"players": ["p2", "p5"], "exchange": True},
            ["Cy Ed", "Ann Di", "Bo"],
        ),
        (
            "PUT",
            "/teams/t3",
            {"players": ["p1", "p3"], "exchange": True},
            ["Ed", "Cy Di", "Ann Bo"],
        ),
    ],
)
def test_players_change_teams_in_one_step_that_can_be_undone(server, method, path, body, after):
    event = imported(server, SHEET + "Ed,Greens\nFay,\n")
    before = rosters(event)
    moved = succeeded(event.request(method, path, "organiser", json=body))
    assert [" ".join(names) for names in rosters(event).values()] == after
    event.do("/undo", seq=moved["seq"])
    assert rosters(event) == before
    assert succeeded(event.get("/audit"))["complete"]


def test_a_move_overfills_no_team_and_leaves_no_empty_one(server):
    event = imported(server, "Name,Team\nAnn,Reds\nBo,Reds\nCy,Blues\nDi,Greens\n")
    assert event.post("/players/p3/move", "organiser", {"to": "t1"}).json()["rule"] == "team-size"
    event.do("/players/p4/move", to="t2")
    assert rosters(event) == {"Reds": ["Ann", "Bo"], "Blues": ["Cy", "Di"]}
    event.do("/undo", seq=event.view()["seq"])
    assert rosters(event)["Greens"] == ["Di"]


def test_a_pair_is_entered_whole_or_not_at_all(server):
    event = imported(server, SHEET + "Ed,Greens\n", registration=True)
    pair = {"name": "Jo", "partner": "Kim"}
    assert event.post("/players", None, pair).status_code == 403
    full = event.post("/players", "organiser", pair | {"team": "greens"}).json()
    assert (full["code"], "Greens" in full["detail"], "Ed" in full["detail"]) == ("team-full", 1, 1)
    assert event.do("/players", **pair)["player"] == "p6"
    assert rosters(event)["Jo & Kim"] == ["Jo", "Kim"]


def test_a_match_says_how_far_it_is_and_a_bye_takes_one_row(server):
    event = imported(server, SHEET + "Ed,Greens\nFay,Greens\n", BOARDS)
    event.do("/players/p4/drop")

    def found(pattern, path="", by=None):
        headers = {"authorization": f"Bearer {event.tokens[by]}"} if by else {}
        page = server.http.get(f"/tournaments/{event.id}{path}", headers=headers)
        return re.findall(pattern, page.text)

    ranks = r'id="rank-t\d"[^>]*>\s*<td class="num">(.)'
    event.pair([("t1", "t2"), ("t3", None)], draft=True)
    assert found('class="score"', by="organiser") == []
    event.do("/rounds/1/publish")
    assert found(r'data-boards-in="(\d)', "/pairings") == ["1"]
    assert found(r'id="pairing-1-(\d)', "/pairings") == ["1", "2"]
    assert found(r'id="table-1-(\d)', by="organiser") == ["1", "2", "3"]
    assert sorted(found(r'data-uncounted="(\d)', "/standings")) == ["0", "3"]
    assert found(r'(\w+) <span class="tag ?">dropped', "/standings") == ["Di"]
    assert (found(ranks, "/projector"), found("show=bracket", "/projector")) == (["–"] * 3, [])
    assert found("/print/slips", by="organiser")
    assert found("how-to-report", "/rounds/1/tables/1")
    told = [found("who-reports", "/rounds/1/tables/1", by) for by in ("p1", "p3", "organiser")]
    assert list(map(len, told)) == [0, 1, 0]
    event.result(1, 1, "p1")
    assert found(ranks, "/projector") == ["1", "2", "3"]
    assert found("data-uncounted", "/standings") == []
    assert found('value="&#34;p4&#34;"|value="&quot;p4&quot;"', "/players/p1", "organiser")


def test_the_size_of_teams_is_put_right_while_no_round_stands(server):
    event = imported(server, SHEET + "Ed,Reds\nFay,Reds\nGus,Reds\n", BOARDS | {"size": 4})

    def resize(size):
        return event.post("/settings", "organiser", {"teams": BOARDS | {"size": size}})

    refused(resize(2), 422)  # The Reds are five.
    event.pair(draft=True)
    succeeded(resize(3))
    refused(event.post("/rounds/1/publish", "organiser"), 409, "no-draft")
    assert len(event.pair()["tables"]) == 3
    refused(resize(4), 409, "too-late")
    succeeded(event.delete("/rounds/1", reason="Four a side"))
    succeeded(resize(4))
    assert len(event.pair()["tables"]) == 4
    assert succeeded(event.get("/audit"))["faults"] == []
    for path in ("", "/log", "/audit", "/settings", "/pairings"):
        headers = {"authorization": f"Bearer {event.tokens['organiser']}"}
        assert server.http.get(f"/tournaments/{event.id}{path}", headers=headers).is_success
    refused(imported(server).post("/settings", "organiser", {"teams": DOUBLES | {"size": 3}}), 400)


def test_the_spreadsheets_of_doubles(server):
    event = imported(server)
    event.pair([("t1", "t2")])
    event.result(1, 1, "t2", vp={"t1": 3, "t2": 7})
    [game] = sheet_at(event, "/results.csv")
    sides = [[game[f"{part} {side}"] for part in ("name", "players", "vp")] for side in "ab"]
    assert (sides, game["winner"]) == ([["Reds", "Ann, Bo", "3"], ["Blues", "Cy, Di", "7"]], "t2")


def test_the_spreadsheets_of_teams(server):
    event = imported(server, SHEET.replace("Di,Blues\n", ""), BOARDS)
    event.pair([("t1", "t2")])
    event.result(1, 1, None)
    # A draw is 1 each, and the empty board gives Reds 3: 4 to 1, and so 2 match points to 0.
    games = sheet_at(event, "/results.csv")
    assert [(g["board"], g["team b"], g["name b"], g["status"]) for g in games] == [
        ("1", "Blues", "Cy", "final"),
        ("2", "Blues", "", "forfeit"),
    ]
    [match] = sheet_at(event, "/matches.csv")
    earned = [float(match[f"{kind} {side}"]) for side in "ab" for kind in ("game points", "points")]
    assert earned == [4, 2, 1, 0]
    teams = sheet_at(event, "/standings.csv", of="teams")
    assert [(t["team"], t["points"], t["game points"]) for t in teams] == [
        ("t1", "2", "4"),
        ("t2", "0", "1"),
    ]
    assert sheet_at(event, "/standings.csv")[0]["team"] == "Reds"


@pytest.mark.parametrize(
    "terms",
    [
        {"teams": DOUBLES},
        {"teams": BOARDS},
        {"teams": BOARDS, "system": "round-robin", "all_rounds_open": True},
    ],
    ids=["doubles", "boards", "open"],
)
def test_every_page_draws_with_short_teams_reserves_byes_and_a_cut(server, terms):
    more = "Ed,<i>Greens\nFay,\nGil,Reds\n"
    painting = {"id": "paint", "name": "Painting", "weight": 1}
    event = imported(server, SHEET + more, registration=True, categories=[painting], **terms)
    succeeded(event.request("PUT", "/players/p1/scores/paint", "organiser", json={"points": 4}))
    base = f"/tournaments/{event.id}"

    def visit_all(*holders):
        for holder in holders:
            headers = {"authorization": f"Bearer {event.tokens[holder]}"} if holder else {}
            seen, paths = set(), [base]
            while paths:
                page = server.http.get(path := paths.pop(), headers=headers)
                assert page.status_code == 200, (holder, path)
                assert f'data-role="{holder or "spectator"}"' in page.text or "audit" in path
                assert "<i>Greens" not in page.text
                found = re.findall(f'href="({base}/(?!api)[^"#]*)', page.text)
                new = {html.unescape(each) for each in found if "round=" not in each} - seen
                seen |= new
                # Others see much of what the organiser does.
                paths += new if holder == "organiser" or path == base else ()

    def play(number):
        for table in event.round(number)["tables"]:
            if table["status"] == "playing":
                event.result(number, table["table"], table["players"][0])

    event.pair(draft=True)
    visit_all("organiser", "p6")
    event.do("/rounds/1/publish")
    visit_all("organiser", None, *event.players())
    play(1)
    for number in (2, 3):
        event.pair()
        play(number)
    event.do("/cut", size=2)
    event.pair()
    visit_all(*event.players())
    play(4)
    event.do("/finish")
    visit_all("organiser", "p1", "p6")
