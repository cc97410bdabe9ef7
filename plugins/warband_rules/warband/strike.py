"""Strikes (W11–W13, W27)."""

from warband_core import Event, Refusal, View
from warband_rules.warband import hooks
from warband_rules.warband.cards import Card
from warband_rules.warband.effect import CardPlay, Effect
from warband_rules.warband.events import Struck
from warband_rules.warband.layout import distance
from warband_rules.warband.options import Options
from warband_rules.warband.state import Aim, Unit
from warband_rules.warband.titles import title_of


def strength_of(game: View, play: CardPlay, aim: Aim) -> int:
    """W11, W15: it starts from current POWER, so wounds weaken attacks."""
    added = play.card.modifier + play.fury + _close_quarters(game, play) + _bonus(game, play, aim)
    return max(0, play.unit.power + added)


def _close_quarters(game: View, play: CardPlay) -> int:
    """W27: what it adds to stand in the target's own zone."""
    return int(game.options(Options).close_quarters and not distance(game, play.unit, play.target))


def _bonus(game: View, play: CardPlay, aim: Aim) -> int:
    bonuses = game.ask(
        hooks.warband_strike_bonus,
        game=game,
        attacker=play.unit,
        target=play.target,
        card=play.card,
        aim=aim,
        fury=play.fury,
    )
    return sum(bonuses)


def direct_damage(strength: int, target: Unit) -> int:
    """W12: ARMOUR blunts a direct hit and is not worn down by it."""
    return min(target.power, max(0, strength - target.armour))


def armour_damage(strength: int, target: Unit, options: Options) -> int:
    """W13: what is left over when the ARMOUR is gone is lost."""
    force = strength if options.armour_strike == "full" else (strength + 1) // 2
    return min(target.armour, force)


def _struck(game: View, play: CardPlay) -> Struck:
    aim = play.aim or "power"
    strength = strength_of(game, play, aim)
    if aim == "power":
        damage = direct_damage(strength, play.target)
    else:
        damage = armour_damage(strength, play.target, game.options(Options))
    return Struck(play.unit.id, play.target.id, aim, strength, damage)


def _events(game: View, play: CardPlay) -> list[Event]:
    return [_struck(game, play)]


def _refusal(game: View, play: CardPlay) -> Refusal | None:
    if play.aim == "armour" and not play.target.armour:
        title = title_of(game, play.target)
        return Refusal("W13", f"{title} has no ARMOUR left; aim at its POWER")
    return None


def _outcome(game: View, play: CardPlay) -> str:
    struck = _struck(game, play)
    if struck.aim == "power" and struck.damage == play.target.power:
        return f"{struck.damage} damage, incapacitates"
    return f"{struck.damage or 'no'} damage"


def _working(game: View, play: CardPlay) -> str:
    """For example, `11 POWER −3 Dirk −5 their ARMOUR = 3`."""
    struck, target = _struck(game, play), play.target
    terms = [(play.card.modifier, play.card.name), (play.fury, "FURY")]
    terms.append((_close_quarters(game, play), "close quarters"))
    if bonus := _bonus(game, play, struck.aim):
        names = game.ask(
            hooks.warband_strike_bonus_name, game=game, attacker=play.unit, fury=play.fury
        )
        terms.append((bonus, " and ".join(names) or "other rules"))
    if struck.aim == "power":
        terms.append((-target.armour, "their ARMOUR"))
    total = play.unit.power + sum(amount for amount, _ in terms)
    told = f"{play.unit.power} POWER"
    for amount, cause in terms:
        told += f"{_term(amount)} {cause}" if amount else ""
    if any(amount for amount, _ in terms):
        told += f" = {total}" if total > 0 else " leaves nothing"
    if struck.aim == "armour" and game.options(Options).armour_strike == "half":
        total = (total + 1) // 2
        told += f", halved to {total}" if total > 0 else ""
    if total > struck.damage:
        told += f", but they have only {struck.damage} {struck.aim.upper()}"
    return told


def _text(card: Card, where: str) -> str:
    return f"Strikes {where}, with your POWER{_term(card.modifier)}."


def _term(amount: int) -> str:
    return f" {'+' if amount > 0 else '−'}{abs(amount)}" if amount else ""


STRIKE = Effect(
    targets="enemy",
    aimed=True,
    events=_events,
    refusal=_refusal,
    outcome=_outcome,
    text=_text,
    icon="sword",
    working=_working,
)
