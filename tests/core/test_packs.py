"""Reading, merging and checking packs."""

import re
import tomllib
from typing import get_args

import pytest
from msgspec.structs import fields

from tests.support.messages import mentions
from tests.support.packs import BRIDGED, CAUSEWAY, MARSH, PAGE, edited, line_with
from warband_core import LocalGame, Malformed
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.check import check_packs
from warband_core.rules.packs.lines import key_lines
from warband_core.rules.packs.pack import BadContent, NotToml, read_pack
from warband_rules import first_blood, warband

CONTENTS = {"warband": warband.Content, "first-blood": first_blood.Content}
CONTENTS["bridge"] = Catalogue.installed().get("bridge").manifest.content


def content(*packs):
    view = LocalGame(BRIDGED, options=CAUSEWAY, packs=packs).view()
    return [view.content(kind) for kind in CONTENTS.values()]


def mistakes_in(*texts):
    with pytest.raises((BadContent, NotToml)) as bad:
        check_packs([read_pack(t, f"{n}.toml") for n, t in enumerate(texts)], Catalogue.installed())
    return bad.value.mistakes


def shouted(text):
    """Everything in capitals but the names and texts that people read, and TOML's own `true`."""
    kept = r'(?m)((?:(?<=^name )|(?<=^text ))= ".*"$|true)'
    return "".join(part if n % 2 else part.upper() for n, part in enumerate(re.split(kept, text)))


SAVED = {
    "bom": b"\xef\xbb\xbf" + MARSH.encode(),
    "bom in text": "\ufeff" + MARSH,
    "crlf": MARSH.replace("\n", "\r\n").encode(),
    "utf-16": MARSH.replace("\n", "\r\n").encode("utf-16"),
    "cp1252": ("# Café\n" + MARSH).encode("cp1252"),
    "spaces in ids": MARSH.replace(".eel-spear]", '."Eel Spear"]'),
    "hyphens in keys": MARSH.replace("base_mm", "Base-MM").replace("zone_a", '"Zone A"'),
    "fixed words": MARSH.replace('"circle"', '"Circle"').replace('"far"', '"FAR"'),
    "keys and tables": re.sub(r"(?m)\w+ = |^\[.*", lambda key: key[0].upper(), MARSH),
    "json": tomllib.loads(MARSH),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_pack_means_the_same_however_it_is_saved_or_typed(how):
    assert content(SAVED[how]) == content(MARSH)


def test_a_pack_whose_references_are_in_capitals_plays_the_same():
    stories = []
    for pack in (MARSH, shouted(MARSH)):
        game = LocalGame(BRIDGED, options=CAUSEWAY, packs=[pack])
        for seat in ("a1", "b1"):
            game.act(seat, {"type": "first-blood.muster", "list": "Marsh Folk"})
        while not game.result:
            seat = game.waiting_for[0]
            game.act(seat, next(o.action for o in game.offers(seat) if not o.needs_narration))
        stories.append(game.story())
    assert stories[0] == stories[1]
    assert "Punts" in " ".join(stories[0])


def test_a_later_pack_replaces_a_thing_whole():
    later = '[first-blood.tactics.PUNTS]\nname = "Rafts"'
    punts = content(MARSH, later)[1].tactics["punts"]
    assert (punts.name, punts.reveal_range) == ("Rafts", None)


def test_a_pack_is_left_out_of_a_game_that_lacks_what_it_requires():
    pack = 'requires = ["Bridge"]\n' + MARSH
    assert "eel-spear" in content(pack)[0].cards
    assert (
        "eel-spear"
        not in LocalGame(["warband"], packs=[pack]).view().content(warband.Content).cards
    )
    check_packs([read_pack(pack, "marsh.toml")], Catalogue.installed())


@pytest.mark.parametrize(
    ("old", "new", "place", "values"),
    [
        ("points = 75", "pionts = 75", "profiles.eelers.pionts", ["'points'"]),
        ("power = 5", 'power = "5"', "eel-spear.power", ["'5'", "number"]),
        ("warriors = 5", "warriors = 0", "eelers.warriors", [0, 1]),
        ("base_mm = 27", "base_mm = 270", "eelers.base_mm", [270, 150.0]),
        ("reveal_range = 4", "reveal_range = nan", "punts.reveal_range", ["nan"]),
        ("reveal_range = 4", "reveal_range = inf", "punts.reveal_range", ["inf"]),
        ('"High Tide"', '"{a1}"', "high-tide.name", ["'{a1}'", "{", "}"]),
        ('"rectangle"', '"rectangel"', "pieces.2.shape", ["rectangel", "rectangle"]),
        ('shape = "rectangle", x', "x", "pieces.2", ["rectangle, circle, polygon"]),
        ("depth = 2", "dept = 2", "pieces.2.dept", ["'depth'"]),
        (", depth = 2,", ", zonal = false,", "pieces.2", ["'depth'"]),
        ("zonal = true", 'zonal = "yes"', "pieces.1.zonal", ["yes", "true", "false"]),
        ("angle = 30", "angle = 30, ANGLE = 40", "pieces.2.angle", ["twice"]),
        ('zone = "far"', 'zone = "away"', "high-tide.zone", ["close, near, far"]),
        ('"blood-oath"]', '"blood-oth"]', "the-causeway.tactics", ["blood-oth", "blood-oath"]),
        (
            '["punts", "blood-oath"]',
            '["punts", "Punts"]',
            "the-causeway.tactics",
            ["Tactics", "two"],
        ),
        ('[[0, "2T/3"]', '[[0, "T/4"]', "the-causeway.zone_b", ["overlap"]),
        ('[["T/2", "T/2"]]', '[["2T", 1]]', "the-causeway.markers", [0, "T"]),
        ('loadout = "eeler"', 'loadout = "eler"', "bridge.profiles.eelers.loadout", ["'eeler'"]),
        ('"padded-jack", "salve"', '"mail", "plate"', "loadouts.eeler.cards", ["BODY"]),
        ("first-blood.lists", "first-blood.lits", "first-blood.lits", ["'lists'"]),
        ("bridge.tactics", "brige.tactics", "brige", ["'bridge'"]),
        ("lists.marsh-folk", 'lists."{b}"', "lists.{b}", [64, "{", "}"]),
        ('name = "The Marsh"', 'requires = ["chess"]', "requires", ["chess"]),
        ('"Eel Spear"', "“Eel Spear”", "", ["straight quotes"]),
        ("power = 5", "power =\N{NO-BREAK SPACE}5", "", ["no-break spaces"]),
        ('name = "The Marsh"', "```toml", "", ["backticks"]),
        ("power = 5", "power 5", "", ["key = value"]),
        ("armour = 0", "power = 0", "", ["each table and key once"]),
    ],
)
def test_one_mistake_is_told_once_with_its_line_place_and_fix(old, new, place, values):
    [mistake] = mistakes_in(edited((old, new)))
    assert str(mistake).startswith(f"0.toml, line {line_with(MARSH, old)}: ")
    assert ".".join(mistake.mistake.place).endswith(place)
    assert mentions(mistake, *values)


def test_every_mistake_is_told_at_once_in_order():
    changes = [
        ("power = 5", "power = -5"),
        ("reach = 1", "reach = 9"),
        ('"ranger"', '"rangr"'),
        ('radius = "T/8"', "radius = true"),
        ("zone_erosion", "zone_erosoin"),
    ]
    lines = [mistake.line for mistake in mistakes_in(edited(*changes))]
    assert lines == [line_with(MARSH, old) for old, _ in changes]


def test_a_pack_that_breaks_starter_content_is_named_as_the_cause():
    [mistake] = mistakes_in('[warband.cards.pike]\nname="Pike"\ntype="BODY"\npower=1\narmour=1')
    assert mentions(mistake, "0.toml", "pike")
    assert "replace [bridge.profiles.pikes] too" in str(mistake)


def test_an_id_given_twice_in_different_case_is_a_mistake():
    [mistake] = mistakes_in(MARSH + "[bridge.twists.High-Tide]\n")
    assert "given twice" in str(mistake)


def test_lines_are_found_past_comments_long_strings_and_repeated_tables():
    text = (
        "# [a.b]\n[a]\ntext = '''\n[a.c]\nx = 1'''\n'b c'.d = 1.5 # ]\n"
        '[[a.e]]\nx = """say "hi\\""""\n[[a.e]]\nx = [\n  [],\n  { y = 1979-05-27 07:32:00 },\n]'
    )
    assert tomllib.loads(text)
    lines = key_lines(text)
    assert ("a", "c") not in lines
    assert (lines["a", "b-c", "d"], lines["a", "e", "1", "x"]) == (6, 8)
    assert lines["a", "e", "2", "x", "2", "y"] == 12


def test_endless_brackets_are_refused_plainly():
    with pytest.raises(NotToml) as bad:
        read_pack("a = " + "[" * 100_000, "deep.toml")
    assert bad.value.code == "bad-pack"


def test_options_for_one_plugin_in_two_spellings_are_refused():
    with pytest.raises(Malformed, match="twice"):
        LocalGame(["warband"], options={"warband": {"units_per_player": 2}, "Warband": {}})


def test_the_manual_lists_and_shows_every_table_and_field():
    shown = read_pack(MARSH, "marsh.toml").counts()
    for plugin, kind in CONTENTS.items():
        for section in fields(kind):
            table = f"{plugin}.{section.encode_name}"
            row = re.search(rf"(?m)^\| `{table}` \|(.*)", PAGE)[1]
            wanted = {
                (f.encode_name, "?" * (not f.required)) for f in fields(get_args(section.type)[1])
            }
            assert set(re.findall(r"`(\w+)`(\??)", row)) == wanted
            assert shown[table]
