"""The bots as the pages offer them: the bundled three by how hard they are to beat."""

from dataclasses import replace

from warband_core.rules.interface.bots import Bot
from warband_core.rules.loading import contributions
from warband_core.rules.loading.catalogue import Catalogue

_LEVELS = {"random": "Easy bot", "look-ahead": "Medium bot", "expert": "Hard bot"}


def opponents(catalogue: Catalogue) -> list[Bot]:
    """Easiest first, and then other plugins' bots under their own names."""
    bots = {name: each.it for name, each in contributions.bots(catalogue).items()}
    graded = [replace(bots.pop(bot), name=level) for bot, level in _LEVELS.items() if bot in bots]
    return [*graded, *bots.values()]
