"""Scenes as text for a terminal."""

from collections.abc import Sequence

from warband_core.drawing.lettering import clip, length, pad, wrap
from warband_core.drawing.text.grid import grid_lines
from warband_core.drawing.text.plan import plan_lines
from warband_core.rules.interface.scene import Facts, Grid, Plan, Scene

WIDTH = 100


def draw_text(scenes: Sequence[Scene]) -> str:
    """The scenes one below the other, at most 100 columns wide, with no final line break."""
    return "\n\n".join(
        "\n".join(line.rstrip() for line in (*wrap(scene.title, WIDTH, 2), *_lines(scene)))
        for scene in scenes
    )


def _lines(scene: Scene) -> list[str]:
    match scene:
        case Grid():
            return grid_lines(scene, WIDTH)
        case Plan():
            return plan_lines(scene, WIDTH)
        case Facts():
            return _facts_lines(scene)


def _facts_lines(facts: Facts) -> list[str]:
    names = [f"  {clip(name, WIDTH // 3)}: " for name, _ in facts.items]
    indent = max(map(length, names), default=0)
    return [
        pad("" if n else name, indent) + line
        for name, (_, value) in zip(names, facts.items, strict=True)
        for n, line in enumerate(wrap(value, WIDTH - indent, 8) or [""])
    ]
