"""The entry point: a fixed schedule while it fits the field, and a search once it does not."""

from collections.abc import Sequence

from warband_core import Field, Manifest, Pair, PairingSystem, hookimpl
from warband_rules.round_robin.repair import repaired
from warband_rules.round_robin.schedule import rounds, scheduled


@hookimpl
def manifest() -> Manifest:
    return Manifest(name="round-robin", summary="Pair a small tournament so that everybody meets.")


@hookimpl
def pairing_systems() -> Sequence[PairingSystem]:
    return [
        PairingSystem(
            id="round-robin",
            name="Round robin",
            pair=pair,
            rounds=rounds,
            keeps=("no-rematch", "one-bye"),
            reproducible=1,
        )
    ]


def pair(field: Field) -> list[Pair]:
    return scheduled(field) or repaired(field)
