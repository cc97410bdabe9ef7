"""Searching the grid for room for Warriors: the reference fill, and Surrounded! (G4, F14)."""

import functools
import math
from typing import NamedTuple

import numpy as np

from warband_rules.first_blood.card_search import GRID
from warband_rules.first_blood.measure import (
    Floats,
    Mask,
    bases_overlap,
    bounds,
    depths_in,
    distances,
    further_than,
)
from warband_rules.first_blood.shapes import Circle, Point, Polygon, Rectangle, Shape

Window = tuple[slice, slice]

_BATCH = 512
_LARGEST_RADIUS = 3.0
"""Of a 150 mm base, rounded up (G2)."""


class Ground(NamedTuple):
    """All that a base of one size must keep off, the card that is being revealed included."""

    table: int
    radius: float
    obstacles: tuple[Shape, ...]


class FreeSpots:
    """The grid points that are still free, in order of distance from a point."""

    def __init__(self, xs: Floats, ys: Floats, centre: Point, radius: float, far: bool) -> None:
        # In whole hundredths, so that ties are exact.
        dx, dy = np.rint((xs - centre[0]) * 100), np.rint((ys - centre[1]) * 100)
        squared = dx * dx + dy * dy
        # The points come by row, so a stable sort breaks ties by lower y and then lower x.
        order = np.argsort(-squared if far else squared, kind="stable")
        self._further = xs[order], ys[order]
        self._xs: Floats = np.empty(0)
        self._ys: Floats = np.empty(0)
        self._radius = radius
        self._taken: list[Point] = []

    def first(self) -> Point | None:
        # A zone has thousands of points, and the Warriors seldom come past the first few hundred.
        while not len(self._xs) and len(self._further[0]):
            xs, ys = (each[:_BATCH] for each in self._further)
            self._further = self._further[0][_BATCH:], self._further[1][_BATCH:]
            self._xs, self._ys = self._clear_of(self._taken, xs, ys)
        return (float(self._xs[0]), float(self._ys[0])) if len(self._xs) else None

    def take(self, point: Point) -> None:
        self._taken.append(point)
        self._xs, self._ys = self._clear_of([point], self._xs, self._ys)

    def _clear_of(self, bases: list[Point], xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        centres, radius = np.array(bases).reshape(-1, 2, 1), self._radius
        overlaps = bases_overlap(
            Circle(0, 0, radius), xs - centres[:, 0], ys - centres[:, 1], radius
        )
        clear = ~overlaps.any(axis=0)
        return xs[clear], ys[clear]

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
    xs, ys = _free_in_reach(ground, card, reach)
    for far in (False, True):
        seated = FreeSpots(xs, ys, (card.x, card.y), ground.radius, far).fill(count)
        if len(seated) == count:
            return seated
    return None


@functools.lru_cache(maxsize=256)
def fill_towards(
    ground: Ground, card: Rectangle, reach: float, count: int, goal: Point
) -> tuple[Point, ...] | None:
    """A place for every Warrior, as near to `goal` as may be. It only suggests, and never rules."""
    spots = FreeSpots(*_free_in_reach(ground, card, reach), goal, ground.radius, far=False)
    return seated if len(seated := spots.fill(count)) == count else None


def _free_in_reach(ground: Ground, card: Rectangle, reach: float) -> tuple[Floats, Floats]:
    window, xs, ys = _around(card, reach, ground.table)
    within = ~further_than(distances(card, xs, ys) + ground.radius, reach)
    free = _free(ground, card)[window] & within
    xs, ys = np.broadcast_arrays(xs, ys)
    return xs[free], ys[free]


def seats_in_zone(ground: Ground, card: Rectangle, zone: Polygon) -> FreeSpots:
    inside = ~further_than(ground.radius, _depths(zone, ground.table))
    rows, columns = np.nonzero(_free(ground, card) & inside)
    return FreeSpots(columns * GRID, rows * GRID, (card.x, card.y), ground.radius, far=False)


def _free(ground: Ground, lifted: Rectangle) -> Mask:
    nearest, second = _clearances(ground.obstacles, ground.table)
    window, own = _distances_around(lifted, ground.table)
    room = nearest.copy()
    room[window] = np.where(own <= nearest[window], second[window], nearest[window])
    return np.asarray(~further_than(ground.radius, room))


@functools.lru_cache(maxsize=32)
def _clearances(obstacles: tuple[Shape, ...], table: int) -> tuple[Floats, Floats]:
    """From each grid point to the nearest thing, and to the next, so that a card can be lifted."""
    line = np.arange(int(table / GRID) + 1) * GRID
    to_edge = np.minimum(line, table - line)
    nearest = np.minimum(to_edge[:, None], to_edge[None, :])
    second = np.full_like(nearest, np.inf)
    for shape in obstacles:
        window, away = _distances_around(shape, table)
        second[window] = np.minimum(second[window], np.maximum(nearest[window], away))
        nearest[window] = np.minimum(nearest[window], away)
    return nearest, second


@functools.lru_cache(maxsize=1024)
def _distances_around(shape: Shape, table: int) -> tuple[Window, Floats]:
    window, xs, ys = _around(shape, _LARGEST_RADIUS, table)
    return window, distances(shape, xs, ys)


@functools.lru_cache(maxsize=16)
def _depths(zone: Polygon, table: int) -> Floats:
    line = np.arange(int(table / GRID) + 1) * GRID
    return depths_in(zone, line[None, :], line[:, None])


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
