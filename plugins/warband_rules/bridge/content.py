"""The bridge's table in a pack: what First Blood's profiles, Tactics and twists are in Warband."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from warband_core import Mistake, Name, Side, Text, Value, View, choose_from
from warband_rules import first_blood, warband

Amount = Annotated[int, Meta(ge=0, le=100)]
Rounds = Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(max_length=100)]


class Profile(Value):
    """The `cards` of the profile's Unit, or the id of a Warband `loadout`."""

    cards: Annotated[tuple[Name, ...], Meta(max_length=64)] = ()
    loadout: Name | None = None


class Tactic(Value):
    text: Text = ""
    start_fury: Amount = 0
    """What each Unit starts with."""
    leader_armour: Amount = 0
    """What the costliest Unit gains."""
    cover_armour: Amount = 1
    """What cover gives."""


class Twist(Value):
    text: Text = ""
    rounds: Rounds | None = None
    """When it applies; by default, always."""
    zone_erosion: Amount = 0
    """The ARMOUR that every Unit in `zone` loses as a round begins."""
    zone: warband.Zone = "close"
    reach_penalty: Amount = 0
    """How much less reach strikes have."""
    strength_penalty: Amount = 0
    """How much less strength strikes have."""
    fury_value: Amount = 1
    """The strength that each FURY spent adds."""


class Content(Value):
    profiles: dict[str, Profile] = {}
    tactics: dict[str, Tactic] = {}
    twists: dict[str, Twist] = {}


def tactic_of(game: View, side: Side) -> Tactic:
    """A Tactic that the bridge has no table for changes nothing in Warband."""
    chosen = game.state(first_blood.State).tactics.get(side, "")
    return game.content(Content).tactics.get(chosen) or Tactic()


def twists_now(game: View) -> Iterator[tuple[str, Twist]]:
    twists = game.content(Content).twists
    for name in first_blood.twists_of(game):
        if (twist := twists.get(name)) and (twist.rounds is None or game.round in twist.rounds):
            yield name, twist


def card_names(game: View, profile: Profile) -> tuple[str, ...]:
    loadout = game.content(warband.Content).loadout(profile.loadout or "")
    return loadout.cards if loadout else profile.cards


def cards_of(game: View, profile: Profile) -> tuple[warband.Card, ...]:
    return tuple(filter(None, map(game.content(warband.Content).card, card_names(game, profile))))


def content_mistakes(game: View) -> Iterator[Mistake]:
    content, deployment = game.content(Content), game.content(first_blood.Content)
    for section in ("profiles", "tactics", "twists"):
        known = getattr(deployment, section)
        for name in sorted(getattr(content, section).keys() - known.keys()):
            problem = f"No pack has [first-blood.{section}.{name}]"
            yield Mistake((section, name), problem, f"add that, or {choose_from(name, known)}")
    for name, profile in content.profiles.items():
        yield from _loadout_mistakes(game, ("profiles", name), profile)


def _loadout_mistakes(game: View, place: tuple[str, ...], profile: Profile) -> Iterator[Mistake]:
    combat = game.content(warband.Content)
    unknown = [name for name in profile.cards if not combat.card(name)]
    if bool(profile.cards) == bool(profile.loadout):
        yield Mistake(place, "A profile has either `cards` or a `loadout`", "give exactly one")
    elif profile.loadout and not combat.loadout(profile.loadout):
        fix = choose_from(profile.loadout, combat.loadouts)
        yield Mistake((*place, "loadout"), f"No pack has the loadout '{profile.loadout}'", fix)
    elif unknown:
        for name in dict.fromkeys(unknown):
            fix = choose_from(name, combat.cards)
            yield Mistake((*place, "cards"), f"No pack has the card '{name}'", fix)
    elif profile.cards and (
        misfit := warband.fit_refusal(game, cards_of(game, profile), lenient=True)
    ):
        problem, _, fix = misfit.detail.partition("; ")
        yield Mistake((*place, "cards"), f"{problem} ({misfit.rule})", fix)
