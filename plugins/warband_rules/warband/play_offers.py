"""Every legal play of a Unit's cards, labelled with what it would do."""

from collections.abc import Iterator

from warband_core import Offer, Step, View
from warband_rules.warband.actions import Play
from warband_rules.warband.board import distance
from warband_rules.warband.builder import what_it_does
from warband_rules.warband.cards import Card
from warband_rules.warband.effect import CardPlay, Effect, suits
from warband_rules.warband.effect_table import effects_of
from warband_rules.warband.play import as_plain_strike, copies_ready, plain_strike_refusal, reach_of
from warband_rules.warband.state import Aim, State, Unit, step_to

AIMS: tuple[Aim, ...] = ("power", "armour")


def play_offers(game: View, unit: Unit) -> Iterator[Offer]:
    ready = {card.id: card for card in unit.cards if copies_ready(unit, card)}.values()
    for card in ready:
        yield from _effect_offers(game, unit, card)
    if ready and not plain_strike_refusal(unit):
        # Every card makes the same plain strike, so offer the one that will be missed least.
        spare = min(ready, key=lambda card: (card.one_use, card.effect is not None))
        yield from _effect_offers(game, unit, as_plain_strike(spare), plain=True)
    for card in ready:
        if card.effect is None:
            label = f"{unit.title}: play {card.name} for the story"
            steps = step_to(unit), _card_step(card)
            yield Offer(label, Play(unit.id, card.id), needs_narration=True, steps=steps)


def _effect_offers(game: View, unit: Unit, card: Card, plain: bool = False) -> Iterator[Offer]:
    if card.effect is None:
        return
    effect, first = effects_of(game)[card.effect], (step_to(unit), _card_step(card, plain))
    for play in _plays_in_reach(game, unit, card, effect):
        if not (effect.refusal and effect.refusal(game, play)):
            action = Play(unit.id, card.id, play.target.id, play.aim, play.fury, plain)
            outcome = f" ({effect.outcome(game, play)})" if effect.outcome else ""
            steps = (*first, *_target_steps(play, outcome))
            yield Offer(_label(play, plain) + outcome, action, steps=steps)


def _card_step(card: Card, plain: bool = False) -> Step:
    return Step(
        f"Plain strike (with {card.name})" if plain else f"{card.name} ({what_it_does(card)})"
    )


def _target_steps(play: CardPlay, outcome: str) -> tuple[Step, ...]:
    if not play.aim:
        return (Step(play.target.title + outcome, play.target.id),)
    fury = f", +{play.fury} FURY" if play.fury else ""
    return step_to(play.target), Step(f"At {play.aim.upper()}{fury}{outcome}")


def _plays_in_reach(game: View, unit: Unit, card: Card, effect: Effect) -> Iterator[CardPlay]:
    reach = reach_of(game, unit, card)
    for target in game.state(State).units.values():
        if not (target.power and target.zone and suits(effect, unit, target)):
            continue
        if distance(unit.zone, target.zone) > reach:
            continue
        if effect.aimed:
            for aim in AIMS:
                for fury in range(unit.fury + 1):
                    yield CardPlay(unit, card, target, aim, fury)
        else:
            yield CardPlay(unit, card, target)


def _label(play: CardPlay, plain: bool) -> str:
    """For example, `Reaver a1-1: Hatchet at b1-1's POWER`."""
    card = f"plain strike with {play.card.name}" if plain else play.card.name
    if play.aim:
        target = f"at {play.target.id}'s {play.aim.upper()}"
    else:
        target = "on itself" if play.target is play.unit else f"on {play.target.id}"
    fury = f", spending {play.fury} FURY" if play.fury else ""
    return f"{play.unit.title}: {card} {target}{fury}"
