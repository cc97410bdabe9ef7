"""A Plan laid out for a page. It is measured for a phone, and only gains room on a wider screen."""

from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from warband_core.drawing.geometry import NO_SIZE, Shape, drawable, has_size, round_step
from warband_core.drawing.key import KeyLine, key_lines
from warband_core.drawing.svg.labels import Label, place_labels
from warband_core.rules.interface.scene import Plan

_LETTERS_ACROSS = 21
"""With its rulers the plan is under 24 letters wide and 23 tall: 12 px in a box of 288 by 276."""


class PlanLayout(NamedTuple):
    """What `parts/plan.html` draws. `letter` is the size of its lettering, in the plan's units."""

    letter: float
    ticks: list[float]
    shapes: list[Shape]
    labels: list[Label]
    key: list[KeyLine]
    note: str
    latest: list[Shape]
    """The shapes that the last moves put down or changed."""

    @property
    def latest_id(self) -> int:
        return crc32(repr(self.latest).encode())


def lay_out(plan: Plan, earlier: Plan | None = None) -> PlanLayout:
    if not has_size(plan):
        return PlanLayout(0, [], [], [], [], NO_SIZE, [])
    (shapes, note), longest = drawable(plan), max(plan.width, plan.height)
    letter = longest / _LETTERS_ACROSS
    step = 6 if longest % 6 == 0 and 18 <= longest <= 60 else round_step(longest / 8)
    ticks = [n * step for n in range(int(longest / step + 1e-9) + 1)]
    labels = place_labels(plan, shapes, letter)
    before = {_unnamed(shape) for shape in (earlier or plan).shapes}
    latest = [shape for shape in shapes if _unnamed(shape) not in before]
    return PlanLayout(letter, ticks, shapes, labels, key_lines(plan, shapes), note, latest)


def _unnamed(shape: Shape) -> str:
    return repr(replace(shape, label=""))
