"""A game outlives its plugins."""

import pytest

from tests.support.client import refused, sent_events, succeeded
from tests.support.duel import STRIKE, duel
from tests.support.server import Server

SOUND = """
from warband_core import Manifest, Value, hookimpl

class Mood(Value):
    pass

@hookimpl
def manifest():
    return Manifest(name="brittle", state=Mood, version=1)
"""


def crashing_in(*hooks):
    return SOUND + "".join(f"\n@hookimpl\ndef {hook}():\n    1 / 0\n" for hook in hooks)


LATER = {
    "missing": None,
    "unloadable": "def (",
    "outgrown": SOUND.replace("version=1", "version=2"),
    "crashing as it checks": crashing_in("check"),
    "crashing everywhere": crashing_in("evolve", "offers", "describe", "scene", "score"),
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """For each fate, a game begun with a sound plugin that has since met it."""
    folder = tmp_path_factory.mktemp("plugins")
    names = {fate: f"brittle{number}" for number, fate in enumerate(LATER)}

    def flags(sources):
        for fate, source in sources.items():
            if source:
                (folder / f"{names[fate]}.py").write_text(source.replace("brittle", names[fate]))
                yield from ("--plugin", folder / f"{names[fate]}.py")

    with Server(folder, *flags(dict.fromkeys(LATER, SOUND))) as server:
        begun = {fate: duel(server, rules=["warband", name]) for fate, name in names.items()}
        server.flags = list(flags(LATER))
        server.kill_and_restart()
        yield {fate: (begun[fate], names[fate]) for fate in LATER}


@pytest.mark.parametrize("fate", LATER)
def test_a_game_whose_plugin_fails_is_still_read_exported_and_ended_by_a_judge(games, fate):
    game, name = games[fate]
    before = game.lines()
    for answer in (
        game.post("/actions", "a1", {"action": STRIKE}),
        game.post("/checks", "a1", {"action": STRIKE}),
        game.get("/offers", "a1"),
    ):
        problem = refused(answer, 503)
        assert problem["plugin"] == name
        assert name in problem["detail"]
    assert game.lines() == before
    assert game.view()["seq"] == 4
    assert [bool(entry["text"]) for entry in game.entries()] == [True] * 5
    with game.stream(last_event_id=4) as response:
        succeeded(game.post("/rulings", "judge", {"reason": "Broken", "result": {"winner": "b"}}))
        assert next(sent_events(response))[0] == 5
    assert game.view()["result"]["winner"] == "b"
    report = succeeded(game.get("/audit"))
    assert (report["ok"], report["signatures"], report["complete"]) == (True, "good", False)
    assert duel(game.server).act("a1", STRIKE)["seq"] == 5
