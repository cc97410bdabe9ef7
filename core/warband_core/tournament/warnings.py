"""What an organiser should know about a cut. Seeds and pairings never change by themselves."""

import contextlib
from itertools import pairwise

from warband_core.errors import PluginFailed
from warband_core.tournament.records import advancing, cut_rounds
from warband_core.tournament.referee.rounds import seeding
from warband_core.tournament.tournament import Tournament


def cut_warnings(t: Tournament) -> list[str]:
    state, warnings = t.state, list[str]()
    rounds, seeds = cut_rounds(state), state.cut.seeds if state.cut else ()
    with contextlib.suppress(PluginFailed):
        if seeds and not rounds and tuple(seeding(t)[: len(seeds)]) != seeds:
            return ["The standings have changed since the cut. Make it again to seed it afresh."]
    for before, after in pairwise(rounds):
        going_on = {p for table in before.tables.values() for p in advancing(table, seeds)}
        warnings += [
            f"{{{player}}} plays in round {after.number} but did not win in round {before.number}. "
            f"Withdraw round {after.number} and pair it again, so that the winner moves on."
            for table in after.tables.values()
            for player in table.seated
            if player not in going_on
        ]
    return warnings
