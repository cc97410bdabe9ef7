"""Presets: the bundled ones, a pack's, and faulty ones."""

from types import SimpleNamespace

import pytest

from warband_core import Illegal, LocalGame, Manifest, hookimpl
from warband_core.presets import installed_presets
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.check import check_packs
from warband_core.rules.packs.pack import read_pack
from warband_core.testing import PluginFault, check_plugin
from warband_rules.warband import Muster, PrintedCard, State

CATALOGUE = Catalogue.installed()
BUNDLED = installed_presets(CATALOGUE, ())
SOUND = '[presets.sound]\nname = "Sound"\nrules = ["warband"]\n'


def with_pack(text):
    return installed_presets(CATALOGUE, (read_pack(text, "club.toml"),))


def game_of(name):
    preset = BUNDLED.usable[name]
    return LocalGame(preset.rules, options=preset.options)


def test_the_bundled_presets_are_sound_and_the_duel_leads():
    assert BUNDLED.mistakes == []
    assert [*BUNDLED.usable] == [
        "duel",
        "skirmish",
        "story",
        "first-blood-warband",
        "first-blood-table",
    ]


@pytest.mark.parametrize(("name", "units"), [("duel", 1), ("skirmish", 3)])
def test_a_competitive_preset_has_its_units_and_no_invented_card(name, units):
    game = game_of(name)
    with pytest.raises(Illegal) as refused:
        game.act("a1", Muster(cards=(PrintedCard("Doom", "HAND", 9999, 0),)))
    assert refused.value.rule == "W7"
    while "a1" in game.waiting_for:
        game.act("a1", Muster("reaver"))
    assert len(game.view().state(State).units) == units


def test_a_preset_is_read_as_people_type_it():
    text = '[Presets."Big Fight"]\nName = "Big"\nRULES = ["Warband"]\nbot = "Look Ahead"\n'
    preset = with_pack(text + 'options.Warband = { "Units per player" = 5 }').usable["big-fight"]
    assert (preset.rules, preset.bot) == (("warband",), "look-ahead")
    assert preset.options == {"warband": {"units_per_player": 5}}


def test_a_later_preset_replaces_one_unless_it_is_faulty():
    text = '[presets.duel]\nname = "Ours"\nrules = ["%s"]'
    assert with_pack(text % "warband").usable["duel"].name == "Ours"
    assert with_pack(text % "chess").usable["duel"] == BUNDLED.usable["duel"]


@pytest.mark.parametrize(
    ("lines", "place", "line"),
    [
        ("", "", 4),
        ('rules = "warband"', ".rules", 6),
        ("rules = []", ".rules", 6),
        ('rules = ["chess"]', "", 4),
        ('rules = ["reported"]', "", 4),
        ('rules = ["warband"]\nsumary = "x"', ".sumary", 7),
        ('rules = ["warband"]\nbot = "nobody"', ".bot", 7),
        ('rules = ["warband"]\npicture = "none.svg"', ".picture", 7),
        ('rules = ["warband"]\noptions = { own_cards = false }', ".options.own_cards", 7),
        ('rules = ["warband"]\noptions.bridge = {}', ".options.bridge", 7),
        ('rules = ["warband"]\noptions.warband.max_rounds = 0', ".options.warband.max_rounds", 7),
        ('rules = ["warband"]\noptions.warband = { unit_points = 1, own_cards = false }', "", 4),
        ('rules = ["first-blood"]\noptions.first-blood.scenario = "nowhere"', "", 4),
    ],
)
def test_a_faulty_preset_is_named_and_spoils_nothing_else(lines, place, line):
    text = f'{SOUND}[presets.bad]\nname = "Bad"\n{lines}'
    presets = with_pack(text)
    [found] = presets.mistakes
    assert (".".join(found.mistake.place), found.line) == (f"presets.bad{place}", line)
    assert [*presets.usable] == [*BUNDLED.usable, "sound"]
    check_packs([found.pack], CATALOGUE)
    assert LocalGame(["warband"], packs=[text]).waiting_for


@pytest.mark.parametrize("text", ["presets = 3", "[[presets]]\nname = 'x'", "presets.odd = 3"])
def test_presets_of_another_shape_are_a_mistake(text):
    presets = with_pack(text)
    assert (len(presets.mistakes), presets.usable) == (1, BUNDLED.usable)


def test_a_plugin_whose_pack_cannot_be_read_hides_no_preset():
    manifest = hookimpl(lambda: Manifest(name="torn", packs=[b"[presets"]))
    catalogue = CATALOGUE.extended(objects=[SimpleNamespace(manifest=manifest)])
    assert "torn" in catalogue.plugins
    assert installed_presets(catalogue, ()).usable == BUNDLED.usable


def test_a_plugins_check_finds_its_faulty_preset(tmp_path):
    pack = SOUND.replace("warband", "chess").encode()
    (tmp_path / "club.py").write_text(
        "from warband_core import Manifest, hookimpl\n"
        f"manifest = hookimpl(lambda: Manifest(name='club', packs=[{pack!r}]))\n"
    )
    with pytest.raises(PluginFault) as fault:
        check_plugin(tmp_path / "club.py", games=1)
    assert fault.value.law == "presets"
    assert "presets.sound" in fault.value.cause
