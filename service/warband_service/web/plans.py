"""A Plan laid out for a page. It is measured for a phone, and only gains room on a wider screen."""

from typing import NamedTuple

from warband_core.drawing.geometry import NO_SIZE, Shape, drawable, has_size, round_step
from warband_core.drawing.key import KeyLine, key_lines
from warband_core.drawing.svg.labels import Label, place_labels
from warband_core.rules.interface.scene import Plan

_LETTERS_ACROSS = 22
"""With its rulers the plan is 24.5 letters wide, which makes them 12 px in a box of 294 px."""


class PlanLayout(NamedTuple):
    """What `parts/plan.html` draws. `letter` is the size of its lettering, in the plan's units."""

    letter: float
    ticks: list[float]
    shapes: list[Shape]
    labels: list[Label]
    key: list[KeyLine]
    note: str


def lay_out(plan: Plan) -> PlanLayout:
    if not has_size(plan):
        return PlanLayout(0, [], [], [], [], NO_SIZE)
    (shapes, note), longest = drawable(plan), max(plan.width, plan.height)
    letter = longest / _LETTERS_ACROSS
    step = 6 if longest % 6 == 0 and 18 <= longest <= 60 else round_step(longest / 8)
    ticks = [n * step for n in range(int(longest / step + 1e-9) + 1)]
    labels = place_labels(plan, shapes, letter)
    return PlanLayout(letter, ticks, shapes, labels, key_lines(plan, shapes), note)
