"""What is wrong with a table, as one number in which each rule outweighs all that follow it."""

from collections.abc import Sequence
from math import lcm

from warband_core import Entrant
from warband_rules.swiss.matching import REMATCH, Cost
from warband_rules.swiss.seating import lean

# Points may be any fractions; these two keep a round's gaps below the cost of a rematch.
FINEST_STEP = 1000
WIDEST_GAP = (1 << 19) - 1


def table_cost(players: Sequence[Entrant], round_number: int, clubs_apart: bool) -> Cost:
    """The cost of a table, by its players' places in `players`, which has most points first."""
    steps = min(lcm(*(player.points.denominator for player in players)), FINEST_STEP)
    score = [round(player.points * steps) for player in players]
    ids = [player.id for player in players]
    met = [player.met for player in players]
    been_down = [any(meeting.paired_down for meeting in player.meetings) for player in players]
    club = [player.club if clubs_apart or round_number == 1 else None for player in players]
    leans = [lean(player) for player in players]
    # Each is just more than all the tables can cost below it, which leaves chance the most bits.
    room = len(players) // 2 + 1
    same_side, clubmates = 1, room
    second_pair_down = clubmates * (room if any(club) and not clubs_apart else 1)
    per_gap = second_pair_down * (room if any(been_down) else 1)
    if clubs_apart:
        widest = min(max(score, default=0) - min(score, default=0), WIDEST_GAP)
        clubmates = per_gap * (widest**2 + 1) * room

    def cost(high: int, low: int) -> int:
        total = REMATCH if ids[low] in met[high] else 0
        if gap := score[high] - score[low]:
            total += per_gap * min(gap, WIDEST_GAP) ** 2 + second_pair_down * been_down[high]
        if club[high] and club[high] == club[low]:
            total += clubmates
        if leans[high] * leans[low] > 0:
            total += same_side
        return total

    return cost
