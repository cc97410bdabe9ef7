"""`check_plugin` passes sound plugins, and names what is wrong with faulty ones."""

import pytest

from tests.support.messages import mentions
from warband_core import WarbandError
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.testing import PluginFault, check_plugin

PRELUDE = """
import itertools, random
from fractions import Fraction
from warband_core import *
from warband_rules.warband import Fielded, Pass, Struck

class Shout(Action, tag="odd.shout"):
    pass

class Shouted(Event, tag="odd.shouted"):
    words: tuple[str, ...] = ()

class Heard(Value):
    times: list[int] = []

@hookimpl
def manifest():
    return Manifest(name="odd", actions=[Shout], events=[Shouted], state=Heard)

@hookimpl
def describe(event):
    return "" if isinstance(event, Shouted) else None
"""
AFTER_MUSTER = """
@hookimpl
def react(events):
    if any(isinstance(event, Fielded) for event in events):
        return [{}]
"""
OFFER = "def offers(game): return [Offer('Shout', Shout())] * game.fighting"


def hooks(*functions):
    return "".join(f"\n@hookimpl\n{function}\n" for function in functions)


FAULTY = {
    "random outcome": (
        AFTER_MUSTER.format("Shouted((str(random.random()),))"),
        "random-outcome", "other events for the same action",
    ),
    "set order": (
        AFTER_MUSTER.format("Shouted(tuple(set('abcdefghijkl')))"),
        "random-outcome", "in another process",
    ),
    "mutated state": (
        hooks("def evolve(state, events): state.times.extend([1] * (type(events[0]) is Fielded))"),
        "mutated-state", "mutated a Heard",
    ),
    "content mutated before play": (
        hooks(
            "def check_setup(game):\n"
            "    from warband_rules.warband import Content\n"
            "    game.content(Content).loadouts.pop('reaver', None)"
        ),
        "mutated-state", "mutated a Content",
    ),
    "illegal offer": (
        hooks(OFFER, "def check(action): return Refusal('S', 'No') if action == Shout() else None"),
        "illegal-offer", "its own `check` refuses",
    ),
    "offer that crashes": (
        hooks(OFFER, "def decide(action): return {}['lungs'] if action == Shout() else None"),
        "crash", "KeyError: 'lungs'",
    ),
    "endless game": (
        hooks(
            "def warband_ending(): return False",
            "def check(game, action):\n"
            "    if game.fighting and type(action) is not Pass: return Refusal('P1', 'Peace')",
        ),
        "endless-game", "80 actions with no result",
    ),
    "endless reaction": (
        hooks("def react(game): return [Shouted()] * game.fighting"),
        "endless-reaction", "still reacting",
    ),
    "misspelt hook": (
        hooks("def warband_strike_bonsu(): return 1"),
        "hooks", "did you mean `warband_strike_bonus`",
    ),
    "misspelt argument": (hooks("def warband_strike_bonus(atacker): return 1"), "hooks", "atacker"),
    "unmarked hook": ("def warband_strike_bonus(): return 1", "hooks", "@hookimpl"),
    "crash on import": ("1 / 0", "loading", "odd.py, line 23: 1 / 0"),
    "faulty pack": (
        hooks("def manifest(): return Manifest(name='odd', packs=[b'[warband.cards.x]'])"),
        "stuck", "lets no game begin",
    ),
    "no offer": (hooks("def check(): return Refusal('N1', 'No')"), "stuck", "with no offer"),
    "scene": (hooks("def scene(game): return [][game.round]"), "crash", "IndexError"),
    "prompt": (hooks("def prompt(): return 1"), "crash", "`prompt`"),
    "announcement": (hooks("def announce(): return 'Soon.'"), "crash", "`announce`"),
    "explanation": (hooks("def explain(): return 'So.'"), "crash", "`explain`"),
    "no reason": (hooks("def hand(): return [InHand((Step('Horn'),))]"), "sentence", "Horn"),
    "no sentence": (
        AFTER_MUSTER.format("Shouted()") + hooks("def describe(): pass"), "sentence", "odd.shouted",
    ),
    "fold by runs": (
        hooks("def evolve(state): return Heard([*state.times, 1])"), "fold", "another state",
    ),
    "bot": (
        hooks("def bots(): return [Bot(id='odd', name='Odd', choose=lambda turn: Pass('x'))]"),
        "bot", "may not do",
    ),
    "pairing": (
        hooks(
            "def pairing_systems():\n"
            "    pair = lambda field: [(field.players[0].id, field.players[1].id)]\n"
            "    return [PairingSystem(id='odd', name='Odd', pair=pair, rounds=lambda n: 1)]"
        ),
        "pairing", "exactly once",
    ),
    "tiebreak": (
        hooks(
            "def tiebreaks():\n"
            "    measure = lambda _, one, tied: Measure(one.points / len(one.opponents), '')\n"
            "    return [Tiebreak(id='odd', name='Odd', measure=measure)]"
        ),
        "crash", "ZeroDivisionError",
    ),
}  # fmt: skip


def fault_in(folder, source, **more):
    (folder / "odd.py").write_text(PRELUDE + source)
    with pytest.raises(PluginFault) as caught:
        check_plugin(folder / "odd.py", **{"games": 1, "most_actions": 80} | more)
    return caught.value


# The checker gets as far as refereeing these again, in other processes.
FOUND_LATE = dict.fromkeys(["set order", "bot", "pairing", "tiebreak"], pytest.mark.process)


@pytest.mark.parametrize("kind", [pytest.param(k, marks=FOUND_LATE.get(k, ())) for k in FAULTY])
def test_a_fault_is_caught_and_named_with_its_plugin(kind, tmp_path):
    source, law, words = FAULTY[kind]
    fault = fault_in(tmp_path, source)
    assert fault.law == law, fault
    assert mentions(fault, "odd")
    assert words in str(fault)


def test_a_memory_that_no_undo_reaches_is_caught(tmp_path):
    source = "SEEN = set()\n" + hooks(
        "def evolve(events): SEEN.update(map(type, events))",
        "def offers(): return [Offer('Shout', Shout())] * (Fielded not in SEEN)",
        "def decide(action): return [Shouted()] if action == Shout() else None",
    )
    # Refereeing folds too, so the offer is gone by the time that the game is undone.
    assert fault_in(tmp_path, source).law == "undo"


def test_a_crash_shows_its_line_and_the_shortest_game(tmp_path):
    source = hooks("def warband_action_bonus(game): return 1 // (2 - game.round) * 0")
    fault = fault_in(tmp_path, source, games=4)
    assert "ZeroDivisionError" in fault.cause
    assert "odd.py, line 25: def warband_action_bonus" in fault.cause
    # Two musters, two placings, and a pass by each side to reach round 2.
    assert len(fault.moves) <= 7
    assert f"   1. {fault.moves[0]}" in str(fault)


@pytest.mark.process
def test_an_offer_that_another_plugin_refuses_is_no_fault(tmp_path):
    (tmp_path / "odd.py").write_text(PRELUDE + hooks(OFFER, "def waiting_for(): return []"))
    (tmp_path / "hush.py").write_text(
        "from warband_core import *\n"
        + hooks("def check(action): return Refusal('H', 'No') if 'Shout' in str(action) else None")
    )
    checked = check_plugin(
        tmp_path / "odd.py", rules=["warband", "hush"], files=[tmp_path / "hush.py"], games=1
    )
    assert any(mentions(line, "odd.shout", "odd.shouted") for line in checked.untried)


@pytest.mark.process
def test_a_plugin_that_no_game_reaches_does_not_pass(tmp_path):
    (tmp_path / "lists.py").write_text("from warband_core import *\n" + hooks("def read_list(): 1"))
    with pytest.raises(PluginFault) as fault:
        check_plugin(tmp_path / "lists.py", games=1)
    assert fault.value.law == "untried"


def test_a_house_rule_is_tried_with_the_game_that_it_imports_from(tmp_path):
    source = "from warband_core import hookimpl\nfrom warband_rules.first_blood import State\n"
    (tmp_path / "odd.py").write_text(source + hooks("def scene(game): game.state(State).nothing"))
    with pytest.raises(PluginFault, match=r"(?s)AttributeError.*rules first-blood, odd"):
        check_plugin(tmp_path / "odd.py", games=1)


@pytest.mark.parametrize(
    "arguments",
    [
        {"plugin": "warbnad"},
        {"plugin": "warband", "rules": ["nothing"]},
        {"plugin": "warband", "options": {"warband": {"nothing": 1}}},
        {"plugin": "warband", "packs": ['[warband.cards.x]\nname = "X"']},
    ],
)
def test_a_wrong_argument_is_not_blamed_on_the_plugin(arguments):
    with pytest.raises(WarbandError):
        check_plugin(**arguments, games=1)


BUNDLED = [
    p.name for p in Catalogue.installed().plugins.values() if p.origin.startswith("warband ")
]


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.process
def test_the_bundled_plugins_pass(name):
    assert check_plugin(name, games=1).tried
