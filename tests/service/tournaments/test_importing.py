"""The organiser's choices about a sheet, and what a second import does to those who are entered."""

import pytest

from tests.support.client import refused, succeeded
from tests.support.tournament import HostedTournament

ANN, BO, CY = ("Ann Aske", "North Gate"), ("Bo Birk", "Fen"), ("Cy Cole", "Fen")


def sheet(*rows):
    return "\n".join(["Name,Club", *map(",".join, rows)]).encode()


def people(event):
    return [(each["name"], each["club"]) for each in event.players().values()]


def codes(answer):
    return [(each["row"], each["code"]) for each in answer["warnings"]]


def preview(event, file, **choices):
    path = "/players/import/preview"
    return succeeded(event.request("POST", path, "organiser", content=file, params=choices))


def imported(server, *rows, **terms):
    event = HostedTournament.create(server, **terms)
    succeeded(event.import_players(sheet(*rows)))
    return event


def test_the_preview_says_who_is_new_changed_unchanged_and_left_out(server):
    event = imported(server, ANN, BO)
    file = sheet(("Ann Aske", "North Gate Gamers"), BO, CY, ("Total", "3"), ("", "Fen"))
    shown = preview(event, file)
    verdicts = [row["verdict"] for row in shown["rows"]]
    assert verdicts == ["changed", "unchanged", "new", "left-out", "left-out"]
    assert (shown["rows"][0]["was"]["club"], codes(shown)) == ("North Gate", [(5, "total")])
    assert [(each["row"], each["code"]) for each in shown["errors"]] == [(6, "no-name")]
    assert people(event) == [ANN, BO]
    answer = succeeded(event.import_players(file, leave="6"))
    assert people(event) == [("Ann Aske", "North Gate Gamers"), BO, CY]
    assert (answer["seq"], answer["already_entered"], len(answer["changed"])) == (2, 2, 1)
    assert succeeded(event.get("/audit"))["ok"]


def test_a_retry_gets_the_same_answer(server):
    event, file = imported(server, ANN, BO), sheet(("Ann Aske", "Harbour"), BO, CY)
    first, again = (succeeded(event.import_players(file, key="k" * 32)) for _ in range(2))
    assert (again, codes(first)) == (first, [(2, "other-club")])


def test_columns_headings_and_rows_can_be_chosen(server):
    event = HostedTournament.create(server)
    file = "Klub,Imię,Nazwisko\nFen,Bo,Birk\nFen,Di,Dow\n,Riserve,\nFen,Cy,Cole\n".encode()
    refused(event.import_players(file), 400, "malformed")
    choices = {"columns": "first name:2,last name:3,club:1", "take": "5", "leave": "3"}
    answer = succeeded(event.import_players(file, header="1", **choices))
    assert (people(event), codes(answer)) == ([BO, CY], [(4, "label")])


def test_a_preview_shows_the_rows_of_a_sheet_that_overflows_the_cap(server):
    event = HostedTournament.create(server, cap=2)
    shown = preview(event, sheet(ANN, BO, CY))
    assert (len(shown["rows"]), bool(shown["refusal"])) == (3, True)
    assert preview(event, sheet(ANN, BO, CY), leave="3-4")["refusal"] is None


def test_a_preview_quotes_no_address(server):
    file = b"By me@secret.org\nName,Email,Status\nAnn,ann@secret.org,cancelled\n,bo@secret.org,\n"
    assert "secret" not in str(preview(HostedTournament.create(server), file))


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"tab": "Players"}, "no-such-tab"),
        ({"header": "9"}, "no-such-row"),
        ({"take": "9"}, "no-such-row"),
        ({"columns": "name:3"}, "no-such-column"),
        ({"columns": "name:0"}, "malformed"),
        ({"columns": "club:2"}, "malformed"),
        ({"columns": "name:1,club:1"}, "malformed"),
        ({"columns": "name:1,last name:2"}, "malformed"),
        ({"columns": "nickname:1"}, "malformed"),
        ({"take": "2", "leave": "2-3"}, "malformed"),
        ({"leave": "3-2"}, "malformed"),
        ({"leave": "1-9999999"}, "malformed"),
        ({"same": "2:p9"}, "malformed"),
    ],
    ids=str,
)
def test_a_choice_that_cannot_be_is_refused(server, choices, code):
    event = HostedTournament.create(server)
    refused(event.import_players(sheet(ANN, BO), **choices), 400, code)
    assert people(event) == []


def test_a_correction_at_the_desk_outlives_the_sheet_and_not_a_newer_answer(server):
    event = imported(server, ("Anne Ask", "Nort"), BO)
    body = {"name": "Ann Aske", "club": "North Gate"}
    succeeded(event.request("PUT", "/players/p1", "organiser", json=body))
    answer = succeeded(event.import_players(sheet(("Anne Ask", "Nort"), BO)))
    assert (people(event), codes(answer)) == ([ANN, BO], [(2, "corrected")] * 2)
    succeeded(event.import_players(sheet(("Anne Ask", "Harbour"), BO)))
    assert people(event) == [("Ann Aske", "Harbour"), BO]


def test_who_was_removed_or_dropped_does_not_come_back_by_itself(server):
    event = imported(server, ANN, BO, CY)
    succeeded(event.request("DELETE", "/players/p1", "organiser"))
    event.do("/players/p2/drop")
    answer = succeeded(event.import_players(sheet(ANN, BO, CY)))
    assert (people(event), codes(answer)) == ([BO, CY], [(2, "removed"), (3, "not-active")])
    assert event.players()["p2"]["status"] == "dropped"
    for _ in range(2):
        succeeded(event.import_players(sheet(ANN, BO, CY), take="2"))
    assert people(event) == [BO, CY, ANN]


def test_an_import_that_was_undone_can_be_done_again(server):
    event = imported(server, ANN, BO)
    event.do("/undo", seq=1)
    assert codes(succeeded(event.import_players(sheet(ANN, BO, CY)))) == []
    assert people(event) == [ANN, BO, CY]


def test_a_player_who_has_since_cancelled_is_pointed_out(server):
    event = imported(server, ANN, BO)
    answer = succeeded(event.import_players(b"Name,Status\nAnn Aske,Paid\nBo Birk,Refunded"))
    assert (people(event), codes(answer)) == ([ANN, BO], [(3, "not-playing"), (3, "still-entered")])


def test_the_organiser_settles_who_a_row_is(server):
    event, file = imported(server, ANN, BO), sheet(("Ann Aske", "Harbour"), ("Robert Birk", "Fen"))
    assert preview(event, file)["rows"][0]["perhaps"]["player"] == "p1"
    assert codes(succeeded(event.import_players(file, same="2:new,3:p2"))) == []
    assert people(event) == [ANN, ("Robert Birk", "Fen"), ("Ann Aske", "Harbour")]
    assert succeeded(event.import_players(file))["players"] == []


def test_a_tournament_of_the_first_format_takes_the_new_and_tells_of_the_changed(server):
    event = imported(server, ANN, BO, format=1)
    answer = succeeded(event.import_players(sheet(("Ann Aske", "North Gate Gamers"), BO, CY)))
    assert (people(event), codes(answer)) == ([ANN, BO, CY], [(2, "old-format")])
