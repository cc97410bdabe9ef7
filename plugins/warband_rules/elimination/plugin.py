"""The entry point: a bracket in which the two best seeds can meet only in the final."""

from collections.abc import Sequence

from warband_core import Field, Manifest, Pair, PairingSystem, hookimpl


@hookimpl
def manifest() -> Manifest:
    return Manifest(name="single-elimination", summary="End a tournament with a knockout bracket.")


@hookimpl
def pairing_systems() -> Sequence[PairingSystem]:
    return [
        PairingSystem(
            id="single-elimination",
            name="Single elimination",
            pair=pair,
            rounds=rounds,
            keeps=(),
            cut=True,
            reproducible=1,
        )
    ]


def rounds(players: int) -> int:
    return max(1, (players - 1).bit_length())


def pair(field: Field) -> list[Pair]:
    still_in = [player.id for player in field.players]
    seeds = list(dict.fromkeys([*field.seeds, *still_in]))
    alive = sorted(still_in, key=seeds.index)
    if any(len(branch) > 1 for branch in _branches(seeds, alive, field.round - 1)):
        # Two who should have met are both in, so a round was paired by hand: seed afresh.
        tables = _branches(alive, alive, 1)
    else:
        tables = _branches(seeds, alive, field.round)
    # Byes go last; the sort is stable, so the best seed's game stays first.
    tables.sort(key=len, reverse=True)
    return [(table[0], table[1] if len(table) > 1 else None) for table in tables]


def _branches(seeds: Sequence[str], alive: Sequence[str], played: int) -> list[list[str]]:
    """The living, in their order, in groups that `played` rounds should reduce to one each."""
    bracket = [0]
    while len(bracket) < len(seeds):
        last = 2 * len(bracket) - 1
        bracket = [seed for high in bracket for seed in (high, last - high)]
    line = {seeds[seed]: place for place, seed in enumerate(bracket) if seed < len(seeds)}
    branches: dict[int, list[str]] = {}
    for player in alive:
        branches.setdefault(line[player] >> played, []).append(player)
    return list(branches.values())
