"""Who a sheet's rows are taken for. People are written `name,club,faction`."""

import pytest

from tests.support.local_tournament import LocalTournament
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.importing import ImportPlayers, plan_import
from warband_core.tournament.commands.players import Details
from warband_core.tournament.commands.sheet_rows import SignUp


def rows(people):
    return [SignUp(Details(*(part or None for part in p.split(",")))) for p in people.split("; ")]


def imported(*sheets):
    event = LocalTournament()
    for sheet in sheets:
        event.do(ImportPlayers(rows(sheet)))
    return event


def people(event):
    text, persons = event.tournament.log.text, [p.person for p in event.state.players.values()]
    parts = ([text(seal) or "" for seal in (p.name, p.club, p.faction)] for p in persons)
    return "; ".join(",".join(each).rstrip(",") for each in parts)


@pytest.mark.parametrize(
    ("first", "then", "after", "doubts"),
    [
        ("Zoe Muller", "Zoë Müller", "Zoë Müller", []),
        ("Jörg Müller,Fen", "Joerg Mueller", "Jörg Müller,Fen", []),
        ("Søren O'Neil-Ash", "SOREN ONEIL ASH", "Søren O'Neil-Ash", []),
        ("ann aske,Nort Gate", "Ann Aske,North Gate", "Ann Aske,North Gate", []),
        ("Ann,Fen; Bo,Fen", "Ann,Mill; Bo,Mill", "Ann,Mill; Bo,Mill", ["other-club"] * 2),
        ("Ann Askee,Fen; Bo", "Ann Aske,Fen; Bo", "Ann Aske,Fen; Bo", ["respelt"]),
        ("Aske Ann; Bo", "Ann Aske; Bo", "Ann Aske; Bo", ["respelt"]),
        # Namesakes stay two, in whatever order they come.
        ("Sam,Fen; Sam,Mill", "Sam,Old Mill; Sam,The Fen", "Sam,The Fen; Sam,Old Mill", []),
        ("Sam,Fen", "Sam,Mill; Sam,Fen Gamers", "Sam,Fen Gamers; Sam,Mill", []),
        ("Sam,,Nords; Sam,,Spires", "Sam,Fen,Spires; Sam,,Nords", "Sam,,Nords; Sam,Fen,Spires", []),
        ("Sam; Sam", "Sam; Sam; Sam", "Sam; Sam; Sam", []),
        # A sheet of latecomers is no newer version of the first.
        ("Sam,Fen; Bo", "Sam,Mill", "Sam,Fen; Bo; Sam,Mill", ["namesake"]),
        ("Jan Meier; Bo", "Jana Meier", "Jan Meier; Bo; Jana Meier", ["similar-name"]),
        ("Jan Meier; Bo", "Jana Meier; Jan Meier", "Jan Meier; Bo; Jana Meier", []),
        ("Guest 1; Bo", "Guest 2; Bo", "Guest 1; Bo; Guest 2", []),
    ],
)
def test_a_second_sheet_updates_and_a_third_like_it_changes_nothing(first, then, after, doubts):
    event = imported(first)
    steps = plan_import(event.tournament, rows(then), event.tournament.seq)
    assert [step.match.doubt for step in steps if step.match.doubt] == doubts
    event.do(ImportPlayers(rows(then)))
    assert people(event) == after
    assert event.do(ImportPlayers(rows(then))) is None


def test_a_player_may_change_their_mind_back():
    assert people(imported("Ann,,Nords", "Ann,,Spires", "Ann,,Nords")) == "Ann,,Nords"


def test_a_row_that_is_left_out_keeps_its_player_from_a_namesake():
    event, (entered, other) = imported("Sam,Fen"), rows("Sam,Fen; Sam,Mill")
    event.do(ImportPlayers([other, entered._replace(taken=False)]))
    assert people(event) == "Sam,Fen; Sam,Mill"


def test_erasing_a_name_erases_what_a_sheet_changed_it_to():
    event = imported("Zoe Ash", "Zoë Ash")
    event.do(EraseName("p1"))
    assert "Ash" not in repr(event.tournament.log.openings)
    assert event.do(ImportPlayers(rows("Player p1,Fen"))) is None
