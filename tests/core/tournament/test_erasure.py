import pytest

from tests.support.local_tournament import LocalTournament, refused
from warband_core.errors import Malformed, NotFound, NotYours, WrongMoment
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName, mentions


@pytest.mark.parametrize(
    ("name", "found", "unrelated"),
    [
        ("Zoë Müller", "Warned ZOE twice", "Zoetrope"),
        ("Zoe", "Zoë's dice", "Nothing"),
        ("王小明", "王小明迟到了", "李华迟到了"),
        ("Ann", "警告Ann迟到", "Announced the round"),
        ("דוד", "דָּוִד איחר", "משה איחר"),
        ("Иван", "Предупреждение Ивану", "Опоздание"),
    ],
)
def test_mentions_are_found_however_the_name_was_typed(name, found, unrelated):
    event = LocalTournament([name])
    for reason in (found, unrelated):
        event.do(a.Penalise("p1"), reason=reason)
    assert [mention.text for mention in mentions(event.tournament, [], "p1")] == [found]


def test_only_the_organiser_erases_only_names_and_texts_and_only_once():
    event = LocalTournament(["Ann", "Bo"], rules=["warband"], lists=True)
    judge = event.appoint("Jo")
    army = event.hand_in("p1", {"loadout": "reaver"}).action.list.sealed
    for by in ("p1", judge, "guest"):
        with refused(NotYours, "not-yours"):
            event.do(EraseName("p1"), by)
    for digest in (army, "0" * 64):
        with refused(Malformed, "not-erasable"):
            event.do(EraseName("p1", [digest]))
    with refused(NotFound, "no-such-player"):
        event.do(EraseName("p9"))
    assert event.tournament.name_of("p1") == "Ann"
    event.do(EraseName("p1"))
    assert event.tournament.log.text(event.state.player("p1").person.name) is None
    with refused(WrongMoment, "no-change"):
        event.do(EraseName("p1"))
