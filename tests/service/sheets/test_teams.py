"""Teams, as sheets and typed lists give them."""

import pytest

from tests.service.sheets.workbooks import xlsx
from warband_service.sheets.sign_ups.players import read_players
from warband_service.sheets.sign_ups.sheet import Choices

TEAMS = {"Reds": ["Ann Aske", "Bo Lind"], "Blues": ["Cy Dunn", "Di Orr"]}
ROWS = "Ann Aske,Reds\nCy Dunn,Blues\nBo Lind,Reds\nDi Orr,Blues\n"
WIDE = "Reds,Ann Aske,Bo Lind\nBlues,Cy Dunn,Di Orr\n"
HEADINGS = [
    "Team", "TEAM NAME *", "Teamname", "What is your team's name?", "Squad", "Pair", "Mannschaft",
    "Équipe", "Nombre del equipo", "Club / Team", "Doubles team (optional)",
]  # fmt: skip
SHEETS = {
    **{heading: f"Name,{heading}\n{ROWS}" for heading in HEADINGS},
    "merged cells": xlsx(
        [["Team", "Player"], ["Reds", "Ann Aske"], [None, "Bo Lind"], ["Blues", "Cy Dunn"],
         [None, "Di Orr"]]
    ),
    "a row for the name": "Team,Player\nReds,\n,Ann Aske\n,Bo Lind\nBlues,\n,Cy Dunn\n,Di Orr",
    "numbered players": f"Cup\n\nTeam name,Player 1,Player 2\n{WIDE}",
    "boards": f"Team,Board 1,Board 2\n{WIDE}",
    "captain": f"Team,Team captain,Team member 2\n{WIDE}",
    "partner": f"Team,Your name,Partner's name\n{WIDE}",
    "typed": "1. Reds: Ann Aske, Bo Lind\n2. Blues - Cy Dunn & Di Orr",
    "with a title": "Our teams\nStarts: 10.30\nReds: Ann Aske, Bo Lind\nBlues: Cy Dunn, Di Orr",
    "copied from a sheet": WIDE.replace(",", "\t"),
    "under their names": "Reds:\n- Ann Aske\n- Bo Lind\n\nBlues:\n- Cy Dunn\n- Di Orr",
}  # fmt: skip


def read(file, size=2):
    data = file.encode() if isinstance(file, str) else file
    return read_players(data, Choices(team_size=size))


def teams(sheet):
    found = {}
    for row in sheet.rows:
        found.setdefault(row.team, []).append(row.name)
    return found


def codes(sheet):
    return [warning.code for warning in sheet.warnings]


@pytest.mark.parametrize("shape", SHEETS)
def test_the_teams_are_found(shape):
    sheet = read(SHEETS[shape])
    assert (teams(sheet), sheet.errors) == (TEAMS, [])
    assert {row.club for row in sheet.rows} == {None}


def test_in_singles_a_team_is_a_club():
    sheet = read(f"Name,Team\n{ROWS}", size=0)
    assert [(row.club, row.team) for row in sheet.rows[:2]] == [("Reds", None), ("Blues", None)]


def test_a_club_is_read_beside_the_team_and_never_for_it():
    assert read("Name,Club,Team\nAnn,North,Reds").columns == {
        "name": "Name", "club": "Club", "team": "Team"
    }  # fmt: skip
    sheet = read(f"Name,Club\n{ROWS}")
    assert (list(teams(sheet)), codes(sheet)) == ([None], ["no-teams"])


def test_a_table_with_no_headings_is_not_taken_for_pairs():
    sheet = read(ROWS)
    assert (len(sheet.rows), "no-teams" in codes(sheet)) == (4, True)


@pytest.mark.parametrize("text", ["Ann & Bo\nCy and Di\nEd", "Name,Partner\nAnn,Bo\nCy,Di\nEd,"])
def test_pairs_need_no_name(text):
    found = teams(read(text))
    assert list(found.values()) == [["Ann", "Bo"], ["Cy", "Di"], ["Ed"]]
    assert not any(isinstance(team, str) for team in found)


def test_each_player_of_a_row_keeps_their_own_army_and_the_status_of_all():
    sheet = read(
        "Email,Team,Player 1,Army 1,Player 2,Player 2 army,Status\n"
        "a@example.org,Reds,Ann,Nords,Bo,Spires,Paid\nc@example.org,Blues,Cy,,Di,,Cancelled"
    )
    assert [(row.name, row.faction) for row in sheet.rows] == [("Ann", "Nords"), ("Bo", "Spires")]
    assert [row.name for row in sheet.left_out] == ["Cy", "Di"]


def test_boards_are_read_as_people_write_them():
    cells = ["2", "Board 1", "3.0", "4th", "e", "2", "any", "Reserve"]
    rows = [f"Player {chr(65 + n)}a,7,{cell}" for n, cell in enumerate(cells)]
    sheet = read("\n".join(["Name,Team #,Board no.", *rows]), size=8)
    assert [row.board for row in sheet.rows] == [2, 1, 3, 4, 5, 2, None]
    assert (list(teams(sheet)), codes(sheet)) == (
        ["Team 7"], ["same-board", "bad-board", "not-playing"]
    )  # fmt: skip


def test_an_empty_cell_is_no_team_where_others_repeat_theirs():
    sheet = read(f"Name,Team\n{ROWS}Ed,\nFay,Free agent\nGus,TBD\n,Greens")
    assert (teams(sheet), sheet.errors) == (TEAMS | {None: ["Ed", "Fay", "Gus"]}, [])
