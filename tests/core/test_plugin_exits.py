"""Wherever a plugin's code runs, only Ctrl+C gets past it: `sys.exit` is its own failure."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.support.local_tournament import LocalTournament, installed
from warband_core import (
    Action,
    Event,
    LocalGame,
    Malformed,
    Manifest,
    PairingSystem,
    PluginFailed,
    Tiebreak,
    Value,
    hookimpl,
)

ESCAPES = pytest.mark.parametrize("escape", [SystemExit, asyncio.CancelledError, KeyboardInterrupt])


def raising(escape):
    def call(*_):
        raise escape

    return call


def plugin(manifest=None, **hooks):
    hooks["manifest"] = lambda: Manifest(name="quitter", **manifest or {})
    return SimpleNamespace(**{name: hookimpl(call) for name, call in hooks.items()})


def contained(escape, kind=PluginFailed):
    return pytest.raises(escape if escape is KeyboardInterrupt else kind)


@ESCAPES
@pytest.mark.parametrize("terms", [{"system": "quits"}, {"tiebreaks": ["quits"]}])
def test_in_a_pairing_system_or_a_tiebreak(escape, terms):
    quitter = plugin(
        pairing_systems=lambda: [
            PairingSystem(id="quits", name="Quits", pair=raising(escape), rounds=int)
        ],
        tiebreaks=lambda: [Tiebreak(id="quits", name="Quits", measure=raising(escape))],
    )
    event = LocalTournament(2, catalogue=installed().extended(objects=[quitter]), **terms)
    with contained(escape) as raised:
        event.pair()
    assert getattr(raised.value, "plugin", "quitter") == "quitter"


@ESCAPES
def test_in_a_hook_of_a_game(escape):
    game = LocalGame(["warband", "quitter"], plugins=[plugin(check=lambda: raising(escape)())])
    with contained(escape):
        game.act("a1", {"type": "warband.muster", "loadout": "reaver"})


@ESCAPES
def test_in_the_constructor_of_an_action(escape):
    class Quit(Action, tag="quitter.quit"):
        __post_init__ = raising(escape)

    game = LocalGame(["warband", "quitter"], plugins=[plugin({"actions": [Quit]})])
    with contained(escape, Malformed):
        game.act("a1", {"type": "quitter.quit"})


@ESCAPES
def test_in_reading_a_stored_event(escape):
    class Old(Event, tag="quitter.waved"):
        pass

    class New(Event, tag="quitter.waved"):
        __post_init__ = raising(escape)

    class Wave(Action, tag="quitter.wave"):
        pass

    before = plugin({"actions": [Wave], "events": [Old]}, decide=lambda: [Old()])
    game = LocalGame(["warband", "quitter"], plugins=[before])
    game.act("a1", Wave())
    after = plugin({"actions": [Wave], "events": [New], "upcast": raising(escape)})
    with contained(escape):
        LocalGame.open(game.archive(), plugins=[after]).view()


@pytest.mark.parametrize("escape", [SystemExit, asyncio.CancelledError])
def test_a_state_that_cannot_be_made_breaks_its_plugin(escape):
    class State(Value):
        __post_init__ = raising(escape)

    catalogue = installed().extended(objects=[plugin({"state": State})])
    assert [broken.name for broken in catalogue.broken] == ["quitter"]


@pytest.mark.parametrize("hook", ["bots", "pairing_systems", "tiebreaks"])
@pytest.mark.parametrize("fault", [raising(KeyError), raising(SystemExit), lambda: ["sos"]])
def test_a_failing_list_is_listed_as_broken_and_its_plugins_games_go_on(hook, fault):
    quitter = plugin(**{hook: lambda: fault()})
    catalogue = installed().extended(objects=[quitter])
    assert [(broken.name, broken.hook) for broken in catalogue.broken] == [("quitter", hook)]
    assert LocalGame(["warband", "quitter"], plugins=[quitter]).waiting_for == ["a1", "b1"]


def test_at_import_only_ctrl_c_stops_the_loading(tmp_path):
    file = tmp_path / "quitter.py"
    file.write_text("raise GeneratorExit")
    assert [broken.name for broken in installed().extended([file]).broken] == ["quitter"]
    file.write_text("raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        installed().extended([file])
