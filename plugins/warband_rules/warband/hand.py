"""A Unit's hand as its player sees it: every card, and why any cannot be played now."""

from collections.abc import Iterator

from msgspec.structs import replace

from warband_core import Face, InHand, Refusal, Step, View
from warband_rules.warband.cards import Card
from warband_rules.warband.effect import CardPlay, suits
from warband_rules.warband.effect_table import effects_of
from warband_rules.warband.faces import card_face
from warband_rules.warband.layout import distance, distance_rule
from warband_rules.warband.play import as_plain_strike, copies_ready, reach_of, strike_card
from warband_rules.warband.play_offers import AIMS, PLAIN_STRIKE, card_step, spare_card
from warband_rules.warband.state import State, Unit
from warband_rules.warband.strike import STRIKE, strength_of
from warband_rules.warband.titles import title_of


def hand_of(game: View, unit: Unit) -> Iterator[InHand]:
    """Cards that do something come first, lasting ones ahead, and each keeps its place."""
    left = f"{unit.actions} action{'s' * (unit.actions != 1)} left"
    to_unit = Step(title_of(game, unit, unit.side), unit.id, left)
    if not strike_card(unit):
        face, refusal = _plain_strike(game, unit)
        yield InHand((to_unit, replace(PLAIN_STRIKE, face=face)), refusal)
    for card in sorted(
        dict.fromkeys(unit.cards), key=lambda card: (card.effect is None, card.one_use)
    ):
        face = _face_now(game, unit, card)
        if unit.cards.count(card) > 1:
            face = replace(face, kind=f"{face.kind} · {copies_ready(unit, card)} left")
        if card.effect is None:
            face = replace(face, text="Played only for the story, which costs an action.")
        step = replace(card_step(unit, card), face=face)
        yield InHand((to_unit, step), _spent(unit, card) or _no_target(game, unit, card))


def held_face(game: View, unit: Unit, card: Card) -> Face:
    """With the reach that it has in this Unit's hands."""
    reach = reach_of(game, unit, card) if card.effect else 0
    return card_face(game, replace(card, reach=reach), priced=False)


def _face_now(game: View, unit: Unit, card: Card) -> Face:
    """A card that does something shows that: what it adds is in the Unit's totals already."""
    face = held_face(game, unit, card)
    if card.effect is None:
        return face
    strikes = effects_of(game)[card.effect] is STRIKE
    return replace(face, numbers=(("Strength", _strength(game, unit, card)),) if strikes else ())


def _strength(game: View, unit: Unit, card: Card) -> int | str:
    """Before FURY. It is a range where a house rule tells targets or aims apart."""
    strengths = [
        strength_of(game, CardPlay(unit, card, target, aim), aim)
        for target in game.state(State).units.values()
        if target.power and target.zone and target.side != unit.side
        for aim in AIMS
    ]
    least, most = min(strengths, default=0), max(strengths, default=0)
    return least if least == most else f"{least}–{most}"


def _plain_strike(game: View, unit: Unit) -> tuple[Face, Refusal | None]:
    spare = spare_card(unit)
    if unit.struck_plain or not spare:
        face = Face(PLAIN_STRIKE.label, "sword", "Strikes an enemy with any card.")
        return face, Refusal("W11", "Ready again next round" if spare else "No card is left")
    card = as_plain_strike(spare)
    kind = f"{'uses up' if spare.one_use else 'with'} {spare.name}"
    face = replace(_face_now(game, unit, card), title=PLAIN_STRIKE.label, icon="sword", kind=kind)
    face = replace(face, flavour="")
    return face, _no_target(game, unit, card)


def _spent(unit: Unit, card: Card) -> Refusal | None:
    if copies_ready(unit, card):
        return None
    gone = card.id in unit.used_up
    return Refusal("W20", "Used up" if gone else "Played; ready again next round")


def _no_target(game: View, unit: Unit, card: Card) -> Refusal | None:
    """Why nobody is a target, or None if somebody is."""
    if card.effect is None:
        return None
    effect, reach = effects_of(game)[card.effect], reach_of(game, unit, card)
    in_reach = [
        target
        for target in game.state(State).units.values()
        if target.power and target.zone and suits(effect, unit, target)
        if distance(game, unit, target) <= reach
    ]
    if not in_reach:
        return Refusal(distance_rule(game), "No enemy is in reach; move closer")
    plays = (CardPlay(unit, card, target, "power" if effect.aimed else None) for target in in_reach)
    refusals = [effect.refusal and effect.refusal(game, play) for play in plays]
    if (first := refusals[0]) and all(refusals):
        # What follows the semicolon is advice to choose another target, and there is none.
        return Refusal(first.rule, first.detail.partition("; ")[0])
    return None
