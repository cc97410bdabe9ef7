"""Mustering a list, in secret until both are in (F1)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import asdict

from warband_core import SIDES, Event, Offer, Refusal, Secret, Side, View, as_id, choose_from
from warband_rules.first_blood import hooks
from warband_rules.first_blood.actions import Muster
from warband_rules.first_blood.content import MOST_CARDS, Content, Profile
from warband_rules.first_blood.events import ListKnown, Mustered
from warband_rules.first_blood.options import Options
from warband_rules.first_blood.state import Listed, State


def waiting(game: View) -> list[Side]:
    return [side for side in SIDES if side not in game.state(State).mustered]


def offers(game: View, side: Side) -> Iterator[Offer]:
    content = game.content(Content)
    lists = [(listed.name, listed.profiles) for listed in content.lists.values()]
    legal = [(name, ids) for name, ids in lists if not refusal(game, side, Muster(ids))]
    for index, (name, profiles) in enumerate(legal or _made_up(game, side)):
        listed = _listed(game, Muster(profiles))
        assert not isinstance(listed, Refusal)
        label = f"Muster {name}: {', '.join(p.name for p in listed)} ({_cost(listed)} points)"
        yield Offer(label, Muster(profiles), open_ended=index == 0)


def _made_up(game: View, side: Side) -> list[tuple[str, tuple[str | Profile, ...]]]:
    """Where no ready-made list fits: as many profiles as do, or else one of the player's own."""
    chosen: tuple[str | Profile, ...] = ()
    for profile in game.content(Content).profiles:
        if len(chosen) < MOST_CARDS and not refusal(game, side, Muster((*chosen, profile))):
            chosen += (profile,)
    chosen = chosen or (Profile("Warriors", 0, 4, 27.0),)
    return [] if refusal(game, side, Muster(chosen)) else [("a small force", chosen)]


def refusal(game: View, side: Side, action: Muster) -> Refusal | None:
    listed = _listed(game, action)
    if isinstance(listed, Refusal):
        return listed
    if not 1 <= len(listed) <= MOST_CARDS:
        return Refusal("F1", f"A list has 1 to {MOST_CARDS} Command Cards, not {len(listed)}")
    bonuses = game.ask(hooks.first_blood_points_bonus, game=game, side=side)
    if _cost(listed) > (limit := game.options(Options).points + sum(bonuses)):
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
    listed = []
    for profile in profiles:
        if isinstance(profile, Profile):
            listed.append(Listed(**asdict(profile)))
        elif known := content.profiles.get(as_id(profile)):
            listed.append(Listed(**asdict(known), id=as_id(profile)))
        else:
            fix = choose_from(profile, content.profiles)
            return Refusal("F1", f"There is no profile '{profile}'; {fix}")
    return tuple(listed)


def _cost(listed: Sequence[Listed]) -> int:
    return sum(profile.points for profile in listed)
