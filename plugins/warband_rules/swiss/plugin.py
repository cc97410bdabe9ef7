"""The entry point: Swiss rounds, in which players meet others on the same points."""

from collections.abc import Sequence

from warband_core import Entrant, Field, Manifest, Pair, PairingSystem, hookimpl
from warband_rules.swiss.costs import table_cost
from warband_rules.swiss.matching import pair_off
from warband_rules.swiss.seating import seat

Tables = list[tuple[Entrant, Entrant]]


@hookimpl
def manifest() -> Manifest:
    return Manifest(name="swiss", summary="Pair a tournament's players by points, with no rematch.")


@hookimpl
def pairing_systems() -> Sequence[PairingSystem]:
    swiss = PairingSystem(
        id="swiss", name="Swiss", pair=pair, rounds=rounds, reproducible=1, parts_clubs=True
    )
    return [swiss]


def rounds(players: int) -> int:
    """Enough to leave at most one player who won every game."""
    return max(1, (players - 1).bit_length())


def pair(field: Field) -> list[Pair]:
    if len(field.players) % 2 == 0:
        return seat(field, _tables(field, without=None))
    bye, tables = _with_a_bye(field)
    return [*seat(field, tables), (bye.id, None)]


def _with_a_bye(field: Field) -> tuple[Entrant, Tables]:
    lowest_first = reversed(field.players)
    in_line = sorted(lowest_first, key=lambda player: player.byes)
    for player in in_line:
        if field.can_pair(without=player.id):
            return player, _tables(field, without=player)
    # Some rematch is certain, so the bye goes to the first in line who leaves the fewest.
    choices = ((player, _tables(field, without=player)) for player in in_line)
    return min(choices, key=lambda choice: sum(q.id in p.met for p, q in choice[1]))


def _tables(field: Field, without: Entrant | None) -> Tables:
    players = [player for player in field.players if player is not without]
    # Shuffled, so that neither tiebreaks nor the order of signing up choose an opponent.
    field.random.shuffle(players)
    players.sort(key=lambda player: player.points, reverse=True)
    cost = table_cost(players, field.round, field.clubs_apart)
    tables = pair_off(len(players), cost, field.random)
    return [(players[high], players[low]) for high, low in tables]
