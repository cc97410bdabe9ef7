"""A live game keeps what the referee folded, but only where its line would fold the same."""

from tests.support.client import HostedGame
from tests.support.duel import STRIKE, duel
from tests.support.server import Server
from warband_core.rules.calling.ruleset import Ruleset

TALLY = """
from warband_core import Action, Event, Manifest, Value, hookimpl

class Count(Action, tag="tally.count"):
    pass

class Counted(Event, tag="tally.counted"):
    marks: dict[str, int]

class Tally(Value):
    first: str = ""

@hookimpl
def manifest():
    return Manifest(name="tally", actions=[Count], events=[Counted], state=Tally)

@hookimpl
def decide(action):
    return [Counted({"z": 1, "a": 1})] if isinstance(action, Count) else None

@hookimpl
def evolve(state, events):
    return next((Tally(next(iter(e.marks))) for e in events if isinstance(e, Counted)), state)
"""


def test_a_move_is_not_folded_again_to_be_told_or_shown(own_server, monkeypatch):
    game = duel(own_server)
    game.act("a1", STRIKE)
    folds, evolve = [], Ruleset.evolve
    monkeypatch.setattr(Ruleset, "evolve", lambda *given: folds.append(given) or evolve(*given))
    live = game.view()
    assert game.get("/log", after=4).json()["entries"][0]["text"]
    assert not folds
    own_server.kill_and_restart()
    assert game.view() == live
    assert folds


def test_an_event_that_reads_back_in_another_order_is_folded_as_it_is_read(tmp_path):
    (tmp_path / "tally.py").write_text(TALLY)
    with Server(tmp_path, "--plugin", tmp_path / "tally.py") as server:
        game = HostedGame.create(server, ["warband", "tally"])
        game.act("a1", {"type": "tally.count"})
        assert game.view()["state"]["tally"] == {"first": "a"}
