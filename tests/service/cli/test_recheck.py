"""Rules versions: old games under a new plugin, and `warband recheck`."""

import json

import pytest

from tests.support.duel import STRIKE, duel
from tests.support.messages import mentions
from tests.support.outside import ROOT
from tests.support.server import Server, warband
from warband_core import LocalGame, PluginFailed, Result
from warband_rules.warband import State

FIRST = """
from warband_core import *

class Pray(Action, tag="omens.pray"):
    level: int

class Seen(Event, tag="omens.seen"):
    level: int

class Options(Value):
    most: int = 3

class Favour(Value):
    total: int = 0

@hookimpl
def manifest():
    return Manifest(name="omens", actions=[Pray], events=[Seen], options=Options, state=Favour)

@hookimpl
def decide(game, action):
    if isinstance(action, Pray):
        return [Seen(min(action.level, game.options(Options).most))]

@hookimpl
def evolve(state, events):
    return Favour(state.total + sum(e.level for e in events if isinstance(e, Seen)))

@hookimpl
def warband_strike_bonus(game):
    return game.state(Favour).total

@hookimpl
def scene(game):
    return [Facts("Favour", (("Total", str(game.state(Favour).total)),))]
"""
HARSHER = FIRST.replace("state=Favour", "state=Favour, version=2").replace(
    "return game.state(Favour).total",
    "return -game.version('omens') + 1 or game.state(Favour).total",
)
KEEPING = HARSHER.replace("version=2", "version=2, also_referees=[1]")
FORGETFUL = KEEPING.replace("game.version('omens')", "2")
RESHAPED = KEEPING.replace("level", "depth").replace("most", "cap").replace(".seen", ".read")
UPCASTING = RESHAPED.replace("version=2", "version=2, upcast=upcast") + (
    """
def upcast(stored_as, old):
    if stored_as == "options":
        return {"cap": old["most"]}
    return {"type": old["type"].replace("seen", "read"), "depth": old["level"]}
"""
)


@pytest.fixture
def omens(tmp_path):
    def written(source):
        (tmp_path / "omens.py").write_text(source)
        return tmp_path / "omens.py"

    return written


@pytest.fixture
def old(omens):
    """Entry 5 is a prayer, and entry 6 a strike that it strengthens."""
    game = LocalGame(["warband", "omens"], options={"omens": {"most": 2}}, plugins=[omens(FIRST)])
    club = {"name": "Club", "type": "HAND", "power": 9, "armour": 5, "effect": "strike"}
    for seat in ("a1", "b1"):
        game.act(seat, {"type": "warband.muster", "cards": [club]})
    for seat in ("a1", "b1"):
        game.act(
            seat, {"type": "warband.place", "unit": f"{seat}-1", "zone": "close", "lane": "slow"}
        )
    game.act("a1", {"type": "omens.pray", "level": 7})
    game.act("a1", STRIKE | {"card": "club"})
    return game


@pytest.mark.parametrize("second", [HARSHER, KEEPING, UPCASTING], ids=range(3))
def test_with_version_2_installed_version_1_games_replay_to_the_same_state(old, omens, second):
    opened = LocalGame.open(old.archive(), plugins=[omens(second)])
    assert opened.view().state(State).units["b1-1"].power == 3
    for seq in range(old.seq + 1):
        assert opened.view(at=seq).state(State) == old.view(at=seq).state(State)
        assert opened.scenes(at=seq) == old.scenes(at=seq)
    report = opened.audit()
    assert (report.ok, report.complete) == (True, second != HARSHER)


def test_an_upcast_game_is_played_on_by_its_own_version(old, omens):
    fork = LocalGame.open(old.archive(), plugins=[omens(UPCASTING)]).fork()
    [read] = fork.act("a1", {"type": "omens.pray", "depth": 9})
    assert (read.depth, fork.view().version("omens"), fork.audit().complete) == (2, 1, True)


@pytest.mark.parametrize(
    "second",
    [RESHAPED, UPCASTING.replace('old["level"]', "1 / 0"), "1 / 0"],
    ids=["no upcast", "crashing upcast", "gone"],
)
def test_a_game_that_its_plugin_cannot_read_is_not_called_tampered_with(old, omens, second):
    old.rule("Time", Result("b", "time", {}))
    opened = LocalGame.open(old.archive(), plugins=[omens(second)])
    with pytest.raises(PluginFailed, match="omens"):
        opened.view()
    assert (opened.result.winner, opened.archive()) == ("b", old.archive())
    assert opened.audit().signatures == "good"


@pytest.mark.parametrize(
    ("source", "verdict", "seq", "stranded"),
    [
        (FIRST, "same", None, False),
        (KEEPING, "same", None, False),
        (UPCASTING, "same", None, False),
        (FORGETFUL, "differs", 6, False),
        (HARSHER, "differs", 6, True),
        (RESHAPED, "unreadable", 0, True),
    ],
    ids=range(6),
)
def test_recheck_names_the_first_entry_that_would_differ(
    old, omens, source, verdict, seq, stranded
):
    file = omens(source).with_name("old.warband")
    file.write_bytes(old.archive())
    done = warband("recheck", file, "--plugin", omens(source), "--json")
    [found] = json.loads(done.stdout)["games"]
    assert (found["verdict"], found["seq"], bool(found["stranded"])) == (verdict, seq, stranded)
    assert done.returncode == (verdict != "same")


def test_recheck_reads_a_running_store_and_changes_nothing(omens, tmp_path):
    with Server(tmp_path, "--plugin", omens(FIRST)) as server:
        duel(server)
        game = duel(server, rules=["warband", "omens"])
        game.act("a1", STRIKE)
        before = server.sql("SELECT * FROM entries")
        done = warband("recheck", "--data", server.data, "--plugin", omens(FORGETFUL))
        assert server.sql("SELECT * FROM entries") == before
    assert done.returncode == 1, done.stderr
    assert mentions(done.stdout.split("\n")[0], game.id, 5)
    assert mentions(done.stdout.splitlines()[-1], 2, "same", 1, "differ", 1)


def test_recorded_games_are_the_same_and_a_missing_store_is_not_made(tmp_path):
    assert warband("recheck", *ROOT.glob("tests/games/*.warband")).returncode == 0
    assert warband("recheck", "--data", tmp_path / "none").returncode == 2
    assert not (tmp_path / "none").exists()
