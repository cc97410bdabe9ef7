"""What is agreed when a game is created."""

from typing import Annotated, Literal

from msgspec import Meta

from warband_core import Name, Value
from warband_rules.first_blood.shapes import MOST_PIECES, Shape

TABLES = range(24, 49)

LayoutId = Annotated[Name, Meta(extra_json_schema={"x-ids-of": "layouts"})]
CardSide = Annotated[float, Meta(ge=1, le=5)]


Terrain = (
    Annotated[LayoutId, Meta(title="A ready-made layout")]
    | Annotated[tuple[Shape, ...], Meta(max_length=MOST_PIECES, title="These pieces")]
)


class Options(Value):
    points: Annotated[
        int, Meta(ge=1, le=1_000_000, description="The most that a list may cost (F1).")
    ] = 500
    scenario: Annotated[Name, Meta(extra_json_schema={"x-ids-of": "scenarios"})] = "the-ford"
    table: Annotated[
        int, Meta(ge=TABLES[0], le=TABLES[-1], description="Its side, in inches (F3).")
    ] = 48
    positions: Annotated[
        Literal["tracked", "untracked"],
        Meta(description="Untracked: deploy on a real table, and type no coordinates (R0)."),
    ] = "tracked"
    card_size: Annotated[tuple[CardSide, CardSide], Meta(description="In inches (F7).")] = (
        2.5,
        3.5,
    )
    dice: Annotated[
        Literal["rolled", "entered"],
        Meta(description="Entered: roll real dice, and type them in (F5)."),
    ] = "rolled"
    terrain: Annotated[
        Terrain | None, Meta(description="With none, the players agree on it (F4).")
    ] = None
