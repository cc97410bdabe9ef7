"""What is agreed when a game is created. `None` lifts a limit."""

from typing import Annotated, Literal

from msgspec import Meta

from warband_core import Name, Value, View

Positive = Annotated[int, Meta(ge=1, le=1_000_000)]


class Options(Value):
    units_per_player: Annotated[
        Annotated[Positive, Meta(title="For all")]
        | Annotated[dict[Name, Positive], Meta(title="By seat")],
        Meta(description="A seat that is left out fields one (W2)."),
    ] = 1
    unit_points: Annotated[
        Positive | None, Meta(description="The most that a loadout may cost (W7).")
    ] = 100
    own_cards: Annotated[
        bool, Meta(description="Players may invent cards, of any POWER and for no points (W7).")
    ] = True
    quiet_rounds: Annotated[
        Positive | None, Meta(description="This many in a row with no damage draw the game (W22).")
    ] = 3
    max_rounds: Annotated[
        Positive | None, Meta(description="The game is drawn after this many (W22).")
    ] = 20
    armour_strike: Annotated[
        Literal["full", "half"],
        Meta(description="How much of its strength it takes off ARMOUR (W13)."),
    ] = "full"
    defender_armour: Annotated[
        Annotated[int, Meta(ge=0, le=3)] | None,
        Meta(description="Extra for each Defender Unit. Left empty, the deployment says (W4)."),
    ] = None
    repeat_cards: Annotated[
        bool,
        Meta(
            title="Play a card again in one round",
            description="A SLOW Unit may then strike twice with one weapon (W24).",
        ),
    ] = False
    across_middle: Annotated[
        bool,
        Meta(
            title="Count distance across the middle",
            description="Each side has its own NEAR and FAR, and melee is only in CLOSE (W25).",
        ),
    ] = False
    consequences: Annotated[
        bool,
        Meta(
            title="Consequences by consent",
            description="A player may propose a change with its story, such as a falling bridge. "
            "It happens if the other side agrees (W26).",
        ),
    ] = False
    close_quarters: Annotated[
        bool, Meta(description="A strike at an enemy in your own zone has 1 more strength (W27).")
    ] = False
    hold_close: Annotated[
        bool,
        Meta(
            title="Hold CLOSE to win",
            description="In place of a draw, the side with more POWER in CLOSE wins, "
            "or the Defender if they are level (W28).",
        ),
    ] = False
    place_in_turns: Annotated[
        bool, Meta(description="The sides place one Unit each in turn, Aggressor first (W29).")
    ] = False


def units_of(game: View, seat: str) -> int:
    """W2: how many Units a seat fields."""
    units = game.options(Options).units_per_player
    return units if isinstance(units, int) else units.get(seat, 1)
