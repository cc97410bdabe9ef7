"""`warband plugin`, and the manual's examples, installed as their readers would."""

import json
import shutil
import tomllib

import pytest

from tests.service.test_install import environment_without_warband, run
from tests.support.outside import ROOT
from tests.support.server import warband

EXAMPLES = ("last-stand", "leech", "clash", "riposte")
MAIN = ("-c", "from warband_service.cli import main; main()")


@pytest.fixture(scope="module")
def home(tmp_path_factory, child_processes):
    """An environment with this checkout, the examples and a new package."""
    home = tmp_path_factory.mktemp("author")
    python = environment_without_warband(home / "venv")
    [borrowed] = home.glob("venv/lib/*/site-packages/dependencies.pth")
    ours = "".join(f"\n{ROOT / folder}" for folder in ("core", "plugins", "service"))
    borrowed.write_text(borrowed.read_text() + ours)
    shutil.copytree(ROOT / "docs/authors/examples", home, dirs_exist_ok=True)
    assert warband("plugin", "new", "First Strike", cwd=home).returncode == 0
    offline = ("--no-index", "--no-build-isolation", "--no-cache-dir")
    packages = [f"./{name}" for name in (*EXAMPLES, "first-strike")]
    run(python, "-m", "pip", "--isolated", "install", *offline, *packages, cwd=home)
    return home


def test_no_package_asks_pip_for_warband_by_name(home):
    """The fixture has installed them with their dependencies, and with no index."""
    for file in home.glob("*/pyproject.toml"):
        project = tomllib.loads(file.read_text())["project"]
        extras = project.get("optional-dependencies", {}).values()
        assert set(project["dependencies"]).union(*extras) <= {"pytest"}, file


def in_venv(home, *arguments):
    return run(home / "venv/bin/python", *arguments, cwd=home)


@pytest.mark.parametrize(
    ("name", "games", "rules"),
    [
        ("last-stand", 20, "warband"),
        ("leech", 6, "warband"),
        ("clash", 1, "first-blood"),
        ("riposte", 20, "warband"),
    ],
)
def test_an_example_installs_and_passes_with_all_of_it_in_play(home, name, games, rules):
    said = in_venv(home, *MAIN, "plugin", "check", name, "--games", str(games), "--json")
    verdict = json.loads(said)
    assert f"{rules}, {name}: {games}," in verdict["tried"][0]
    assert (verdict["ok"], verdict["untried"]) == (True, [])


def test_the_leech_drains_through_armour(home):
    script = """
from warband_core import LocalGame
from warband_core.testing import given
from warband_rules.warband import Muster, Place, Play, PowerLost
musters = [(seat, Muster("bloodletter")) for seat in ("a1", "b1")]
places = [(seat, Place(f"{seat}-1", "close", "slow")) for seat in ("a1", "b1")]
play = given(LocalGame(["warband", "leech"]), *musters, *places).when
print(play("a1", Play("a1-1", "leech-jar", "b1-1")).events[1])
"""
    assert "PowerLost(unit='b1-1', amount=2, cause='Leech Jar'" in in_venv(home, "-c", script)


def test_a_new_packages_tests_pass(home):
    assert "2 passed" in in_venv(home, "-m", "pytest", "first-strike")
    assert "warband-first-strike 0.1.0" in in_venv(home, *MAIN, "plugin", "list")


def test_a_new_package_brings_its_rulebook_and_preset(home):
    script = """
from warband_core.presets import installed_presets
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.web.citations import rule_links
catalogue = Catalogue.installed()
print(*rule_links(catalogue)["/rules/first-strike"])
print(*installed_presets(catalogue, ()).usable["first-strike"].rules)
"""
    assert in_venv(home, "-c", script).split() == ["H1", "warband", "first-strike"]


@pytest.mark.parametrize("name", ["../up", "9lives", "", "warband", "core", "here"])
def test_new_refuses_a_bad_or_taken_name_and_writes_nothing(name, tmp_path):
    (tmp_path / "here").mkdir()
    done = warband("plugin", "new", name, cwd=tmp_path)
    assert (done.returncode, [file.name for file in tmp_path.rglob("*")]) == (2, ["here"])


def test_list_says_why_and_check_exits_with_1(tmp_path):
    (tmp_path / "crash.py").write_text("print('hello')\nimport nothing_here")
    (tmp_path / "typo.py").write_text("from warband_core import *\n@hookimpl\ndef ofers(): pass")
    files = ("--plugin", "crash.py", "--plugin", "typo.py")
    listed = json.loads(warband("plugin", "list", *files, "--json", cwd=tmp_path).stdout)
    faults = {each["name"]: each["faults"] for each in listed["plugins"] if each["faults"]}
    [typo], [crash] = faults.pop("typo"), faults.pop("crash")
    assert faults == {}
    assert all(name in typo for name in ("`ofers`", "`offers`"))
    assert all(name in crash for name in ("ModuleNotFoundError", "crash.py, line 2"))
    done = warband("plugin", "check", *files, cwd=tmp_path)
    assert done.returncode == 1
    assert all(name in done.stdout for name in ("'typo'", "`ofers`"))
    assert warband("plugin", "check", "nothing").returncode == 2
