"""`check_plugin` follows a secret that is for one seat, or from everybody."""

from pathlib import Path

import pytest

from warband_core.testing import PluginFault, check_plugin

PLUGIN = """
from warband_core import *

class Pick(Action, tag="odd.pick"):
    number: int

class Kept(Event, tag="odd.kept"):
    number: int

class Said(Kept, tag="odd.said"):
    pass

class Picked(Event, tag="odd.picked"):
    seat: str

class Picks(Value):
    seats: tuple[str, ...] = ()

stash = []

@hookimpl
def manifest():
    return Manifest(name="odd", actions=[Pick], events=[Kept, Said, Picked], state=Picks)

@hookimpl
def offers(game, seat):
    return [Offer(str(n), Pick(n)) for n in range(4)]

@hookimpl
def check(action):
    return None if isinstance(action, Pick) else Refusal("O1", "Pick a number")

@hookimpl
def decide(seat, action):
    if isinstance(action, Pick):
        n = action.number
        stash[:] = [n]
        return [Picked(seat), Secret({to}, Kept(n)), *{beside}]

@hookimpl
def react(game):
    return [Ended(Result(None, "picked", {{}}))] * (len(game.state(Picks).seats) == 2)

@hookimpl
def evolve(state, events):
    return Picks(state.seats + tuple(e.seat for e in events if isinstance(e, Picked)))

@hookimpl
def prompt(seat):
    return {prompt}

@hookimpl
def describe(event):
    return "" if type(event) in ({described}) else None
"""
WINK = """
from warband_core import *

class Winked(Event, tag="wink.winked"):
    cards: tuple[str, ...]

@hookimpl
def manifest():
    return Manifest(name="wink", events=[Winked])

@hookimpl
def react(events):
    return [Secret(side_of(e.to), Winked(e.cards)) for e in events if isinstance(e, Drawn)]

@hookimpl
def describe(event):
    return "" if isinstance(event, Winked) else None
"""
GAMBIT = Path(__file__).parents[3] / "docs/authors/examples/gambit/gambit.py"
SOUND = {"to": "seat", "beside": "[]", "prompt": "None", "described": "Kept, Said, Picked"}
NOBODY = "'nobody'"


def checked(tmp_path, **changes):
    path = tmp_path / "odd.py"
    path.write_text(PLUGIN.format(**SOUND | changes))
    return check_plugin(path, games=8)


@pytest.mark.parametrize(
    ("changes", "law", "viewer"),
    [
        ({"beside": "[Said(n)]"}, "leak", "a spectator"),
        ({"beside": "[Secret(side_of(seat), Said(n))]"}, "leak", "to a2"),
        ({"beside": "[Secret('a', Said(0))] * n"}, "leak", "a spectator"),
        ({"to": NOBODY, "beside": "[Secret('b', Said(n))]"}, "leak", "to b1"),
        ({"prompt": "str(stash) if seat == 'a2' else None"}, "leak", "shows a2"),
        ({"to": NOBODY, "prompt": "str(stash)"}, "leak", "shows a1"),
        ({"to": NOBODY, "described": "Said, Picked"}, "sentence", "odd.kept"),
    ],
)
def test_a_leak_is_found_and_names_who_learns_it(tmp_path, changes, law, viewer):
    with pytest.raises(PluginFault) as fault:
        checked(tmp_path, **changes)
    assert fault.value.law == law
    assert viewer in fault.value.detail


@pytest.mark.process
@pytest.mark.parametrize("to", ["seat", NOBODY])
def test_a_rule_may_tell_a_part_of_a_secret(tmp_path, to):
    assert checked(tmp_path, to=to, beside="[Said(n % 2)]").tried


def test_a_drawn_card_that_a_house_rule_tells_a_team_mate_is_a_leak(tmp_path):
    path = tmp_path / "wink.py"
    path.write_text(WINK)
    with pytest.raises(PluginFault) as fault:
        check_plugin(path, rules=["gambit"], files=[GAMBIT])
    assert fault.value.law == "leak"
    assert "'drawn'" in fault.value.detail
