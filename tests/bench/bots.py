"""How long the look-ahead bot thinks, and what that costs another game's actions."""

import statistics
import tempfile
import time
from random import Random

from tests.bench.figures import Figure, latency, milliseconds
from tests.support.client import HostedGame
from tests.support.process import ServerProcess
from warband_service.simulation.playout import play_out
from warband_service.simulation.trial import Trial

BRIDGED = ("first-blood", "warband")
THINKING_GAMES = 4
ENDLESS = {"warband": {"quiet_rounds": None, "max_rounds": None}}
CROWDED = {"warband": {"units_per_player": 12}}
BOTH = {"a1": "look-ahead", "b1": "look-ahead"}


def benchmark(smoke):
    opening = Trial("", "", BRIDGED, {}, (), (), dict.fromkeys("ab", "look-ahead")).new_game()
    began = time.process_time()
    moves = sum(play_out(opening, Random(n)).actions for n in range(1 if smoke else 3))
    taken = (time.process_time() - began) * 1000 / moves
    yield Figure("a move in a bridged game, mean processor time", taken, under=50)

    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, "--rate-limit", 0) as server,
    ):
        duel, actions = HostedGame.create(server, options=ENDLESS), 10 if smoke else 100
        duel.play(until=lambda view: view["stage"] == "combat")
        alone = passes(duel, actions)
        games = [
            HostedGame.create(server, options=CROWDED, bots=BOTH) for _ in range(THINKING_GAMES)
        ]
        while not smoke and not all(game.view()["stage"] == "combat" for game in games):
            time.sleep(0.1)
        beside = passes(duel, actions)
        assert not any(game.view()["result"] for game in games), "the bots stopped too soon"
    yield latency("a person's action, alone", alone)
    yield latency(f"the same while bots play {THINKING_GAMES} games of 12 a side", beside)
    yield Figure("held up by", statistics.median(beside) - statistics.median(alone), under=10)


def passes(game, count):
    times = []
    for _ in range(count):
        seat = game.view()["waiting_for"][0]
        action = {"type": "warband.pass", "unit": f"{seat}-1"}
        times.append(milliseconds(lambda seat=seat, action=action: game.act(seat, action)))
    return times
