"""A round for a field that has left its schedule: by a drop, a late entry or pairs made by hand.

A round with no rematch can still make a later one impossible. So near the end, several ways to
finish the event are played out, and the round is the first of the one that goes furthest.
"""

from collections.abc import Sequence
from random import Random

from warband_core import Field, Pair
from warband_rules.swiss import REMATCH, lean, pair_off, seat

Round = list[tuple[int, int]]
"""Tables by players' places. In an odd field, the place after the last is the bye."""

NEAR_THE_END = 8  # Rounds. With more to go, a round hardly ever closes a way.
TRIES = 60
LARGEST_SEARCH = 48  # Players. Beyond this, the search would keep the organiser waiting.
SAME_SIDE, GAME_TO_PLAY, EARLIER_BYE = (1 << 20 * place for place in range(3))


def repaired(field: Field) -> list[Pair]:
    players = field.players
    place = {player.id: index for index, player in enumerate(players)}
    to_meet = [
        {place[other] for other in place.keys() - player.met - {player.id}} for player in players
    ]
    byes = [player.byes for player in players]
    leans = [lean(player) for player in players]

    best = _next_round(to_meet, byes, leans, field.random)
    most = _most_rounds(to_meet)
    if 1 < most <= NEAR_THE_END and len(players) <= LARGEST_SEARCH:
        first, furthest = best, 0
        for _ in range(TRIES):
            if (reach := _play_out(first, to_meet, byes, field.random)) > furthest:
                best, furthest = first, reach
            if furthest == most:
                break
            # Sides give way from here on: they might allow only the round that just fell short.
            first = _next_round(to_meet, byes, [0] * len(players), field.random)

    games = [(players[p], players[q]) for p, q in best if q < len(players)]
    return [*seat(field, games), *((players[p].id, None) for p, q in best if q == len(players))]


def _next_round(
    to_meet: Sequence[set[int]], byes: Sequence[int], leans: Sequence[int], random: Random
) -> Round:
    count = len(to_meet)

    def cost(p: int, q: int) -> int:
        if q == count:
            return EARLIER_BYE * byes[p] + GAME_TO_PLAY * len(to_meet[p])
        return REMATCH * (q not in to_meet[p]) + SAME_SIDE * (leans[p] * leans[q] > 0)

    return pair_off(count + count % 2, cost, random)


def _most_rounds(to_meet: Sequence[set[int]]) -> int:
    """No more rounds than this can be free of rematches."""
    left = sorted(map(len, to_meet))
    if len(left) < 2:
        return 0
    return min(sum(left) // 2 // (len(left) // 2), left[0] + left[1] if len(left) % 2 else left[0])


def _play_out(
    tables: Round, to_meet: Sequence[set[int]], byes: Sequence[int], random: Random
) -> int:
    """How many rounds pass before a rematch, in one way to go on that starts with `tables`."""
    to_meet, byes, count = [set(each) for each in to_meet], list(byes), len(to_meet)
    reach = 0
    while all(q == count or q in to_meet[p] for p, q in tables):
        reach += 1
        for p, q in tables:
            if q == count:
                byes[p] += 1
            else:
                to_meet[p].remove(q)
                to_meet[q].remove(p)
        tables = _next_round(to_meet, byes, [0] * count, random)
    return reach
