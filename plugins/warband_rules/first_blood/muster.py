"""Mustering a list, in secret until both are in (F1)."""

from collections.abc import Iterator, Sequence

from msgspec.json import schema
from msgspec.structs import asdict, replace

from warband_core import (
    SIDES,
    Action,
    Event,
    Face,
    InHand,
    Offer,
    Pick,
    Picks,
    Refusal,
    Secret,
    Side,
    Step,
    View,
    as_id,
    choose_from,
)
from warband_rules.first_blood import hooks
from warband_rules.first_blood.actions import Muster
from warband_rules.first_blood.battlefield import listed_in
from warband_rules.first_blood.content import MOST_CARDS, Content, Profile
from warband_rules.first_blood.events import ListKnown, Mustered
from warband_rules.first_blood.faces import list_face, profile_face
from warband_rules.first_blood.names import sentence_case
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.state import Listed, State, told_apart
from warband_rules.first_blood.untracked import is_tracked

_OWN_PROFILE = Profile("Warriors", 0, 4)
_PROFILE_SCHEMA = schema(Profile)["$defs"]["Profile"]
_PROFILE_SCHEMA.pop("description", None)
_PROFILE_SCHEMA["properties"]["base_mm"] |= {"title": "Base (mm)"}
_UNMEASURED_SCHEMA = _PROFILE_SCHEMA | {
    "properties": {k: v for k, v in _PROFILE_SCHEMA["properties"].items() if k != "base_mm"}
}


def waiting(game: View) -> list[Side]:
    return [side for side in SIDES if side not in game.state(State).mustered]


def suggested(game: View, side: Side) -> Sequence[tuple[str, tuple[str | Profile, ...]]]:
    """The lists on offer, with their names."""
    legal = [(name, ids) for name, ids in _ready_made(game) if not refusal(game, side, Muster(ids))]
    return legal or _made_up(game, side)


def offers(game: View, side: Side) -> Iterator[Offer]:
    builder = _builder(game, side)
    for name, profiles in suggested(game, side):
        label = f"Muster {name} ({_cost(listed_in(game, profiles))} points)"
        steps = (_step(game, name, profiles),)
        yield Offer(label, Muster(profiles), open_ended=True, steps=steps, inputs=(builder,))


def hand(game: View, side: Side) -> Iterator[InHand]:
    for name, ids in _ready_made(game):
        yield InHand((_step(game, name, ids),), refusal(game, side, Muster(ids)))


def _step(game: View, name: str, profiles: Sequence[str | Profile]) -> Step:
    face = list_face(game, sentence_case(name), listed_in(game, profiles))
    return Step(face.title, face=face)


def _ready_made(game: View) -> list[tuple[str, tuple[str, ...]]]:
    lists = game.content(Content).lists.values()
    names = told_apart([each.name for each in lists])
    return [(name, (*map(as_id, each.profiles),)) for name, each in zip(names, lists, strict=True)]


def _builder(game: View, side: Side) -> Picks:
    def allowed(profile: Listed) -> bool:
        return not game.ask(hooks.first_blood_profile_refusal, game=game, profile=profile)

    def pick(profile: Listed) -> Pick:
        amounts = {"Points": profile.points, "Warriors": profile.warriors}
        face = profile_face(game, profile)
        return Pick(profile.id, profile.name, f"{profile.base_mm:g} mm", "", amounts, face)

    items = tuple(map(pick, filter(allowed, listed_in(game, game.content(Content).profiles))))
    own = _PROFILE_SCHEMA if is_tracked(game) else _UNMEASURED_SCHEMA
    return Picks(
        ("profiles",),
        "Command Cards",
        items,
        (("Points", points_for(game, side)), ("Warriors", None)),
        own if allowed(Listed(**asdict(_OWN_PROFILE))) else None,
        own_label="Add a profile of your own",
        own_amounts={"Points": "points", "Warriors": "warriors"},
    )


def army_face(game: View, actions: Sequence[Action]) -> Face | None:
    """An army list that was handed in, with the numbers that its player answers for."""
    if len(actions) != 1 or not isinstance(action := actions[0], Muster):
        return None
    if isinstance(listed := _listed(game, action), Refusal):
        return None
    parts = []
    for profile in listed:
        numbers = ("Points", profile.points), ("Warriors", profile.warriors)
        base = (("Base", f"{profile.base_mm:g} mm"),) * is_tracked(game)
        parts.append(Face(profile.name, "people", numbers=(*numbers, *base)))
    return replace(list_face(game, "Army list", listed), parts=tuple(parts))


def points_for(game: View, side: Side) -> int:
    bonuses = game.ask(hooks.first_blood_points_bonus, game=game, side=side)
    return game.options(Options).points + sum(bonuses)


def _made_up(game: View, side: Side) -> list[tuple[str, tuple[str | Profile, ...]]]:
    """Where no ready-made list fits: as many profiles as do, or else one of the player's own."""
    chosen: tuple[str | Profile, ...] = ()
    for profile in game.content(Content).profiles:
        if len(chosen) < MOST_CARDS and not refusal(game, side, Muster((*chosen, profile))):
            chosen += (profile,)
    chosen = chosen or (_OWN_PROFILE,)
    return [] if refusal(game, side, Muster(chosen)) else [("a small force", chosen)]


def refusal(game: View, side: Side, action: Muster) -> Refusal | None:
    listed = _listed(game, action)
    if isinstance(listed, Refusal):
        return listed
    if not 1 <= len(listed) <= MOST_CARDS:
        return Refusal("F1", f"A list has 1 to {MOST_CARDS} Command Cards, not {len(listed)}")
    if _cost(listed) > (limit := points_for(game, side)):
        return Refusal("F1", f"This list costs {_cost(listed)} points; bring it down to {limit}")
    for profile in listed:
        if refusals := game.ask(hooks.first_blood_profile_refusal, game=game, profile=profile):
            return refusals[0]
    return None


def decide(game: View, side: Side, action: Muster) -> Sequence[Event | Secret]:
    listed, state = _listed(game, action), game.state(State)
    assert not isinstance(listed, Refusal), "only checked actions are decided"
    if not state.mustered:
        return [Mustered(side), Secret(side, ListKnown(side, listed))]
    first = state.mustered[0]
    return [Mustered(side), ListKnown(first, state.lists[first]), ListKnown(side, listed)]


def _listed(game: View, action: Muster) -> tuple[Listed, ...] | Refusal:
    content, profiles = game.content(Content), action.profiles
    if action.ready_made is not None:
        if profiles:
            return Refusal("F1", "Give either `profiles` or a ready-made `list`, not both")
        if (ready := content.lists.get(as_id(action.ready_made))) is None:
            fix = choose_from(action.ready_made, content.lists)
            return Refusal("F1", f"There is no list '{action.ready_made}'; {fix}")
        profiles = ready.profiles
    for profile in profiles:
        if isinstance(profile, str) and as_id(profile) not in content.profiles:
            fix = choose_from(profile, content.profiles)
            return Refusal("F1", f"There is no profile '{profile}'; {fix}")
    return listed_in(game, profiles)


def _cost(listed: Sequence[Listed]) -> int:
    return sum(profile.points for profile in listed)
