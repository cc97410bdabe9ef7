import json

import pytest

from tests.support.local_tournament import LocalTournament, refused
from warband_core import Manifest, Stage, hookimpl
from warband_core.errors import Illegal, Malformed, NotYours, WrongMoment
from warband_core.game.referee.crossings import request_of
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament import actions as a
from warband_core.tournament.commands.erasure import EraseName
from warband_core.tournament.commands.lists import HandInList
from warband_core.tournament.commands.rounds import Publish
from warband_core.tournament.commands.settings import ChangeSettings
from warband_core.tournament.lists import list_face
from warband_rules import first_blood, warband
from warband_service.sheets.army_lists import read_army_list

REAVER, MENDER = {"loadout": "reaver"}, {"loadout": "mender"}


def collecting(players=2, **terms):
    return LocalTournament(players, **{"rules": ["warband"], "lists": True} | terms)


def revisions(event, player, viewer=None):
    """Each one's loadout; None where it is sealed to the viewer."""
    openings = [event.tournament.log.openings[s.sealed] for s in event.state.player(player).lists]
    return [
        json.loads(bytes(each.value))[0]["loadout"] if event.state.shows(viewer, each) else None
        for each in openings
    ]


def loadouts_in_archive(event, viewer):
    archive = read_archive(event.archive(viewer))
    files = b"".join([*archive.lines, *archive.openings]).decode()
    return {name for name in ("reaver", "mender") if f'"loadout":"{name}"' in files}


def units(game):
    return game.game.view().state(warband.State).units.keys()


def test_a_list_is_sealed_until_opened_and_earlier_revisions_stay_sealed():
    event = collecting(hosted=False)
    event.hand_in("p1", MENDER)
    event.hand_in("p1", REAVER)
    assert event.pair().table(1).game is None
    assert revisions(event, "p1", "p1") == ["mender", "reaver"]
    for viewer in (None, "p2", "organiser"):
        assert revisions(event, "p1", viewer) == [None, None]
    assert loadouts_in_archive(event, "p2") == set()

    event.do(a.OpenLists())
    assert revisions(event, "p1") == [None, "reaver"]
    assert loadouts_in_archive(event, "p2") == {"reaver"}
    with refused(Illegal, "illegal", "list-deadline"):
        event.hand_in("p1", MENDER)


def test_publishing_hosted_games_opens_the_lists_and_musters_them_every_round():
    event = collecting(3)
    event.hand_in("p1", REAVER)
    event.hand_in("p2", MENDER)
    event.pair([("p1", "p2"), ("p3", None)], draft=True)
    assert revisions(event, "p1") == [None]
    event.do(Publish(1))
    assert revisions(event, "p1") == ["reaver"]
    assert units(event.game(1, 1)) == {"a1-1", "b1-1"}
    event.result(1, 1, "p1")

    event.pair([("p3", "p1"), ("p2", None)])
    assert units(event.game(2, 1)) == {"b1-1"}
    event.game(2, 1).act("p3", {"type": "warband.muster", "loadout": "mender"})
    assert event.audit().ok


@pytest.mark.parametrize("rules", [["first-blood"], ["first-blood", "warband"]])
def test_first_blood_lists_are_mustered_too(rules):
    event = collecting(rules=rules)
    for player in ("p1", "p2"):
        event.hand_in(player, {"profiles": ["ogre", "levy", "pikes"]})
    event.pair()
    requests = map(request_of, event.game(1, 1).game.entries[1:3])
    mustered = [(request.for_seat, request.action) for request in requests]
    muster = first_blood.Muster(("ogre", "levy", "pikes"))
    assert mustered == [("a1", muster), ("b1", muster)]


@pytest.mark.parametrize(
    ("army_list", "rule"),
    [
        ({"loadout": "dragon"}, "W7"),
        ({"units": ["reaver", "reaver"]}, "W2"),
        ({"cards": [{"name": "Club", "type": "HAND", "power": 3, "armour": 0}]}, "W7"),
    ],
)
def test_the_rules_check_a_list_and_speak_of_its_player_not_of_a_seat(army_list, rule):
    with refused(Illegal, "illegal", rule) as raised:
        collecting().hand_in("p1", army_list)
    assert "{a1}" not in raised.value.detail


def test_after_the_deadline_only_staff_change_a_list_and_say_why():
    event = collecting(lists=False)
    with refused(WrongMoment, "no-lists"):
        event.hand_in("p1", REAVER)
    event.do(ChangeSettings({"list_deadline": "2999-01-01T09:00:00Z"}))
    event.hand_in("p1", REAVER)
    with refused(NotYours, "not-yours"):
        event.hand_in("p1", MENDER, by="p2")
    event.do(ChangeSettings({"list_deadline": "1999-01-01T09:00:00+01:00"}))
    with refused(Illegal, "illegal", "list-deadline"):
        event.hand_in("p1", MENDER)
    with refused(Malformed, "reason-required"):
        event.hand_in("p1", MENDER, by="organiser")
    event.hand_in("p1", MENDER, by="organiser", reason="Sent in time by post.")
    assert revisions(event, "p1", "p1") == ["reaver", "mender"]


def test_a_text_list_is_never_mustered_and_is_erased_with_its_player():
    event = collecting()
    event.hand_in("p2", REAVER)
    event.do(ChangeSettings({"text_lists": True}))
    with refused(WrongMoment, "stale"):
        event.hand_in("p1", REAVER)
    sealed = event.hand_in("p1", "Reaver\nand friends").action.list
    assert event.audit().ok
    event.pair([("p1", "p2")])
    assert units(event.game(1, 1)) == {"b1-1"}
    assert event.tournament.log.text(sealed) == "Reaver\nand friends"
    assert event.audit().ok
    event.do(EraseName("p1"))
    assert event.tournament.log.text(sealed) is None
    assert event.audit().ok


def test_a_first_format_log_takes_no_text_lists_and_no_word_of_them():
    for event in (collecting(format=1), LocalTournament(2, format=1)):
        with refused(WrongMoment, "old-format"):
            event.do(ChangeSettings({"text_lists": True}))
        event.do(ChangeSettings({"text_lists": False, "rounds": 3}))
        if event.state.settings.lists:
            event.hand_in("p1", REAVER)
        assert b"text" not in b"".join(event.tournament.log.lines[1:])


def test_where_no_plugin_shows_a_list_its_names_come_from_the_packs():
    muster = {"type": "warband.muster", "cards": ["arming-sword", {"name": "Club", "power": 3}]}
    face = list_face(collecting().tournament, None, [muster])
    assert [part.title for part in face.parts] == ["Arming Sword", "Club"]


class Heroes:
    """A plugin with the hook as it was released, which knows only its own heading."""

    @hookimpl
    def manifest(self):
        return Manifest(name="heroes")

    @hookimpl
    def read_list(self, data):
        rows = data.get("rows", [])
        return [{"type": "warband.muster", "loadout": row["hero"]} for row in rows]


class SureOfRows(Heroes):
    @hookimpl
    def read_list(self, data):
        return super().read_list({"rows": data["rows"]})


class Skirmishers:
    """A deployment stage that reads no lists."""

    @hookimpl
    def manifest(self):
        return Manifest(name="skirmishers", deployment=Stage(Unlisted()))


class Unlisted:
    @hookimpl
    def waiting_for(self):
        return ["a1"]


@pytest.mark.parametrize("reader", [Heroes, SureOfRows])
def test_a_strangers_hook_gets_rows_as_before_and_no_empty_list_is_sealed_for_it(reader):
    catalogue = Catalogue.installed().extended([], [reader()])
    event = collecting(rules=["warband", "heroes"], catalogue=catalogue)
    event.do(HandInList("p1", *read_army_list(b"Hero\nreaver")))
    assert revisions(event, "p1", "p1") == ["reaver"]
    with refused(Malformed, "malformed"):
        event.do(HandInList("p1", *read_army_list(b"mender")))


def test_lists_are_plain_text_where_no_rules_read_them():
    catalogue = Catalogue.installed().extended([], [Skirmishers()])
    assert collecting(
        rules=["skirmishers", "warband"], catalogue=catalogue
    ).state.settings.text_lists
    assert collecting(rules=None).state.settings.text_lists
    assert not collecting().state.settings.text_lists
