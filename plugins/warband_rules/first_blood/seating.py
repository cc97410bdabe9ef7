"""Searching the grid for room for Warriors: the reference fill, and Surrounded! (G4, F14)."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warband_rules.first_blood.card_search import GRID
from warband_rules.first_blood.measure import (
    Floats,
    Mask,
    bases_inside,
    bases_overlap,
    bounds,
    distances,
    further_than,
)
from warband_rules.first_blood.shapes import Circle, Point, Polygon, Rectangle, Shape

Window = tuple[slice, slice]


class Ground(NamedTuple):
    """All that a base of one size must keep off, the card that is being revealed included."""

    table: int
    radius: float
    obstacles: tuple[Shape, ...]


class Seats:
    """The grid points that are still free, in order of distance from a card's centre."""

    def __init__(self, xs: Floats, ys: Floats, card: Rectangle, radius: float, far: bool) -> None:
        # In whole hundredths, so that ties are exact.
        dx, dy = np.rint((xs - card.x) * 100), np.rint((ys - card.y) * 100)
        squared = dx * dx + dy * dy
        # The points come by row, so a stable sort breaks ties by lower y and then lower x.
        order = np.argsort(-squared if far else squared, kind="stable")
        self._xs, self._ys, self._radius = xs[order], ys[order], radius

    def first(self) -> Point | None:
        return (float(self._xs[0]), float(self._ys[0])) if len(self._xs) else None

    def take(self, point: Point) -> None:
        near = np.flatnonzero(np.abs(self._ys - point[1]) < 2 * self._radius)
        base = Circle(*point, self._radius)
        taken = near[bases_overlap(base, self._xs[near], self._ys[near], self._radius)]
        self._xs, self._ys = np.delete(self._xs, taken), np.delete(self._ys, taken)

    def fill(self, count: int) -> tuple[Point, ...]:
        seated: list[Point] = []
        while len(seated) < count and (point := self.first()):
            seated.append(point)
            self.take(point)
        return tuple(seated)


@functools.lru_cache(maxsize=256)
def reference_fill(
    ground: Ground, card: Rectangle, reach: float, count: int
) -> tuple[Point, ...] | None:
    """A place for every Warrior, nearest first or else farthest first. None if both fail."""
    window, xs, ys = _around(card, reach, ground.table)
    within = ~further_than(distances(card, xs, ys) + ground.radius, reach)
    free = _free(ground, card)[window] & within
    xs, ys = np.broadcast_arrays(xs, ys)
    for far in (False, True):
        seated = Seats(xs[free], ys[free], card, ground.radius, far).fill(count)
        if len(seated) == count:
            return seated
    return None


def seats_in_zone(ground: Ground, card: Rectangle, zone: Polygon) -> Seats:
    rows, columns = np.nonzero(_free(ground, card) & _in_zone(zone, ground.table, ground.radius))
    return Seats(columns * GRID, rows * GRID, card, ground.radius, far=False)


def _free(ground: Ground, lifted: Rectangle) -> Mask:
    window, blocked = _blocked_by(lifted, ground.table, ground.radius)
    blockers = _blockers(ground).copy()
    blockers[window] -= blocked
    return np.asarray(blockers == 0)


@functools.lru_cache(maxsize=64)
def _blockers(ground: Ground) -> NDArray[np.int16]:
    """How many things are in a base's way at each grid point, so that one can be lifted off."""
    line = np.arange(int(ground.table / GRID) + 1) * GRID
    off_table = further_than(ground.radius - np.minimum(line, ground.table - line), 0)
    blockers: NDArray[np.int16] = (off_table[:, None] | off_table[None, :]).astype(np.int16)
    for shape in ground.obstacles:
        window, blocked = _blocked_by(shape, ground.table, ground.radius)
        blockers[window] += blocked
    return blockers


@functools.lru_cache(maxsize=4096)
def _blocked_by(shape: Shape, table: int, radius: float) -> tuple[Window, Mask]:
    window, xs, ys = _around(shape, radius, table)
    return window, bases_overlap(shape, xs, ys, radius)


@functools.lru_cache(maxsize=64)
def _in_zone(zone: Polygon, table: int, radius: float) -> Mask:
    line = np.arange(int(table / GRID) + 1) * GRID
    return bases_inside(zone, line[None, :], line[:, None], radius)


def _around(shape: Shape, margin: float, table: int) -> tuple[Window, Floats, Floats]:
    """The part of the table's grid near a shape: its slices, a row of x and a column of y."""

    def span(low: float, high: float) -> slice:
        last = min(int(table / GRID), math.ceil((high + margin) / GRID))
        return slice(max(0, math.floor((low - margin) / GRID)), last + 1)

    west, south, east, north = bounds(shape)
    rows, columns = span(south, north), span(west, east)
    xs = np.arange(columns.start, columns.stop)[None, :] * GRID
    ys = np.arange(rows.start, rows.stop)[:, None] * GRID
    return (rows, columns), xs, ys
