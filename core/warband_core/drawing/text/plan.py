"""A Plan as a map of characters, with a legend."""

from collections import defaultdict
from math import ceil

from warband_core.drawing.geometry import (
    NO_SIZE,
    Shape,
    bounds,
    chords,
    drawable,
    extent,
    has_size,
    round_step,
)
from warband_core.drawing.key import role_in_words
from warband_core.drawing.lettering import clip, plain, wrap
from warband_core.rules.interface.scene import Plan, Role

# Nobody's, side a's and side b's.
_GLYPHS: dict[Role, str] = {
    "area": "'.:",
    "ground": "░~^",
    "solid": "█▓▒",
    "marker": "+*x",
    "token": "#AB",
    "figure": "oab",
}
_RULER = 6
"""Rows between the ruler's numbers."""


def plan_lines(plan: Plan, width: int) -> list[str]:
    if not has_size(plan):
        return [NO_SIZE]
    shapes, note = drawable(plan)
    # A character is about twice as tall as it is wide, so a row spans two columns' length.
    most_rows = (width - 4) // 2
    while True:
        step = round_step(max(plan.width, plan.height) / most_rows)
        lines = _map(plan, shapes, step)
        if max(map(len, lines)) <= width:
            break
        most_rows -= 1  # The ruler's numbers are long.
    lines.append(clip(f"{extent(plan)}; north is up; a row is {step:g} {plan.unit}", width))
    return lines + _legend(plan, shapes, width) + wrap(note, width, 1)


def _map(plan: Plan, shapes: list[Shape], step: float) -> list[str]:
    across = ceil(2 * plan.width / step)
    rows = [[" "] * across for _ in range(ceil(plan.height / step))]
    for shape in shapes:
        _paint(rows, shape, step)

    numbers = {row: f"{row * step:g}" for row in range(0, len(rows), _RULER)}
    margin = max(map(len, numbers.values()))
    ticks = range(0, across, 2 * _RULER)
    body = [
        f"{numbers.get(n, ''):>{margin}}{'┤' if n in numbers else '│'}{''.join(row)}│"
        for n, row in enumerate(rows)
    ]
    indent = " " * margin
    return [
        f"{indent}┌{'─' * across}┐",
        *reversed(body),
        f"{indent}└{''.join('┬' if x in ticks else '─' for x in range(across))}┘",
        f"{indent} {''.join(f'{x * step / 2:<{2 * _RULER}g}' for x in ticks)}".rstrip(),
    ]


def _paint(rows: list[list[str]], shape: Shape, step: float) -> None:
    """Fill the characters whose middles the shape covers; too small a shape still gets one."""
    glyph, box, across = _glyph(shape), bounds(shape), len(rows[0])
    painted = False
    # One character for each small figure, so that they can be counted.
    small = shape.role == "figure" and box.north - box.south <= 1.5 * step
    if shape.role != "marker" and not small:
        for n in range(max(int(box.south / step), 0), min(ceil(box.north / step), len(rows))):
            for west, east in chords(shape, (n + 0.5) * step):
                first, stop = (ceil(2 * x / step - 0.5) for x in (west, east))
                for column in range(max(first, 0), min(stop, across)):
                    rows[n][column] = glyph
                    painted = True
    x, y = box.middle
    if not painted and 0 <= 2 * x / step <= across and 0 <= y / step <= len(rows):
        rows[min(int(y / step), len(rows) - 1)][min(int(2 * x / step), across - 1)] = glyph


def _legend(plan: Plan, shapes: list[Shape], width: int) -> list[str]:
    """A line for each glyph, which says where its labelled shapes are."""
    kinds: dict[str, dict[str, list[Shape]]] = defaultdict(lambda: defaultdict(list))
    for shape in shapes:
        side = f", side {shape.side.upper()}" if shape.side else ""
        kind = f"{_glyph(shape)} {role_in_words(plan, shape.role)}{side}"
        kinds[kind][plain(shape.label)].append(shape)
    lines = []
    for kind, by_label in kinds.items():
        places = "; ".join(_place(label, alike) for label, alike in by_label.items() if label)
        first, *rest = wrap(f"{kind}: {places}" if places else kind, width - 4, 12)
        lines += [f"  {first}", *(f"    {line}" for line in rest)]
    return lines


def _place(label: str, alike: list[Shape]) -> str:
    if len(alike) > 1:
        return f"{clip(label, 40)} ×{len(alike)}"
    x, y = bounds(alike[0]).middle
    return f"{clip(label, 40)} ({x:.4g}, {y:.4g})"


def _glyph(shape: Shape) -> str:
    return _GLYPHS[shape.role][(None, "a", "b").index(shape.side)]
