"""The game that speed is measured with: the real Warband rules, four Units a side."""

import functools
import json
import random
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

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


@contextmanager
def node(script, *arguments):
    """Runs a script, and gives a function that sends it a line of JSON and reads one back."""
    if not shutil.which("node"):
        raise SystemExit("This benchmark needs node and npm.")
    command = ["node", script, *map(str, arguments)]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:

        def ask(**question):
            print(json.dumps(question), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            yield ask
        finally:
            process.terminate()


@contextmanager
def live_client(servers, length, over):
    """Asked to `seat` so many games with two listeners each, and then to `play` so many actions."""
    with node(Path(__file__).with_name("live_client.js")) as ask:
        ask(ports=[s.port for s in servers], terms=TERMS, actions=played(length)[1], over=over)
        yield ask
