import csv
import io

import pytest

from tests.service.sheets.workbooks import xlsx
from tests.support.client import refused, succeeded
from tests.support.duel import at_once
from tests.support.messages import mentions
from tests.support.tournament import HostedTournament

SHEET = 'Name,Club,E-mail\nZoë Ash,North,zoe@example.org\n"Lee, Sam",,sam@example.org\n'


def people(event):
    return [(each["name"], each["club"]) for each in event.players().values()]


def cells(response):
    assert response.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_registration_by_link_is_off_until_it_is_opened(server):
    event = HostedTournament.create(server)
    refused(event.post("/players", None, {"name": "Ann"}), 403, "registration-closed")
    event.do("/settings", registration=True)
    player = event.enter("Ann", by=None, club="North", faction="Ravens")
    assert event.view(player)["you"] == player
    assert event.players()[player].items() >= {"club": "North", "faction": "Ravens"}.items()


def test_a_rush_of_sign_ups_stops_at_the_cap(server):
    event = HostedTournament.create(server, registration=True, cap=3)
    answers = at_once([lambda: event.post("/players", None, {"name": "Sam"})] * 6)
    assert sorted(answer.status_code for answer in answers) == [201] * 3 + [409] * 3
    assert list(event.players()) == ["p1", "p2", "p3"]


@pytest.mark.parametrize(
    "file",
    [
        SHEET.encode(),
        SHEET.encode("utf-16"),
        "Sign-ups\r\n\r\nNAME;club\r\nZoë Ash;North\r\n;\r\nLee, Sam;\r\n".encode("cp1252"),
        'First name\tLast name\tClub\nZoë\tAsh\tNorth\n"Lee,"\tSam\t\n'.encode("utf-8-sig"),
        xlsx(list(csv.reader(io.StringIO(SHEET)))),
    ],
    ids=["plain", "utf-16", "cp1252", "tabs", "xlsx"],
)
def test_a_sheet_gives_its_players_and_their_links_however_it_was_saved(server, file):
    event = HostedTournament.create(server)
    rows = succeeded(event.import_players(file))["players"]
    assert people(event) == [("Zoë Ash", "North"), ("Lee, Sam", None)]
    for row in rows:
        assert row["link"] == f"{server.origin}/tournaments/{event.id}/join#{row['token']}"
        assert event.view(row["player"])["you"] == row["player"]
    assert not server.sql("select 1 from openings where instr(line, 'zoe@example')")


@pytest.mark.parametrize("check", ["true", "TRUE", "1", ""])
def test_a_preview_changes_nothing(server, check):
    event = HostedTournament.create(server, ["Zoë Ash"])
    preview = succeeded(event.import_players(SHEET.encode(), check=check))
    assert [row["name"] for row in preview["players"]] == ["Lee, Sam"]
    assert (preview["already_entered"], preview["seq"], event.view()["seq"]) == (1, 1, 1)


@pytest.mark.parametrize("check", ["true", "false"])
@pytest.mark.parametrize("bad", [",South", "x" * 300 + ",South", "bo@example.org,South"])
def test_a_bad_row_is_named_and_nobody_is_entered(server, bad, check):
    event = HostedTournament.create(server)
    file = f"Name,Club\nAnn,North\n{bad}\nCy,East\n".encode()
    assert mentions(refused(event.import_players(file, check=check), 422, "bad-rows")["detail"], 3)
    assert event.view()["seq"] == 0


@pytest.mark.parametrize("check", ["true", "false"])
def test_a_sheet_that_overflows_the_cap_enters_nobody(server, check):
    event = HostedTournament.create(server, cap=2)
    refused(event.import_players(b"Ann\nBo\nCy\n", check=check), 409, "full")
    assert event.players() == {}


def test_importing_twice_at_once_adds_nobody_twice(server):
    event = HostedTournament.create(server)
    file = b"Name,Club\nSam Lee,North\nSam Lee,South\n"
    at_once([lambda: succeeded(event.import_players(file))] * 2)
    assert people(event) == [("Sam Lee", "North"), ("Sam Lee", "South")]
    longer = succeeded(event.import_players(file.upper() + b"Sam Lee,East\n"))
    assert [row["club"] for row in longer["players"]] == ["East"]


def test_names_with_commas_quotes_and_formulas_survive_export_and_import(server):
    names = ["Lee, Sam", 'Jo "Ace" Ng', "=1+1", "-Dash", "Zoë; 李", "{p1}", "007"]
    event = HostedTournament.create(server, names)
    for sheet in ("/players.csv", "/standings.csv"):
        file, other = event.get(sheet).content, HostedTournament.create(server)
        assert succeeded(event.import_players(file))["players"] == []
        succeeded(other.import_players(file))
        assert sorted(name for name, _ in people(other)) == sorted(names)


def test_the_sheets_hold_the_results_and_no_formula(server):
    event = HostedTournament.create(server, ["=1+1", "Bo", "Cy"])
    event.pair([["p1", "p2"], ["p3", None]])
    event.result(1, 1, "p1", vp={"p1": 7, "p2": 2})
    event.pair(draft=True)
    first, _, last = cells(event.get("/standings.csv"))
    assert (first["rank"], first["name"], first["points"]) == ("1", "'=1+1", "3")
    assert (last["name"], last["vp-difference"], last["losses"]) == ("Bo", "-5", "1")
    played, bye = cells(event.get("/results.csv"))
    assert [played[column] for column in ("name a", "vp a", "winner")] == ["'=1+1", "7", "p1"]
    assert (bye["name a"], bye["status"]) == ("Cy", "bye")


def test_a_number_out_of_range_is_refused_by_its_field(server):
    answer = server.http.post("/v1/tournaments", json={"name": "Open", "rounds": 0})
    assert "rounds" in refused(answer, 400, "malformed")["detail"]
