"""What is agreed when a game is created."""

from typing import Annotated, Literal

from msgspec import Meta

from warband_core import Name, Value
from warband_rules.first_blood.shapes import MOST_PIECES, Shape

TABLES = range(24, 49)

LayoutId = Annotated[Name, Meta(extra_json_schema={"x-ids-of": "layouts"})]
CardSide = Annotated[float, Meta(ge=1, le=5)]


class Options(Value):
    points: Annotated[int, Meta(ge=1, le=1_000_000)] = 500
    """F1: the most that a list may cost."""
    scenario: Annotated[Name, Meta(extra_json_schema={"x-ids-of": "scenarios"})] = "the-ford"
    table: Annotated[int, Meta(ge=TABLES[0], le=TABLES[-1])] = 48
    """F3: the table's side in inches."""
    positions: Literal["tracked", "untracked"] = "tracked"
    """R0: `untracked` deploys on a real table, with no coordinates typed."""
    card_size: tuple[CardSide, CardSide] = (2.5, 3.5)
    dice: Literal["rolled", "entered"] = "rolled"
    """F5: `entered` uses physical dice."""
    terrain: LayoutId | Annotated[tuple[Shape, ...], Meta(max_length=MOST_PIECES)] | None = None
    """F4: a layout's id, or pieces, fixed by an organiser. Otherwise the players agree on it."""
