"""Searching the grid for places where a Command Card may lie (G4, F10)."""

import functools
import math
from typing import NamedTuple

import numpy as np

from warband_rules.first_blood.measure import Cards, Floats, Mask, bounds, further_than
from warband_rules.first_blood.shapes import Polygon, Rectangle, Shape

GRID = 0.25
_GLANCE = 3.0
"""A multiple of the grid. On all but a crowded table, these few points already hold a place."""
_ANGLES = (0, 90)

Size = tuple[float, float]


class Room(NamedTuple):
    """What decides where one side's next card may lie."""

    zone: Polygon
    size: Size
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
    spots, gaps = _glance(room)
    if not further_than(gaps, room.gap).any():
        spots, gaps = _clear_spots(room)
    for fall in range(math.ceil(room.gap) + 1):
        gap = max(0.0, room.gap - fall)
        if (legal := further_than(gaps, gap)).any():
            return Places(gap, spots[legal][:: 1 + int(legal.sum()) // 512].copy())
    return None


def _clear_spots(room: Room) -> tuple[Floats, Floats]:
    """The points at which the card, at 0° or 90°, obeys F8 and F10; and its gap at each."""
    spots, gaps = [], []
    for angle in _ANGLES:
        cards = _in_zone(room.zone, room.size, angle, GRID)
        cards = cards.only(cards.overlaps(room.obstacles).sum(axis=1) == 0)
        spots.append(np.column_stack([cards.centres, np.full(len(cards.centres), angle)]))
        gaps.append(cards.gaps(room.enemies).min(axis=1, initial=np.inf))
    return np.concatenate(spots), np.concatenate(gaps)


def _glance(room: Room) -> tuple[Floats, Floats]:
    """The same for a few points. Each shape is measured once, since bots imagine many tables."""
    zone, size = room.zone, room.size
    _, spots = _glanced_at(zone, size)
    clear, gaps = np.ones(len(spots), dtype=bool), np.full(len(spots), np.inf)
    for shape in room.obstacles:
        clear &= ~_blocked_by(shape, zone, size)
    for enemy in room.enemies:
        gaps = np.minimum(gaps, _gaps_to(enemy, zone, size))
    return spots[clear], gaps[clear]


@functools.lru_cache(maxsize=16)
def _glanced_at(zone: Polygon, size: Size) -> tuple[list[Cards], Floats]:
    turned = {angle: _in_zone(zone, size, angle, _GLANCE) for angle in _ANGLES}
    spots = [np.column_stack([c.centres, np.full(len(c.centres), a)]) for a, c in turned.items()]
    return [*turned.values()], np.concatenate(spots)


@functools.lru_cache(maxsize=1024)
def _blocked_by(shape: Shape, zone: Polygon, size: Size) -> Mask:
    return np.concatenate([cards.overlaps([shape])[:, 0] for cards in _glanced_at(zone, size)[0]])


@functools.lru_cache(maxsize=512)
def _gaps_to(enemy: Rectangle, zone: Polygon, size: Size) -> Floats:
    return np.concatenate([cards.gaps([enemy])[:, 0] for cards in _glanced_at(zone, size)[0]])


def _in_zone(zone: Polygon, size: Size, angle: int, step: float) -> Cards:
    west, south, east, north = bounds(zone)
    xs = np.arange(math.ceil(west / step), math.floor(east / step) + 1) * step
    ys = np.arange(math.ceil(south / step), math.floor(north / step) + 1) * step
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    cards = Cards(Rectangle(0, 0, *size, angle), centres)
    return cards.only(cards.inside(zone))
