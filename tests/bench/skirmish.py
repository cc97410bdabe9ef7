"""The game that speed is measured with: the real Warband rules, four Units a side."""

import functools
import json
import random
import shutil
import subprocess
from pathlib import Path

import msgspec

from warband_core import LocalGame

# With no round limits and no killing blow, a game lasts as long as a benchmark needs.
OPTIONS = {"warband": {"units_per_player": 4, "quiet_rounds": None, "max_rounds": None}}
TERMS = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]], "options": OPTIONS}


@functools.cache
def played(length):
    """A game of `length` actions, from the muster on, and each as (seat, JSON).

    As in the peer's script, half the actions are plays of a card wherever one can be played.
    """
    game, picker, actions = LocalGame(["warband"], options=OPTIONS), random.Random(1), []
    while len(actions) < length:
        seat = game.waiting_for[0]
        offers = [
            offer
            for offer in game.offers(seat)
            if not offer.needs_narration and "incapacitates" not in offer.label
        ]
        kinds = [[o for o in offers if hasattr(o.action, "card") == play] for play in (True, False)]
        action = picker.choice(picker.choice([kind for kind in kinds if kind])).action
        game.act(seat, action)
        actions.append((seat, msgspec.to_builtins(action)))
    return game, actions


def node(script, *arguments, given=None):
    """What a script prints, as JSON."""
    if not shutil.which("node"):
        raise SystemExit("This benchmark needs node and npm.")
    command = ["node", script, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True))


def live(servers, games, rounds, length, over="http"):
    """Actions a second, and their p99, in games that each have two listeners."""
    ports, actions = [server.port for server in servers], played(length)[1]
    given = {"ports": ports, "games": games, "rounds": rounds, "terms": TERMS, "actions": actions}
    return node(Path(__file__).with_name("live_client.js"), given=given | {"over": over})
