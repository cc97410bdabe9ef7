import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from warband_service.sheets.export import write_csv
from warband_service.sheets.sign_ups.players import read_players
from warband_service.sheets.sign_ups.sheet import PlayerRow


def cells(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def test_numbers_stay_numbers():
    data = write_csv(["Zoë"], [[-3, -0.5, -0.25, 4, None, "a,b"]])
    assert data == '\ufeffZoë\r\n-3,-0.5,-0.25,4,,"a,b"\r\n'.encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-3", "@SUM(A1)", "\tx", "\rx", " =1", "＝1"])
def test_text_that_looks_like_a_formula_stays_text(text):
    assert cells(write_csv([text], [[text]])) == [[f"'{text}"], [f"'{text}"]]


def test_no_formula_appears_where_semicolons_separate_cells():
    assert cells(write_csv(["name"], [["a;=1+1"]]), ";")[1] == ["a", "'=1+1"]


NAMES = st.text("ab'\",;|=+-@1é #", min_size=1, max_size=8).map(lambda s: " ".join(s.split()))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(NAMES.filter(bool), min_size=1, max_size=4))
@example(["=1+1", "'=1+1", "'t Hooft", 'Lee, Ann "Axe"', '"a" , "b"', "Total", "Name", "p2"])
def test_names_survive_export_and_import(names):
    rows = [(f"p{number}", name, f"{name} FC") for number, name in enumerate(names, 1)]
    sheet = read_players(write_csv(["player", "name", "club"], rows))
    assert sheet.rows == [
        PlayerRow(row, name, club, None, player) for row, (player, name, club) in enumerate(rows, 2)
    ]
