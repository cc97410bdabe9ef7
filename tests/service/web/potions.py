"""A whole game whose offer has no steps or inputs: whoever brews first wins."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from warband_core import (
    Action,
    Cell,
    Counter,
    Ended,
    Face,
    Grid,
    Heading,
    InHand,
    Manifest,
    Offer,
    Piece,
    Refusal,
    Result,
    Stage,
    Step,
    Value,
    hookimpl,
    side_of,
)


class Herb(Value, tag="herb"):
    name: str
    dried: bool = False


class Stone(Value, tag="stone"):
    carats: Annotated[float, Meta(gt=0, le=9)]
    inside: "Stone | None" = None


class Brew(Action, tag="potions.brew"):
    name: Annotated[str, Meta(description="What the label says.")]
    heat: Literal["low", "high"] = "low"
    stirs: Annotated[int, Meta(ge=1, le=9)] | None = 3
    hours: tuple[int, int] = (9, 17)
    parts: tuple[Herb | Stone, ...] = ()
    doses: dict[str, int] = {}
    note: Any = None


class Brewing:
    @hookimpl
    def waiting_for(self, game):
        return game.seats

    @hookimpl
    def offers(self):
        return [Offer("Brew <b>tea</b>", Brew("Tea", parts=(Herb("mint"),)), open_ended=True)]

    @hookimpl
    def hand(self):
        moon = Step("Moon", face=Face("<Moonwater>", "potion", "Glows.", (("Doses", 2),)))
        return [InHand((moon,), Refusal("P2", "Wait for the night"))]

    @hookimpl
    def scene(self):
        pot = Piece("pot", "a", "<Pot>", (Counter("Heat", 2),), ("Dented",))
        halves = Heading("Cold", 2, "a"), Heading("Hot", 2, "b")
        return [Grid("Bench", ("Top",), tuple("WXYZ"), (Cell(0, 2, (pot,)),), halves)]

    @hookimpl
    def check(self, action):
        scalded = isinstance(action, Brew) and action.heat == "high" and action.stirs
        return Refusal("P1", "Never stir <i>boiling</i> potions") if scalded else None

    @hookimpl
    def decide(self, seat, action):
        won = Result(side_of(seat), "brewed", {"a": 0, "b": 0})
        return [Ended(won)] if isinstance(action, Brew) else None


class NoFighting:
    pass


@hookimpl
def manifest():
    return Manifest(
        name="potions", deployment=Stage(Brewing(), [Brew]), combat=Stage(NoFighting(), [])
    )
