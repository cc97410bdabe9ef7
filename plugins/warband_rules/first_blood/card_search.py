"""Searching the grid for places where a Command Card may lie (G4, F10)."""

import functools
import math
from typing import NamedTuple

import numpy as np

from warband_rules.first_blood.measure import Cards, Floats, bounds, further_than
from warband_rules.first_blood.shapes import Polygon, Rectangle, Shape

GRID = 0.25
_GLANCE = 3.0
"""A multiple of the grid. On all but a crowded table, these few points already hold a place."""


class Room(NamedTuple):
    """What decides where one side's next card may lie."""

    zone: Polygon
    size: tuple[float, float]
    obstacles: tuple[Shape, ...]
    enemies: tuple[Rectangle, ...]
    gap: float


class Places(NamedTuple):
    gap: float
    """The distance to keep from enemy cards: the usual one, or what it had to fall to."""
    spots: Floats
    """Some legal places, as rows of x, y and angle. Never empty."""


@functools.lru_cache(maxsize=512)
def find_places(room: Room) -> Places | None:
    """None if there is no place even at 0"."""
    spots, gaps = _clear_spots(room, _GLANCE)
    if not further_than(gaps, room.gap).any():
        spots, gaps = _clear_spots(room, GRID)
    for fall in range(math.ceil(room.gap) + 1):
        gap = max(0.0, room.gap - fall)
        if (legal := further_than(gaps, gap)).any():
            return Places(gap, spots[legal][:: 1 + int(legal.sum()) // 512].copy())
    return None


def _clear_spots(room: Room, step: float) -> tuple[Floats, Floats]:
    """The points at which the card, at 0° or 90°, obeys F8 and F10; and its gap at each."""
    west, south, east, north = bounds(room.zone)
    xs = np.arange(math.ceil(west / step), math.floor(east / step) + 1) * step
    ys = np.arange(math.ceil(south / step), math.floor(north / step) + 1) * step
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    spots, gaps = [], []
    for angle in (0, 90):
        cards = Cards(Rectangle(0, 0, *room.size, angle), centres)
        cards = cards.only(cards.inside(room.zone))
        cards = cards.only(cards.overlaps(room.obstacles).sum(axis=1) == 0)
        spots.append(np.column_stack([cards.centres, np.full(len(cards.centres), angle)]))
        gaps.append(cards.gaps(room.enemies).min(axis=1, initial=np.inf))
    return np.concatenate(spots), np.concatenate(gaps)
