"""`warband pack check`"""

import json

import pytest

from tests.support.packs import MARSH, PAGE, PRESET, edited, line_with
from tests.support.process import warband_process
from tests.support.server import warband


def check(folder, *flags, **texts):
    for name, text in texts.items():
        (folder / f"{name}.toml").write_bytes(text.encode())
    return warband("pack", "check", *flags, *(f"{name}.toml" for name in texts), cwd=folder)


def test_a_sound_pack_passes_as_windows_saves_it(tmp_path):
    done = check(tmp_path, marsh="\ufeff" + MARSH.replace("\n", "\r\n"))
    assert (done.returncode, done.stderr) == (0, "")
    assert "marsh.toml" in done.stdout
    assert "warband.cards" in done.stdout


def test_presets_are_checked_with_the_content_of_all_the_files(tmp_path):
    together = json.loads(check(tmp_path, "--json", marsh=MARSH, club=PRESET).stdout)
    assert (together["ok"], together["holds"]["club.toml"]) == (True, {"presets": 1})
    alone = check(tmp_path, "--json", club=PRESET)
    [mistake] = json.loads(alone.stdout)["mistakes"]
    assert (alone.returncode, mistake["place"], mistake["line"]) == (1, "presets.causeway", 1)


def test_a_mistake_reads_as_the_manual_shows(tmp_path):
    done = check(tmp_path, marsh=edited(("points = 75", "pionts = 75")).replace("\n", "\r\n"))
    assert done.returncode == 1
    assert f"```\n{done.stdout}```" in PAGE


def test_packs_are_checked_together_and_each_mistake_names_its_own_file(tmp_path):
    more = '[first-blood.lists.eels]\nname = "Eels"\nprofiles = ["eelers", "ogr"]\n'
    done = check(tmp_path, "--json", marsh=edited(("reach = 1", "reach = 3")), more=more)
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["ok"]) == (1, False)
    number, name = answer["mistakes"]
    assert [(m["file"], m["line"], m["place"]) for m in (number, name)] == [
        ("marsh.toml", line_with(MARSH, "reach = 1"), "warband.cards.eel-spear.reach"),
        ("more.toml", 3, "first-blood.lists.eels.profiles"),
    ]
    assert ("2" in number["fix"], "'ogre'" in name["fix"]) == (True, True)


def test_a_file_that_is_not_toml_does_not_hide_anothers_mistakes(tmp_path):
    done = check(tmp_path, broken="\n[warband\n", marsh=edited(("reach = 1", "reach = 3")))
    first, second = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (2, "")
    assert first.startswith("broken.toml, line 2: ")
    assert second.startswith("marsh.toml, line 10: ")


@pytest.mark.process
def test_a_faulty_pack_stops_the_service_before_it_stores_anything(tmp_path):
    (tmp_path / "marsh.toml").write_text(edited(("reach = 1", "reach = 3")))
    done = warband_process("serve", "--port", 0, "--pack", "marsh.toml", cwd=tmp_path)
    assert done.returncode == 2
    assert "marsh.toml, line 10: warband.cards.eel-spear.reach" in done.stderr
    assert not (tmp_path / "data").exists()
