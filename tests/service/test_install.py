"""Installed outside the checkout, the service hosts a whole game and survives `kill -9`."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.client import HostedGame
from tests.support.outside import ROOT, missing
from tests.support.process import WARBAND, WINDOWS, ServerProcess

SOURCES = ("core", "plugins", "service", "pyproject.toml", "README.md", "LICENSE", ".gitignore")
WHERE_IS_THE_CODE = """
import importlib.metadata, warband_core, warband_rules, warband_service
for package in (warband_core, warband_rules, warband_service):
    print(package.__file__)
print(importlib.metadata.distribution("warband").locate_file(""))
"""

pytestmark = pytest.mark.process


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(source):
    """By way of the sdist, as a release is built."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "../dist", cwd=source)
    [built] = source.parent.glob("dist/*.whl")
    return str(built)


def git_url(source):
    if not shutil.which("git"):
        missing("needs git")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *author, "commit", "--quiet", "--message", "Everything", cwd=source)
    return f"git+{source.as_uri()}"


def environment_without_warband(folder):
    """It borrows our dependencies. Python reads no .pth file in a folder that one adds, so an
    editable install of the checkout stays out of its reach."""
    venv.create(folder, symlinks=not WINDOWS)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return folder / ("Scripts/python.exe" if WINDOWS else "bin/python")


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A copy of the files as they are now, committed or not."""
    for variable in [name for name in os.environ if name.startswith(("GIT_", "PYTHONPATH"))]:
        monkeypatch.delenv(variable)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, copy)
    return copy


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_service_hosts_three_against_two_and_survives_a_kill(package, source):
    home = source.parent
    python = environment_without_warband(home / "venv")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")
    install = ("-m", "pip", "--isolated", "install", "--ignore-installed", "--no-compile")
    run(python, *install, *offline, package(source), cwd=home)
    shutil.rmtree(source)

    places = run(python, "-c", WHERE_IS_THE_CODE, cwd=home).splitlines()
    assert [Path(place).is_relative_to(home / "venv") for place in places] == [True] * 4, places
    program = python.with_name(WARBAND.name)
    assert bytes(python) in program.read_bytes()

    with ServerProcess(home, program=program) as server:
        game = HostedGame.create(server, sides=[["Ann", "Bo", "Cy"], ["Di", "Ed"]])
        assert 'id="W20"' in server.http.get("/rules/warband").text
        assert server.http.get("/rules/warband/board.svg").status_code == 200
        midway = game.play(seed=1, until=lambda view: view["seq"] == 20)
        server.kill_and_restart()
        assert game.view() == midway
        assert midway["result"] is None

        ended, entries = game.play(seed=2), game.entries()
        server.kill_and_restart()
        assert (game.view(), game.entries()) == (ended, entries)
        (home / "game.warband").write_bytes(game.export())

    assert ended["result"]
    assert {entry["by"] for entry in entries} == {"host", "a1", "a2", "a3", "b1", "b2"}
    assert json.loads(run(program, "verify", "game.warband", "--json", cwd=home))["complete"]
