"""One set of terms to try, in a form that can be sent to another process."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.log.entry import Notary
from warband_core.log.keys import SigningKey
from warband_core.rules.interface.messages import SIDES, Side
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.packs.content import check_owners
from warband_core.rules.packs.pack import read_pack


@dataclass(frozen=True, slots=True)
class Trial:
    """One ruleset, with its options and bots, of which many games are played."""

    name: str
    """Tells it from the ruleset that it is compared with."""
    variation: str
    """The options that are being varied, as they are here; empty if none is."""
    rules: tuple[str, ...]
    options: Mapping[str, Mapping[str, Any]]
    packs: tuple[tuple[str, bytes], ...]
    """Each file's name and contents, read once, so that it may be edited during a run."""
    plugin_files: tuple[Path, ...]
    bots: Mapping[Side, str]
    players: int = 1
    """On each side."""

    def new_game(self) -> Game:
        """The game as it is created, checked just as a hosted one is."""
        catalogue = catalogue_with(self.plugin_files)
        packs = [read_pack(contents, name) for name, contents in self.packs]
        for pack in packs:
            check_owners(pack, catalogue)
        numbers = range(1, self.players + 1)
        bots = {f"{side}{number}": self.bots[side] for side in SIDES for number in numbers}
        names = [[f"{side}{number}" for number in numbers] for side in SIDES]
        new = NewGame(self.rules, names, self.options, packs, bots=bots)
        key = SigningKey("simulation", bytes(32))
        notary = Notary(key, lambda: "2000-01-01T00:00:00.000Z", Random(0).randbytes)
        return start_game(new, "simulation", catalogue, notary)


@functools.cache
def catalogue_with(plugin_files: tuple[Path, ...]) -> Catalogue:
    return Catalogue.installed(plugin_files)
