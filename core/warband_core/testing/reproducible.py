"""Trying the claim that a pairing system or tiebreak gives the same on every computer."""

import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from warband_core.rules.interface.tournaments import PairingSystem, Tiebreak
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.testing.faults import PluginFault
from warband_core.testing.second_process import answers_elsewhere, send_answer
from warband_core.testing.tournaments import trial_rounds, trial_values

_Job = tuple[list[str], str, int]
"""Plugin files, the plugin's name, and the seed."""


def check_reproducible(
    plugin: str, catalogue: Catalogue, files: Sequence[Path], seed: int
) -> list[str]:
    """A false claim would have an audit accuse an honest host."""
    here = _trials(plugin, catalogue, seed)
    job = msgspec.json.encode(([str(file) for file in files], plugin, seed))
    for said in answers_elsewhere(plugin, __name__, job) if here else ():
        there = msgspec.json.decode(said, type=dict[str, list[str]])
        for name, results in here.items():
            for ours, theirs in zip(results, there[name], strict=True):
                if ours != theirs:
                    fault = (
                        f"says that its {name} is `reproducible`, but another process gets other "
                        "results; does it go through a set, or use hash()?"
                    )
                    raise PluginFault(plugin, "pairing", fault, f"Here:  {ours}\nThere: {theirs}")
    return [f"The {name} gives the same in two other processes." for name in here]


def _trials(plugin: str, catalogue: Catalogue, seed: int) -> dict[str, list[str]]:
    offered, trials = catalogue.plugins[plugin].contributed, {}
    for each in (*offered.get("pairing_systems", ()), *offered.get("tiebreaks", ())):
        if isinstance(each, PairingSystem) and each.reproducible is not None:
            trials[f"pairing system '{each.id}'"] = [*map(str, trial_rounds(plugin, each, seed))]
        elif isinstance(each, Tiebreak) and each.reproducible is not None:
            trials[f"tiebreak '{each.id}'"] = [*map(str, trial_values(plugin, each, seed))]
    return trials


def answer() -> None:
    files, plugin, seed = msgspec.json.decode(sys.stdin.buffer.read(), type=_Job)
    send_answer(_trials(plugin, Catalogue.installed(map(Path, files)), seed))
