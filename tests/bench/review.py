"""Fits the review's chances to simulated games, and holds them against other games' results."""

import time
from random import Random
from statistics import fmean

from tests.bench.figures import Figure
from tests.support.gambit import GAMBIT
from warband_core import LocalGame
from warband_core.game.bots import choice_of
from warband_core.game.referee.position import Position
from warband_core.game.review import chances
from warband_core.game.state.game import ALL_SEEING
from warband_core.presets import installed_presets
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue
from warband_service.simulation.figures import wilson

GAMES = {"duel": 100, "gambit": 100, "skirmish": 50, "first-blood-warband": 40}
BANDS = (0.65, 0.8, 1)
MOMENTS = 3
FIRST_SEED = 7000


def benchmark(smoke):
    presets = installed_presets(Catalogue.installed(), ()).usable
    for name, games in ({"duel": 3} if smoke else GAMES).items():
        if preset := presets.get(name):
            terms = {"rules": preset.rules, "options": preset.options}
        else:
            terms = {"rules": [name], "plugins": [GAMBIT]}
        began, new = time.process_time(), LocalGame(**terms)._game
        batches = range(1 if smoke else chances.BATCHES)
        simulated = [game for batch in batches for game in chances.simulate(new, batch)]
        curve = chances.fit(simulated)
        took = f"from {len(simulated)} games, in {time.process_time() - began:.0f} s"
        yield Figure(f"{name}: slope", curve.slope, "", remark=took)
        bands = {top: [] for top in BANDS}
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            # One moment of a game in each band, so that the intervals hold.
            found = {next(t for t in BANDS if f[0] <= t): f for f in forecasts(terms, curve, seed)}
            for top, forecast in found.items():
                bands[top].append(forecast)
        for band in filter(None, bands.values()):
            said, won = map(fmean, zip(*band, strict=True))
            low, high = wilson(won * len(band), len(band))
            remark = f"({100 * low:.0f}–{100 * high:.0f}) of {len(band)} games"
            yield Figure(f"{name}: given {said:.0%}, won", 100 * won, "%", remark=remark)


def forecasts(terms, curve, seed):
    """For a few moments of a game between look-ahead bots: the favourite's chance, and its fate."""
    local, random = LocalGame(**terms, seed=seed), Random(seed)
    game, positions = local._game, []
    bot = contributions.bots(game.catalogue)["look-ahead"]
    while not local.result:
        positions.append(Position.of(game, ALL_SEEING, game.seq))
        seat = random.choice(local.waiting_for)
        local.act(seat, choice_of(bot, Position.of(game, game.sight(seat), game.seq), seat, random))
    won = {"a": 1, "b": 0, None: 0.5}[local.result.winner]
    in_play = list(filter(curve.judges, positions))
    for position in random.sample(in_play, min(MOMENTS, len(in_play))):
        a = chances.chance_of(position, curve, game.seq)
        yield (a, won) if a >= 0.5 else (1 - a, 1 - won)
