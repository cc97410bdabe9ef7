"""Who takes which side, and the order of the tables."""

from collections.abc import Iterable

from warband_core import Entrant, Field, Pair


def lean(player: Entrant) -> int:
    """Below zero if due side a, above if due b: the side had less often, or else not last time."""
    sides = [1 if m.side == "a" else -1 for m in player.meetings if m.side and m.kind == "played"]
    return 2 * sum(sides) + sides[-1] if sides else 0


def seat(field: Field, tables: Iterable[tuple[Entrant, Entrant]]) -> list[Pair]:
    """Top table first, and at each, the player who is more due side a first."""
    rank = {player.id: place for place, player in enumerate(field.players)}
    pairs: list[Pair] = []
    for table in sorted(tables, key=lambda table: min(rank[player.id] for player in table)):
        a, b = sorted(table, key=lambda player: (lean(player), field.random.random()))
        pairs.append((a.id, b.id))
    return pairs
