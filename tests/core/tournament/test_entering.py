import pytest

from tests.support.local_tournament import LocalTournament, pairs, refused
from tests.support.messages import mentions
from warband_core.errors import Illegal, Malformed, NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.importing import ImportPlayers
from warband_core.tournament.commands.players import (
    AppointJudge,
    CorrectPlayer,
    Details,
    EnterPlayer,
)
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.commands.sheet_rows import SignUp


def sheet(*people, preview=False):
    return ImportPlayers([SignUp(Details(*person.split(","))) for person in people], preview)


def people(event):
    text, persons = event.tournament.log.text, [p.person for p in event.state.players.values()]
    return [(text(each.name), text(each.club), text(each.faction)) for each in persons]


def test_guests_sign_up_only_once_registration_is_opened():
    event = LocalTournament()
    with refused(NotYours, "registration-closed"):
        event.enter("Ann", by="guest")
    event.do(ChangeSettings({"registration": True}))
    event.enter("Ann", by="guest", club="North", faction="Ravens")
    assert people(event) == [("Ann", "North", "Ravens")]


def test_sign_ups_stop_at_the_cap_and_a_drop_frees_a_place():
    event = LocalTournament(3, registration=True, cap=3)
    with refused(WrongMoment, "full"):
        event.enter("Bo", by="guest")
    event.do(a.SetStatus("p1", "dropped"))
    assert event.enter("Bo", by="guest") == "p4"
    with refused(WrongMoment, "full") as raised:
        event.do(a.SetStatus("p1", "active"))
    assert mentions(raised.value, 3)


def test_an_id_outlives_a_change_of_name():
    event = LocalTournament(["Anne", "Bo"])
    event.play_round([("p1", "p2")])
    event.do(CorrectPlayer("p1", Details("Ann")))
    assert [*map(event.tournament.name_of, event.table(1, 1).players)] == ["Ann", "Bo"]
    assert event.do(sheet("Anne", "Bo")) is None


@pytest.mark.parametrize(
    "command",
    [
        lambda address: EnterPlayer(Details(address)),
        lambda address: EnterPlayer(Details("Ann", f"North <{address}>")),
        lambda address: AppointJudge(f"Jo ({address})"),
    ],
    ids=["name", "club", "judge"],
)
def test_an_e_mail_address_is_not_taken_as_a_name(command):
    event = LocalTournament()
    with refused(Malformed, "malformed"):
        event.do(command("ann@example.org"))
    assert event.do(command("ann of example.org")).seq == 1


@pytest.mark.parametrize("preview", [True, False])
def test_a_sheet_that_overflows_the_cap_is_refused_whole(preview):
    event = LocalTournament(cap=2)
    with refused(WrongMoment, "full"):
        event.do(sheet("Ann", "Bo", "Cy", preview=preview))
    event.do(sheet("Ann", "Bo", preview=preview))
    assert len(event.state.players) == (0 if preview else 2)


def test_importing_twice_adds_nobody_twice_and_keeps_namesakes_apart():
    event = LocalTournament()
    event.do(sheet("Sam Lee,North", "Sam Lee,South"))
    assert event.do(sheet("Sam Lee,North", "Sam Lee,South")) is None
    event.do(sheet("SAM LEE,NORTH", "SAM LEE,SOUTH", "Sam Lee,East"))
    assert people(event) == [("Sam Lee", club, None) for club in ("North", "South", "East")]


def test_with_check_in_only_those_present_are_paired():
    event = LocalTournament(3, check_in=True)
    event.do(a.CheckIn("p1", True), "p1")
    with refused(WrongMoment, "too-few-players"):
        event.pair()
    event.do(a.CheckIn("p2", True))
    event.do(a.CheckIn("p3", True), "p3")
    event.do(a.CheckIn("p2", False))
    assert [*map(set, pairs(event.pair()))] == [{"p1", "p3"}]


MALFORMED = (Malformed, "malformed")


@pytest.mark.parametrize(
    ("terms", "error", "named"),
    [
        ({"tiebreaks": ["luck"]}, (Illegal, "cannot-compose", "tiebreaks"), "sos"),
        ({"system": "single-elimination"}, (Illegal, "cannot-compose", "system"), "swiss"),
        ({"rules": ["warband"], "list_deadline": "2027-03-06 09:00"}, MALFORMED, "+01:00"),
        ({"rules": ["warband"], "undo": "free"}, MALFORMED, "`consent`"),
        ({"name": " "}, MALFORMED, "name"),
    ],
)
def test_a_tournament_that_could_not_run_is_refused_with_the_fix(terms, error, named):
    with refused(*error) as raised:
        LocalTournament(**terms)
    assert named in raised.value.detail
