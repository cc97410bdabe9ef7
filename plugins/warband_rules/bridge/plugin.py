"""The entry point. The bridge works only through the hooks and events of the two that it joins."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import islice

from warband_core import (
    SIDES,
    Action,
    Event,
    Face,
    Facts,
    Manifest,
    Mistake,
    Offer,
    Refusal,
    RoundBegan,
    Rulebook,
    Scene,
    Side,
    View,
    hookimpl,
    side_of,
)
from warband_rules import first_blood, warband
from warband_rules.bridge import appraisal, faces, lanes, rounds, units
from warband_rules.bridge.content import Content, content_mistakes, tactic_of, twists_now
from warband_rules.bridge.lanes import DeclareLanes, LanesDeclared, State


@hookimpl
def manifest() -> Manifest:
    return Manifest(
        name="bridge",
        summary="Lets First Blood deploy the forces and Warband fight the battle.",
        version=1,
        joins=("first-blood", "warband"),
        actions=[DeclareLanes],
        events=[LanesDeclared],
        state=State,
        content=Content,
        packs=[files("warband_rules.bridge").joinpath("starter.toml").read_bytes()],
        rulebook=Rulebook.read(files("warband_rules.bridge") / "rulebook"),
    )


@hookimpl
def review_content(game: View) -> Sequence[Mistake]:
    return list(islice(content_mistakes(game), 20))


@hookimpl
def check_setup(game: View) -> Refusal | None:
    if game.options(first_blood.Options).positions == "untracked":
        return Refusal("R0", "Warband's zones come from the Warriors' positions; track them")
    return None


@hookimpl
def waiting_for(game: View) -> Sequence[str]:
    return [f"{side}1"] if (side := lanes.side_to_declare(game)) else ()


@hookimpl
def offers(game: View, seat: str) -> Sequence[Offer]:
    side = side_of(seat)
    return list(lanes.lane_offers(game, side)) if side == lanes.side_to_declare(game) else ()


@hookimpl
def prompt(game: View, seat: str) -> str | None:
    if lanes.side_to_declare(game):
        meanings = "; ".join(f"{n.upper()} {does}" for n, does in warband.LANE_MEANINGS.items())
        return (
            "Deployment is over, so the map gives way to the battle board. Each Command Card, "
            "with its Warriors, is now one piece: a Unit, in the zone where they stood (B2). "
            f"Give each a lane: {meanings}. Two strikes need two weapons (B3)."
        )
    if game.state(first_blood.State).phase == "supremacy":
        roll = first_blood.prompt_for(game, side_of(seat)) or ""
        return " ".join([roll, *rounds.coming_rules(game)])
    if game.state(first_blood.State).phase == "revealing":
        zone = "Near the table's centre it will fight in CLOSE, further out in NEAR or FAR (B2)."
        return f"{first_blood.prompt_for(game, side_of(seat))} {zone}"
    return None


@hookimpl
def check(game: View, seat: str, action: Action) -> Refusal | None:
    if isinstance(action, DeclareLanes):
        return lanes.lanes_refusal(game, side_of(seat), action)
    return rounds.closing_in_refusal(game, action) if isinstance(action, warband.Play) else None


@hookimpl
def decide(game: View, seat: str, action: Action) -> Sequence[Event] | None:
    if isinstance(action, DeclareLanes):
        return lanes.lanes_declared(game, side_of(seat), action)
    return None


@hookimpl
def react(game: View, events: Sequence[Event]) -> Sequence[Event]:
    cards, answer = game.state(first_blood.State).cards, list[Event]()
    board = game.state(warband.State).units
    for event in events:
        if isinstance(event, first_blood.PhaseBegan) and event.phase == "scored" and not game.round:
            answer += units.fielded(game)
        elif isinstance(event, RoundBegan):
            answer += rounds.as_round_begins(game, event)
        elif isinstance(event, warband.Incapacitated) and event.unit in cards:
            answer.append(first_blood.WarriorsLost(event.unit, cards[event.unit].remaining))
        elif isinstance(event, first_blood.Destroyed) and (unit := board.get(event.card)):
            # A house rule took its last Warrior, so the Unit goes too.
            answer += [warband.Removed(unit.id)] if unit.power else []
    return answer


@hookimpl
def evolve(state: State, events: Sequence[Event]) -> State | None:
    declared = [event.side for event in events if type(event) is LanesDeclared]
    return State((*state.declared, *declared)) if declared else None


@hookimpl
def describe(event: Event) -> str | None:
    if isinstance(event, LanesDeclared):
        return f"{{{event.side}}} declares lanes."
    # B1: how many Warriors a Unit has matters only on the table.
    return "" if isinstance(event, first_blood.WarriorsLost) else None


@hookimpl
def announce(game: View) -> Sequence[str]:
    """Twists as they start; and B7 in the first round, since the board shows no markers."""
    names = " and ".join(name for name, _ in rounds.new_twists(game, game.round))
    twists = [f"From this round: {names}. See In force, below."] * bool(names and game.fighting)
    if game.round != 1:
        return twists
    zones = {units.zone_at(game, at).upper() for at in first_blood.markers_of(game).values()}
    where = " or ".join(sorted(zones))
    held = f"More POWER in {where} as a round ends holds a marker and scores (B7)."
    return twists + [held] * bool(zones)


@hookimpl
def appraise(game: View, side: Side) -> float:
    return appraisal.worth(game, side)


@hookimpl
def scene(game: View) -> Sequence[Scene]:
    board = game.state(warband.State).units.values()
    waiting = tuple(
        (warband.title_of(game, unit), f"in {unit.zone.upper()}")
        for unit in board
        if unit.zone and not unit.lane
    )
    scenes = [Facts("Waiting for a lane", waiting), Facts("In force", tuple(_in_force(game)))]
    return [facts for facts in scenes if facts.items]


def _in_force(game: View) -> Iterator[tuple[str, str]]:
    printed, bridged = game.content(first_blood.Content).twists, game.content(Content).twists
    for name in first_blood.twists_of(game):
        if name in bridged:
            yield printed[name].name, bridged[name].text
    for side in SIDES:
        if (tactic := first_blood.tactic_of(game, side)) and (text := tactic_of(game, side).text):
            yield f"{tactic.name} ({{{side}}})", text
    for marker, point in first_blood.markers_of(game).items():
        holder = f"the side with more POWER in {units.zone_at(game, point).upper()}"
        yield f"Who holds {first_blood.marker_title(game, marker)}", f"{holder} as a round ends"


@hookimpl
def first_blood_profile_refusal(game: View, profile: first_blood.Listed) -> Refusal | None:
    if profile.id is None:
        own = f"{profile.name} is spelt out, which only Reported combat allows"
        return Refusal("F1", f"{own}; name a profile from the game's packs")
    if profile.id not in game.content(Content).profiles:
        table = f"[bridge.profiles.{profile.id}]"
        return Refusal("B1", f"{profile.name} has no Warband cards; give it some in {table}")
    return None


@hookimpl
def first_blood_face(game: View, kind: str, name: str, face: Face) -> Face | None:
    as_fought = {"profile": faces.profile_face, "tactic": faces.tactic_face}
    return as_fought.get(kind, faces.twist_face)(game, name, face)


@hookimpl
def first_blood_card_title(game: View, card: str) -> str | None:
    unit = game.state(warband.State).units.get(card)
    return warband.title_of(game, unit, unit.side) if unit else None


@hookimpl
def first_blood_holds_battle(game: View) -> bool:
    return len(game.state(State).declared) < 2


@hookimpl
def warband_starting_bonus(game: View, unit: warband.Unit) -> warband.Bonus | None:
    card = game.state(first_blood.State).cards.get(unit.id)
    return units.starting_bonus(game, card) if card else None


@hookimpl
def warband_reach_bonus(game: View, card: warband.Card) -> int:
    return -sum(t.reach_penalty for _, t in twists_now(game)) if card.effect == "strike" else 0


@hookimpl
def warband_strike_bonus(game: View, fury: int) -> int:
    return sum(fury * (t.fury_value - 1) - t.strength_penalty for _, t in twists_now(game))


@hookimpl
def warband_strike_bonus_name(game: View, fury: int) -> str | None:
    printed = game.content(first_blood.Content).twists
    names = (n for n, t in twists_now(game) if t.strength_penalty or fury * (t.fury_value - 1))
    return " and ".join(printed[name].name for name in names) or None


@hookimpl
def warband_holders(game: View) -> dict[str, Side]:
    return rounds.marker_holders(game)
