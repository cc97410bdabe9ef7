"""The cheapest way to pair players off, found in steps that are all short.

rustworkx keeps the GIL while it matches, for a time that grows with the cube of the players. So
only a small field is matched whole. A large one starts with neighbours paired, and blocks of its
tables are matched again and again. That never raises the cost, and never leaves anyone out.

Chance is the last part of each table's cost, so each block has one cheapest matching, which any
correct matcher finds. Audits rely on that: a change to the pairs needs a new `reproducible`
version, for Swiss and for round robin.
"""

import struct
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

Table = tuple[int, int]
Cost = Callable[[int, int], int]
"""Of a table, given the lower number first."""

REMATCH = 1 << 90
"""What a rematch costs. A whole round's other costs must add up to less."""

WHOLE = 48  # Tables that are matched in one step.
BLOCK = 20  # Tables in each step of a larger field.
PASSES = 6
# Chance takes the lowest bits of a weight. rustworkx has 127, and adds and doubles weights.
CHANCE_BITS, WEIGHT_BITS = 64, 120


def pair_off(count: int, cost: Cost, random: Random) -> list[Table]:
    """Pair the numbers below an even `count`, among which neighbours should be cheap to pair.

    The rematches are always the fewest possible. The cost is the least possible for up to 96
    players, and close to it for more. Only `random` chooses between equals.
    """
    tables = [(i, i + 1) for i in range(0, count, 2)]
    if len(tables) <= WHOLE:
        return _match(tables, cost, random)

    def total() -> int:
        return sum(cost(*table) for table in tables)

    for turn in range(PASSES):
        before = total()
        # Every other pass cuts the blocks elsewhere, so that players can cross their edges.
        tables = _in_blocks(tables, BLOCK, cost, random, shifted=turn % 2 == 1)
        # Flaws that lie far apart may cancel: two players due side a here, two due b there.
        for size in (BLOCK, WHOLE):
            flawed = [table for table in tables if cost(*table)]
            sound = [table for table in tables if not cost(*table)]
            tables = sound + _in_blocks(flawed, size, cost, random, shifted=turn % 2 == 1)
        if turn and total() == before:
            break

    size = BLOCK
    while total() >= REMATCH and size < len(tables):
        size *= 2
        tables = _in_blocks(tables, size, cost, random, worth=REMATCH)
    return tables


def _in_blocks(
    tables: list[Table],
    size: int,
    cost: Cost,
    random: Random,
    *,
    shifted: bool = False,
    worth: int = 1,
) -> list[Table]:
    """Match again each run of `size` neighbouring tables in which one costs `worth` or more."""
    tables = sorted(tables, key=sum)
    matched: list[Table] = []
    for start in range(-(size // 2) if shifted and len(tables) > size else 0, len(tables), size):
        block = tables[max(start, 0) : start + size]
        if any(cost(*table) >= worth for table in block):
            block = _match(block, cost, random)
        matched += block
    return matched


def _match(tables: Sequence[Table], cost: Cost, random: Random) -> list[Table]:
    import rustworkx  # Slow to import, and most commands pair nobody.

    players = sorted(player for table in tables for player in table)
    costs = [cost(p, q) for p, q in combinations(players, 2)]
    if not costs:
        return []
    # A rematch need only outweigh the rest of this block.
    rematch = max(each % REMATCH for each in costs) * len(tables) + 1
    costs = [each if each < REMATCH else each - REMATCH + rematch for each in costs]
    most, carry = max(costs), len(tables).bit_length()
    bits = min(CHANCE_BITS, WEIGHT_BITS - most.bit_length() - carry)
    chances = struct.unpack(f">{len(costs)}Q", random.randbytes(8 * len(costs)))
    edges = zip(combinations(range(len(players)), 2), costs, chances, strict=True)
    room, spare = bits + carry, CHANCE_BITS - bits
    graph = rustworkx.PyGraph[int, int]()
    graph.add_nodes_from(players)
    graph.add_edges_from(
        [(i, j, (most - each) << room | chance >> spare) for (i, j), each, chance in edges]
    )
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((players[min(ends)], players[max(ends)]) for ends in matching)
