"""A First Blood scenario with secret objectives and weather that is rolled for."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from warband_core import (
    SIDES,
    Action,
    Ended,
    Event,
    Facts,
    Manifest,
    Name,
    Offer,
    Refusal,
    Result,
    Rolled,
    RollWanted,
    Secret,
    Side,
    Value,
    View,
    hookimpl,
    other_side,
    side_of,
)
from warband_rules import first_blood

PACK = b"""
name = "Sealed Orders"

[first-blood.scenarios.sealed-orders]
name = "Sealed Orders"
zone_a = { x = [0, "T"], y = [0, "5T/12"] }
zone_b = { x = [0, "T"], y = ["7T/12", "T"] }
markers = [["T/2", "T/2"]]
rounds = 2
tactics = ["blood-oath", "sworn-guard"]

[sealed-orders.objectives.headhunt]
name = "Headhunt"
goal = "kill"
vp = 3

[sealed-orders.objectives.stand-fast]
name = "Stand Fast"
goal = "hold"
vp = 4

[sealed-orders.objectives.bring-them-home]
name = "Bring Them Home"
goal = "survive"
vp = 2
"""
WEATHER = "the weather"


class Objective(Value):
    name: str
    goal: Literal["kill", "hold", "survive"]
    vp: int


class Content(Value):
    objectives: dict[str, Objective] = {}


class Choose(Action, tag="sealed-orders.choose"):
    objective: Name


class Sealed(Event, tag="sealed-orders.sealed"):
    side: Side


class Chosen(Event, tag="sealed-orders.chosen"):
    side: Side
    objective: str


class WeatherSet(Event, tag="sealed-orders.weather-set"):
    twist: str


class Unsealed(Event, tag="sealed-orders.unsealed"):
    side: Side
    objective: str


class State(Value):
    sealed: tuple[Side, ...] = ()
    objectives: dict[Side, str] = {}
    twist: str | None = None


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="sealed-orders",
        summary="Each side has a secret objective, and the weather is rolled for.",
        requires=["first-blood"],
        actions=[Choose],
        events=[Sealed, Chosen, WeatherSet, Unsealed],
        state=State,
        content=Content,
        packs=[PACK],
    )


def choosing(game: View, side: Side) -> bool:
    return game.state(first_blood.State).phase == "scored" and side not in game.state(State).sealed


def earned(game: View, side: Side) -> int:
    table = game.state(first_blood.State)
    objective = game.content(Content).objectives[game.state(State).objectives[side]]
    met = {
        "kill": any(card.destroyed for card in table.cards_of(other_side(side))),
        "hold": side in table.holders.values(),
        "survive": not any(card.destroyed for card in table.cards_of(side)),
    }
    return objective.vp if met[objective.goal] else 0


@hookimpl
def first_blood_holds_battle(game: View) -> bool:
    return game.state(State).twist is None


@hookimpl
def first_blood_twists(game: View) -> list[str]:
    twist = game.state(State).twist
    return [twist] if twist else []


@hookimpl
def offers(game: View, seat: str) -> list[Offer]:
    if not choosing(game, side_of(seat)):
        return []
    objectives = game.content(Content).objectives
    return [Offer(f"Secret objective: {o.name}", Choose(key)) for key, o in objectives.items()]


@hookimpl
def check(game: View, seat: str, action: Action) -> Refusal | None:
    if not isinstance(action, Choose):
        return None
    if not choosing(game, side_of(seat)):
        return Refusal("SO1", "Each side chooses one objective, just before the battle")
    if action.objective not in game.content(Content).objectives:
        return Refusal("SO1", "There is no such objective")
    return None


@hookimpl
def decide(seat: str, action: Action) -> list[Event | Secret] | None:
    if isinstance(action, Choose):
        side = side_of(seat)
        return [Secret(side, Chosen(side, action.objective)), Sealed(side)]
    return None


@hookimpl
def react(game: View, events: Sequence[Event]) -> list[Event] | None:
    for event in events:
        if isinstance(event, Sealed) and len(game.state(State).sealed) == 2:
            entered = game.options(first_blood.Options).dice == "entered"
            return [RollWanted(WEATHER, entered=entered)]
        if isinstance(event, Rolled) and event.purpose == WEATHER:
            total = event.faces["a"][0] + event.faces["b"][0]
            return [WeatherSet("dawn-mist" if total < 7 else "rising-water")]
    return None


@hookimpl
def conclude(game: View, result: Result) -> list[Event]:
    """Objectives score however the battle ends, but cannot save a side that has left it."""
    events: list[Event] = []
    score = dict(result.score)
    for side, objective in sorted(game.state(State).objectives.items()):
        events.append(Unsealed(side, objective))
        if vp := earned(game, side):
            events.append(first_blood.Scored(side, vp, "their objective"))
            score[side] += vp
    if result.reason in ("concession", "wipe-out") or score["a"] == score["b"]:
        return [*events, Ended(Result(result.winner, result.reason, score))]
    return [*events, Ended(Result(max(SIDES, key=score.__getitem__), "victory-points", score))]


@hookimpl
def evolve(state: State, events: Sequence[Event]) -> State:
    for event in events:
        if isinstance(event, Sealed):
            state = replace(state, sealed=(*state.sealed, event.side))
        elif isinstance(event, Chosen | Unsealed):
            state = replace(state, objectives={**state.objectives, event.side: event.objective})
        elif isinstance(event, WeatherSet):
            state = replace(state, twist=event.twist)
    return state


@hookimpl
def describe(game: View, event: Event) -> str | None:
    objectives = game.content(Content).objectives
    match event:
        case Sealed(side):
            return f"{{{side}}} seals their orders."
        case Chosen(side, objective):
            return f"{{{side}}} secretly chooses {objectives[objective].name}."
        case WeatherSet(twist):
            return f"The weather brings {game.content(first_blood.Content).twists[twist].name}."
        case Unsealed(side, objective):
            return f"{{{side}}} reveals {objectives[objective].name}."
    return None


@hookimpl
def scene(game: View) -> list[Facts]:
    known, objectives = game.state(State).objectives, game.content(Content).objectives
    items = tuple((f"{{{side}}}", objectives[key].name) for side, key in sorted(known.items()))
    return [Facts("Objectives", items)] if items else []


@hookimpl
def traits(game: View, side: Side) -> dict[str, list[str]]:
    chosen = game.state(State).objectives.get(side)
    return {"objective": [game.content(Content).objectives[chosen].name]} if chosen else {}
