"""The ruleset of each composition, kept since building one costs milliseconds."""

import functools

from warband_core.rules.calling.interrupts import InterruptibleRuleset
from warband_core.rules.calling.ruleset import Ruleset
from warband_core.rules.loading.catalogue import Plugin


@functools.lru_cache(maxsize=256)
def ruleset_of(plugins: tuple[Plugin, ...]) -> Ruleset:
    """Games in which nothing can be interrupted pay nothing for the chance."""
    ruleset = Ruleset(plugins)
    return InterruptibleRuleset(plugins) if ruleset.interrupts else ruleset
