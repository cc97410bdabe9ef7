"""`warband simulate`, in runs too small to say anything about balance."""

import csv
import io
import itertools
import json
import re
import sys

import pytest
from click.testing import CliRunner

from tests.support.process import needs_signals, warband_process
from tests.support.server import warband
from warband_core.presets import installed_presets
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.cli import main
from warband_service.simulation.figures import Totals, wilson
from warband_service.simulation.playout import GameSummary

RANDOM = ("--bot-a", "random", "--bot-b", "random")
SIDE_A_IS_MIGHTY = """
from warband_core import hookimpl
from warband_rules.warband import Bonus

@hookimpl
def warband_starting_bonus(unit):
    return Bonus(power=50, armour=500) if unit.side == "a" else None
"""
SPY = """
from warband_core import Bot, hookimpl
from warband_rules.first_blood import State

def choose(turn):
    state = turn.outlook.view.state(State)
    assert len(state.mustered) == 2 or set(state.lists) <= {turn.seat[0]}
    for card in state.cards.values():
        assert not card.face_down or (card.profile is not None) == (card.side == turn.seat[0])
    return turn.offers[0].action

@hookimpl
def bots():
    return [Bot(id="spy", name="Spy", choose=choose), Bot(id="dud", name="Dud", choose=len)]
"""
STOPPER = """
import contextlib, os, signal
from warband_core import Bot, hookimpl

def choose(turn):
    with contextlib.suppress(FileExistsError):
        os.mkdir(f"{__file__}.once")
        os.kill(os.getppid(), signal.SIGTERM)
    return turn.random.choice(turn.offers).action

@hookimpl
def bots():
    return [Bot(id="stopper", name="Stopper", choose=choose)]
"""


def simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", "--jobs", "1", *map(str, arguments)])


def figures(*arguments):
    done = simulate("--json", *arguments)
    assert (done.exit_code, done.stderr) == (0, "")
    trials = json.loads(done.stdout)["trials"]
    return [{(f["kind"], f["name"]): f for f in trial["figures"]} for trial in trials]


def written(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.process
def test_a_seed_gives_the_same_figures_on_any_number_of_cores():
    asked = ("--games", 8, "--json")
    alone = simulate(*asked).stdout
    assert warband("simulate", "--jobs", 2, *asked).stdout == alone
    assert figures(*asked, "--seed", 1) != figures(*asked)


def test_bridged_games_are_counted_by_every_trait_in_each_scenario():
    scenarios = "first-blood.scenario=the-ford,blood-feud"
    ford, feud = figures("--rules=first-blood,warband", "--vary", scenarios, "--games=4", *RANDOM)
    kinds = {"side", "list", "loadout", "roll-off", "scenario", "tactic", "ending", "length"}
    assert {kind for kind, _ in ford} == kinds
    assert ford["scenario", "The Ford, zone A"]["games"] == 4
    assert feud["scenario", "Blood Feud, zone A"]["games"] == 4
    first, second = ford["roll-off", "First Player"], ford["roll-off", "Second player"]
    assert first["count"] + second["count"] + first["draws"] == 4


@pytest.mark.parametrize("name", ["duel", "skirmish", "first-blood-warband"])
def test_a_preset_is_played_as_the_pages_offer_it(name):
    preset = installed_presets(Catalogue.installed(), ()).usable[name]
    done = simulate("--json", "--games=1", "--preset", name.upper())
    [trial] = json.loads(done.stdout)["trials"]
    assert (tuple(trial["rules"]), trial["options"]) == (preset.rules, preset.options)


def test_flags_change_a_packs_preset_and_a_faulty_one_is_refused(tmp_path):
    text = '[presets.duel]\nname = "Ours"\nrules = ["warband"]\noptions.warband.max_rounds = %d'
    asked = ("--json", "--games=1", "--preset=duel", "--option=warband.quiet_rounds=1", *RANDOM)
    rules = ("--rules=warband,mighty", "--plugin", written(tmp_path, "mighty.py", SIDE_A_IS_MIGHTY))
    done = simulate(*asked, *rules, "--pack", written(tmp_path, "ours.toml", text % 2))
    [trial] = json.loads(done.stdout)["trials"]
    assert trial["rules"] == ["warband", "mighty"]
    assert trial["options"] == {"warband": {"max_rounds": 2, "quiet_rounds": 1}}
    done = simulate(*asked, "--pack", written(tmp_path, "ours.toml", text % 0))
    assert (done.exit_code, "max_rounds" in done.stderr) == (2, True)


def test_a_house_rule_is_compared_with_the_game_without_it(tmp_path):
    asked = ("--plugin", written(tmp_path, "mighty.py", SIDE_A_IS_MIGHTY), "--games", 6)
    without, with_it = figures(*asked, "--versus", "warband,mighty")
    assert without["side", "b"]["count"] > 0
    assert with_it["side", "b"]["count"] == 0
    assert "warband, mighty" in simulate(*asked, *RANDOM, "--versus=warband,mighty").stdout
    assert "'mighty'" in simulate(*asked, *RANDOM).stderr


def test_a_bot_sees_its_own_secrets_and_no_others(tmp_path):
    spies = ("--plugin", written(tmp_path, "spy.py", SPY), "--bot-a=spy", "--bot-b=spy")
    assert figures("--rules=first-blood", "--games=2", *spies)[0]["side", "a"]["games"] == 2


@pytest.mark.process
def test_a_bot_that_raises_in_a_worker_is_named(tmp_path):
    done = warband(
        "simulate", "--plugin", written(tmp_path, "spy.py", SPY), "--bot-b=dud", "--jobs=2"
    )
    assert done.returncode == 2
    assert all(name in done.stderr for name in ("'spy'", "TypeError", "'dud'"))


def test_an_endless_game_counts_as_unfinished(monkeypatch):
    monkeypatch.setattr("warband_service.simulation.playout.MOST_ACTIONS", 3)
    assert figures("--games=2")[0]["ending", "unfinished"]["count"] == 2


def test_the_csv_holds_the_figures_and_no_formula(tmp_path):
    loadout = '[warband.loadouts.sly]\nname = "=1+1"\ncards = ["greataxe"]'
    asked = ("--pack", written(tmp_path, "sly.toml", loadout), "--games=20", *RANDOM)
    [found] = figures(*asked, "--csv", tmp_path / "out.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert [float(row["value"]) for row in rows] == [f["value"] for f in found.values()]
    assert "'=1+1" in [row["name"] for row in rows]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--rules", "warbnd"], "warband"),
        (["--preset", "skirmsh"], "skirmish"),
        (["--bot-a", "clever"], "look-ahead"),
        (["--option", "units_per_player=4"], "PLUGIN.OPTION=VALUE"),
        (["--option", "warband.units=4"], "units"),
        (["--option", "first-blood.table=24"], "first-blood"),
        (["--vary", "warband.max_rounds="], "warband.max_rounds"),
        (["--vary", "warband.max_rounds=2,0"], "max_rounds"),
        (["--rules", "first-blood", "--vary", "first-blood.scenario=the-frod"], "the-ford"),
        (["--csv", "no/such/folder.csv"], "no/such"),
        (["--csv", "-", "--json"], "--json"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, named):
    done = simulate("--games=1000000", *arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert named in done.stderr


@pytest.mark.parametrize(
    ("count", "games", "interval"),
    # Newcombe (1998), Statistics in Medicine 17, table II.
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilsons_interval_is_the_published_one(count, games, interval):
    assert wilson(count, games) == pytest.approx(interval, abs=5e-5)


def test_a_thing_counts_for_the_side_that_has_more_of_it():
    totals = Totals()
    traits = {"a": {"loadout": ["Axe", "Axe", "Bow"]}, "b": {"loadout": ["Axe", "Bow", "Net"]}}
    for winner in ("a", "a", "b", None):
        totals.add(GameSummary(winner, "over", 2, 10, traits))
    rows = [(f.name, f.count, f.draws, f.games) for f in totals.figures() if f.kind == "loadout"]
    assert rows == [("Axe", 2, 1, 4), ("Net", 1, 1, 4)]


def test_a_redirected_run_tells_its_progress_now_and_then(monkeypatch):
    seconds = itertools.count(step=6)
    monkeypatch.setattr(sys.modules["warband_service.cli.simulate"], "monotonic", seconds.__next__)
    done = simulate("--games", 4, "--json", *RANDOM)
    assert re.findall(r"(\d+) of 4", done.stderr) == ["2", "4"]
    assert json.loads(done.stdout)["trials"]


@needs_signals
@pytest.mark.process
def test_a_run_that_is_stopped_says_how_far_it_got_and_leaves_no_worker(tmp_path):
    stopper = written(tmp_path, "stopper.py", STOPPER)
    flags = ["--plugin", stopper, "--bot-a", "stopper", "--bot-b", "random", "--games", 9999]
    done = warband_process("simulate", "--jobs", 2, *flags)  # A worker would hold its pipes open.
    assert (done.returncode, done.stdout) == (1, "")
    [said] = done.stderr.splitlines()
    assert "of 9999" in said
