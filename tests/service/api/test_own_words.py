"""Heroes' names and cards' texts: sealed beside the action, shown everywhere, and erasable."""

import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from tests.support import masks
from tests.support.client import HostedGame, refused, succeeded
from tests.support.forgery import Forgery, host_key
from tests.support.server import Server
from tests.support.tournament import ORGANISER, HostedTournament
from warband_core.log.archive import read_archive
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.verify import verify

NAME, TEXT = "Brunhild", "Forged at dusk.\nIt remembers."
EMBER = {"name": "Ember", "type": "hand", "power": 3, "armour": 0, "effect": "strike", "text": TEXT}
HERO = {"type": "warband.muster", "name": NAME, "cards": [EMBER, EMBER]}
REAVER = {"type": "warband.muster", "loadout": "reaver"}
PLACE = {"type": "warband.place", "unit": "a1-1", "zone": "close", "lane": "fast"}


def files(log, by=None):
    archive = zipfile.ZipFile(io.BytesIO(log.export(by)))
    return "".join(archive.read(name).decode() for name in archive.namelist())


def shown(game, by=None):
    paths = ("", "/log", "/offers", "/board.svg", "/audit", "/report.html")
    page = game.server.http.get(f"/games/{game.id}").text
    return "".join(game.get(path, by).text for path in paths) + files(game, by) + page


def unit(game, unit_id="a1-1"):
    return game.view()["state"]["warband"]["units"][unit_id]


def erase(game, seq, by):
    return game.request("DELETE", f"/texts/{seq}", by)


def verifies(log, by=None):
    report = succeeded(log.get("/audit", by))
    return report["ok"] and report["complete"]


def fork(game, by="a1"):
    return HostedGame(game.server, succeeded(game.post("/forks", by, {"at": game.view()["seq"]})))


@pytest.fixture
def game(server):
    game = HostedGame.create(server, undo="free")
    game.act("a1", HERO)
    game.act("b1", REAVER)
    return game


def test_words_are_shown_everywhere_and_stand_in_no_line(game):
    assert (unit(game)["name"], [c["text"] for c in unit(game)["cards"]]) == (NAME, [TEXT, TEXT])
    entry = game.entries()[1]
    assert entry["action"] == HERO
    assert NAME in entry["text"]
    assert NAME in game.get("/board.svg").text
    assert "Forged at dusk." in game.get("/report.html").text
    assert NAME in json.dumps(game.offers("a1"))
    game.act("a1", PLACE)
    assert NAME in refused(game.post("/actions", "a1", {"action": PLACE}), 422)["detail"]
    game.act("b1", PLACE | {"unit": "b1-1"})
    hand = succeeded(game.get("/offers", "a1"))["hand"]
    assert [held["steps"][1]["face"]["flavour"] for held in hand] == [TEXT]
    assert not any(word in line for line in game.lines() for word in (b"Brunhild", b"dusk"))
    assert verifies(game)


def test_once_erased_a_unit_reads_as_if_it_had_never_been_named(server):
    named, plain = (
        HostedGame.create(server, options={"warband": {"units_per_player": 2}}) for _ in "12"
    )
    for game, more in ((named, {"name": NAME}), (plain, {})):
        for seat, action in (("a1", REAVER | more), ("a1", REAVER), *[("b1", REAVER)] * 2):
            game.act(seat, action)
        game.act("a1", PLACE)
    refused(erase(named, 1, "b1"), 403, "not-yours")
    succeeded(erase(named, 1, "a1"))
    assert [e["text"] for e in named.entries()[:6]] == [e["text"] for e in plain.entries()]
    assert named.view()["state"] == plain.view()["state"]
    assert named.offers("a1") == plain.offers("a1")
    assert NAME not in shown(named, "a1")
    assert verifies(named)


def test_undo_and_redo_keep_each_muster_its_own_words(server):
    game = HostedGame.create(server, undo="free")
    game.act("a1", HERO)
    succeeded(game.post("/undo", "a1", {}))
    succeeded(game.post("/story", "b1", {"text": "Who comes?"}))
    succeeded(game.post("/redo", "a1", {}))
    assert unit(game)["name"] == NAME
    succeeded(game.post("/undo", "a1", {}))
    seq = game.act("a1", REAVER | {"name": "Sigrun"})["seq"]
    succeeded(erase(game, 1, "judge"))
    assert [unit(game)["name"], game.entries()[seq]["action"]["name"]] == ["Sigrun"] * 2
    assert "dusk" not in shown(game)
    assert verifies(game)


def test_a_fork_keeps_words_until_it_erases_them_and_a_later_one_has_none(server):
    game = HostedGame.create(server, undo="free")
    game.act("b1", REAVER)
    succeeded(game.post("/undo", "b1", {}))
    game.act("a1", HERO)
    early = fork(game)
    succeeded(erase(game, 3, "a1"))
    late = fork(game)
    early.act("b1", REAVER | {"name": "Ulf"})
    assert [unit(early)["name"], unit(early, "b1-1")["name"]] == [NAME, "Ulf"]
    assert unit(late)["name"] == "Unit"
    succeeded(erase(early, 1, "a1"))
    for each in (game, early, late):
        assert NAME not in shown(each)
        assert verifies(each)


@pytest.mark.parametrize(
    "words", ["{b1}", "{a} strikes", '<script>"&\\', "{w" + "0" * 24 + "|x}", "a|b}", "龍 🐉"]
)
def test_words_stay_text(server, words):
    game = HostedGame.create(server, sides=(("Ann", "Al"), ("Bo",)))
    game.act("a1", HERO | {"name": words, "cards": [EMBER | {"text": words}]})
    assert (unit(game)["name"], unit(game)["cards"][0]["text"]) == (words, words)
    assert words in game.entries()[1]["text"]
    assert words[:5] in "".join(ElementTree.fromstring(game.get("/board.svg").text).itertext())
    assert '<script>"' not in server.http.get(f"/games/{game.id}").text
    assert verifies(game)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"name": "x" * 61}, "too-long"),
        ({"name": "a\x00b"}, "malformed"),
        ({"cards": [EMBER | {"text": "x" * 501}]}, "too-long"),
    ],
)
def test_faulty_words_are_refused_by_a_check_and_by_the_action(server, change, code):
    game = HostedGame.create(server)
    for path in ("/checks", "/actions"):
        refused(game.post(path, "a1", {"action": HERO | change}), 400, code)
    assert game.view()["seq"] == 0


def test_blank_words_are_none(server):
    game = HostedGame.create(server)
    game.act("a1", REAVER | {"name": "  "})
    line = json.loads(game.lines()[1])
    assert (line["action"], "words" in line) == (REAVER, False)


def test_an_audit_finds_words_that_went_missing_without_an_erasure(game, server):
    forged = Forgery(game.export(), host_key(server))
    forged.put(1, "words", {"sealed": "0" * 64})
    report = verify(read_archive(forged.signed()), Catalogue.installed())
    assert {fault.code for fault in report.faults} == {"missing-opening", "stray-opening"}


def test_a_secret_action_keeps_its_words_until_the_rules_show_them(tmp_path):
    mask = {"type": "masks.mask", "name": NAME, "oaths": [{"text": "Until dusk"}]}
    with Server(tmp_path, "--plugin", masks.__file__) as server:
        game = HostedGame.create(server, ["warband", "masks"])
        other = {"action": mask | {"name": "{b1}"}}
        assert succeeded(game.post("/checks", "a1", other))["preview"] == "Ann as {b1}"
        game.act("a1", mask)
        detail = refused(game.post("/actions", "a1", other), 422)["detail"]
        assert detail == f"Ann is {NAME}, not {{b1}} (M1)."
        assert game.entries("a1")[1]["action"] == mask
        for viewer in (None, "b1", "judge"):
            assert not any(word in shown(game, viewer) for word in (NAME, "dusk"))
            assert succeeded(game.get("/audit", viewer))["ok"]
        assert NAME not in shown(fork(game), "b1")
        game.act("a1", {"type": "masks.unmask"})
        assert NAME in game.entries("b1")[2]["text"]
        assert "dusk" not in shown(game, "b1")
        game.act("b1", {"type": "concede"})
        assert "dusk" in files(game)
        succeeded(erase(game, 1, "a1"))
        assert game.entries()[2]["text"] == "Ann is a stranger."
        assert verifies(game)


def cup_with_lists(server, **terms):
    options = {"warband": {"own_cards": True}}
    cup = HostedTournament.create(
        server, ["Ann", "Bo"], rules=["warband"], options=options, lists=True, **terms
    )
    succeeded(cup.put_list("p1", json.dumps(HERO), "p1"))
    return cup


def test_a_list_names_its_heroes_in_each_game_and_is_erased_with_its_player(server):
    cup = cup_with_lists(server)
    (revision,) = succeeded(cup.get("/players/p1/list", "p1"))["revisions"]
    assert revision["actions"] == [HERO]
    (face,) = revision["face"]["parts"]
    assert (face["title"], face["parts"][0]["flavour"]) == (NAME, TEXT)
    assert NAME not in cup.get("/players/p1/list", "p2").text + files(cup, "p2")
    cup.pair([["p1", "p2"]])
    game = cup.game(cup.table(1, 1))
    assert unit(game)["name"] == NAME
    assert NAME not in shown(fork(game))
    succeeded(erase(game, 1, "a1"))
    assert NAME not in shown(game)
    cup.delete("/players/p1/name")
    assert NAME not in cup.get("/players/p1/list", "p1").text + files(cup, "p1")
    for viewer in ("p1", ORGANISER):
        assert succeeded(cup.get("/audit", viewer))["ok"]


def test_a_format_1_game_neither_takes_words_nor_offers_them(server):
    cup = cup_with_lists(server, format=1)
    assert NAME not in files(cup, "p1")
    cup.pair([["p1", "p2"]])
    game = cup.game(cup.table(1, 1))
    for path in ("/checks", "/actions"):
        refused(game.post(path, "b1", {"action": HERO}), 409, "old-format")
    offers = json.dumps(game.offers("b1"))
    assert ("own_words" in offers, "x-words" in offers, "own_label" in offers) == (
        False,
        False,
        True,
    )
    game.act("b1", REAVER | {"name": ""})
    assert verifies(game)


def test_the_story_preset_starts_a_game_for_any_number(server):
    presets = succeeded(server.http.get("/v1/rules"))["presets"]
    terms = next(
        {k: p[k] for k in ("rules", "options", "undo")} for p in presets if p["id"] == "story"
    )
    game = HostedGame.create(server, sides=(("Ann", "Al", "Ada"), ("Bo",)), **terms)
    game.act("a3", HERO)
    view = game.view()
    assert (view["undo"], view["options"]["warband"]["consequences"]) == ("free", True)
