"""The effects that a card may name: strike, heal, mend, push, pull, and those of other plugins."""

from collections.abc import Mapping
from types import MappingProxyType

from warband_core import Refusal, View
from warband_rules.warband import hooks
from warband_rules.warband.board import ZONES, Zone
from warband_rules.warband.effect import CardPlay, Effect
from warband_rules.warband.events import Healed, Mended, Shifted
from warband_rules.warband.strike import STRIKE
from warband_rules.warband.titles import title_of


def _healing(play: CardPlay) -> int:
    return min(play.card.amount, play.target.max_power - play.target.power)


def _unhurt(game: View, play: CardPlay) -> Refusal | None:
    if play.target.power < play.target.max_power:
        return None
    title = title_of(game, play.target)
    return Refusal("W9", f"{title} has all its POWER; heal a Unit that has lost some")


HEAL = Effect(
    targets="friend",
    refusal=_unhurt,
    events=lambda game, play: [Healed(play.target.id, _healing(play))],
    outcome=lambda game, play: f"+{_healing(play)} POWER",
    text=lambda card, where: f"Heals {card.amount} POWER: yours, or a friend's {where}.",
    icon="heart",
)


def _mending(play: CardPlay) -> int:
    return min(play.card.amount, play.target.max_armour - play.target.armour)


def _undented(game: View, play: CardPlay) -> Refusal | None:
    if play.target.armour < play.target.max_armour:
        return None
    title = title_of(game, play.target)
    return Refusal("W9", f"{title} has all its ARMOUR; mend a Unit that has lost some")


MEND = Effect(
    targets="friend",
    refusal=_undented,
    events=lambda game, play: [Mended(play.target.id, _mending(play))],
    outcome=lambda game, play: f"+{_mending(play)} ARMOUR",
    text=lambda card, where: f"Mends {card.amount} ARMOUR: yours, or a friend's {where}.",
    icon="hammer",
)


def _shift(towards: Zone) -> Effect:
    """An effect that forces an enemy one zone towards an end of the board."""
    verb = "Pushes" if towards == "far" else "Pulls"

    def destination(play: CardPlay) -> Zone:
        return ZONES[ZONES.index(play.target.zone) + (1 if towards == "far" else -1)]

    def refusal(game: View, play: CardPlay) -> Refusal | None:
        if play.target.zone != towards:
            return None
        there = f"{title_of(game, play.target)} is already in {towards.upper()}"
        return Refusal("W6", f"{there}; choose an enemy in another zone")

    return Effect(
        targets="enemy",
        refusal=refusal,
        events=lambda game, play: [Shifted(play.target.id, destination(play))],
        outcome=lambda game, play: f"to {destination(play).upper()}",
        text=lambda card, where: f"{verb} an enemy {where} one step towards {towards.upper()}.",
        icon="push" if towards == "far" else "pull",
    )


BUNDLED_EFFECTS: Mapping[str, Effect] = MappingProxyType(
    {"strike": STRIKE, "heal": HEAL, "mend": MEND, "push": _shift("far"), "pull": _shift("close")}
)


def effects_of(game: View) -> Mapping[str, Effect]:
    """Every effect in this game, by id."""
    effects = BUNDLED_EFFECTS
    for answer in reversed(game.ask(hooks.warband_effects, game=game)):
        effects = {**effects, **answer}
    return effects
