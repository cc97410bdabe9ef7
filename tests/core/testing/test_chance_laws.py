"""`plugin check` passes Gambit, and finds each mistake that is made in a copy of it."""

import shutil

import pytest

from tests.support.gambit import GAMBIT
from warband_core.testing import PluginFault, check_plugin


def changed(folder, old, new):
    source = GAMBIT.read_text(encoding="utf-8")
    assert old in source
    shutil.copy(GAMBIT.with_name("rules.md"), folder)
    (file := folder / "gambit.py").write_text(source.replace(old, new), encoding="utf-8")
    return file


@pytest.mark.process
def test_gambit_is_short_and_passes_with_all_of_it_in_play():
    assert len(GAMBIT.read_text(encoding="utf-8").splitlines()) <= 150
    assert check_plugin(GAMBIT, games=6).untried == ()


@pytest.mark.parametrize(
    ("old", "new", "law", "naming"),
    [
        ("DrawWanted(DECK, to=last", 'DrawWanted("dek", to=last', "chance", "dek"),
        ("to=last.seat", 'to="c1"', "crash", "`to`"),
        ("size=20)", "size=0)", "crash", "throw-wanted"),
        ("@hookimpl\n    def waiting_for", "def unused", "stuck", "`waiting_for`"),
    ],
)
def test_a_misuse_is_named(tmp_path, old, new, law, naming):
    with pytest.raises(PluginFault, match=naming) as fault:
        check_plugin(changed(tmp_path, old, new), games=1)
    assert fault.value.law == law


@pytest.mark.process
def test_games_that_the_rules_refuse_are_accounted_for(tmp_path):
    (tally,) = check_plugin(changed(tmp_path, "> 2 for", "> 1 for"), games=3).tried
    assert "gambit: 2," in tally
    assert "2 against 1" in tally


def test_a_crash_on_one_face_in_a_million_is_found(tmp_path):
    file = changed(tmp_path, "size=20", "size=1_000_000")
    file.write_text(file.read_text().replace("event.faces[0]", "range(1_000_000)[event.faces[0]]"))
    with pytest.raises(PluginFault, match="IndexError") as fault:
        check_plugin(file, games=1)
    assert (fault.value.law, len(fault.value.moves)) == ("chance", 3)


@pytest.mark.process
def test_a_throw_that_nothing_answers_is_listed(tmp_path):
    file = changed(tmp_path, "throw]", 'throw, ThrowWanted("the omen", "a")]')
    (untried,) = check_plugin(file, games=1).untried
    assert untried.endswith(": the omen.")
