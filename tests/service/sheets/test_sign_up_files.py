"""The files in `players/`, which have the shapes of real exports, through the import's route."""

import csv
import io
from pathlib import Path

import pytest

from tests.support.client import refused, succeeded
from tests.support.tournament import HostedTournament
from warband_core.errors import Malformed
from warband_service.sheets.sign_ups.players import read_players

FOLDER = Path(__file__).parent / "players"
ANN, BO, CY = "Ann Aske", "Bo Birk", "Cy Cole"
THREE = [(ANN, "North Gate", None), (BO, "Fen", None), (CY, None, None)]
READINGS = {
    "buyer-and-attendee.csv": ([(ANN, None, None), (BO, None, None)], [(1, "two-columns")] * 2),
    "empty-slots.csv": (
        [(ANN, None, "Nords"), (BO, None, "Spires")],
        [(4, "empty-slot"), (5, "empty-slot")],
    ),
    "faction-after.csv": ([(ANN, None, "Spires")], []),
    "faction-before.csv": ([(ANN, None, "Nords")], []),
    "friday.csv": ([(ANN, "North Gate Gamers", None), (BO, "Fen", None)], [(4, "merged")]),
    "german.csv": ([(ANN, "Nordtor", "Nords")], []),
    "monday.csv": (THREE[:2], []),
    "ms-forms.csv": ([(ANN, "North Gate", "Nords"), (BO, None, "Spires")], []),
    "nom-de-famille.csv": ([("Anne Aske", "Porte Nord", "Nords"), (BO, None, "Spires")], []),
    "numbered.txt": (
        [(ANN, None, None), (BO, None, None), (CY, None, None)],
        [(5, "empty-slot"), (6, "empty-slot")],
    ),
    "players.ods": (THREE, []),
    "players.xls": (THREE, []),
    "refunded.csv": ([(ANN, None, None)], [(3, "not-playing"), (4, "not-playing")]),
    "startgg.csv": ([("NG | annA", None, None), ("boB", None, None)], []),
    "total-eur.csv": ([THREE[0], (BO, None, None)], [(4, "total")]),
    "two-tabs.xlsx": (THREE, [(1, "other-tabs")]),
    "waiting-list.csv": (THREE[:2], [(5, "label"), (6, "not-playing")]),
}


def file(name):
    return (FOLDER / name).read_bytes()


def people(event):
    return [(each["name"], each["club"], each["faction"]) for each in event.players().values()]


def saved_otherwise(name):
    text = file(name).decode()
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))
    for separator in ",;\t|":
        for ending in ("\n", "\r\n", "\r"):
            saved = io.StringIO()
            csv.writer(saved, delimiter=separator, lineterminator=ending).writerows(rows)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
                yield saved.getvalue().encode(encoding)


def test_every_file_has_its_reading():
    assert {path.name for path in FOLDER.iterdir()} == {*READINGS, "chess.trf"}


@pytest.mark.parametrize("name", READINGS)
def test_a_file_enters_its_players_once(server, name):
    event, (players, warnings) = HostedTournament.create(server), READINGS[name]
    answer = succeeded(event.import_players(file(name)))
    assert people(event) == players
    assert [(each["row"], each["code"]) for each in answer["warnings"]] == warnings
    assert succeeded(event.import_players(file(name)))["seq"] == answer["seq"]


@pytest.mark.parametrize("name", [name for name in READINGS if name.endswith((".csv", ".txt"))])
def test_separators_encodings_and_line_ends_change_nothing(name):
    for data in saved_otherwise(name):
        sheet = read_players(data)
        players = [(row.name, row.club, row.faction) for row in sheet.rows]
        warnings = [(each.row, each.code) for each in sheet.warnings if each.code != "not-utf-8"]
        assert (players, warnings, sheet.errors) == (*READINGS[name], []), data


@pytest.mark.parametrize(
    ("first", "then"), [("monday.csv", "friday.csv"), ("faction-before.csv", "faction-after.csv")]
)
def test_a_newer_sheet_updates_a_player(server, first, then):
    event = HostedTournament.create(server)
    succeeded(event.import_players(file(first)))
    answer = succeeded(event.import_players(file(then)))
    assert people(event) == READINGS[then][0]
    assert (answer["players"], [each["player"] for each in answer["changed"]]) == ([], ["p1"])


def test_the_other_tab_can_be_chosen(server):
    event = HostedTournament.create(server)
    answer = succeeded(event.import_players(file("two-tabs.xlsx"), tab="Waiting list"))
    assert (people(event), answer["warnings"]) == ([("Late Lu", "Fen", None)], [])


def test_a_chess_report_is_no_sign_up_sheet(server):
    refused(HostedTournament.create(server).import_players(file("chess.trf")), 400, "malformed")
    for data in saved_otherwise("chess.trf"):
        with pytest.raises(Malformed):
            read_players(data)
