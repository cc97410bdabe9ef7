"""Playing a card: which may be played, and at whom (W6, W11, W15, W20)."""

from collections.abc import Mapping

from msgspec.structs import replace

from warband_core import ActionCancelled, Event, Refusal, View
from warband_rules.warband import hooks
from warband_rules.warband.actions import Play
from warband_rules.warband.cards import Card
from warband_rules.warband.effect import WHOM, CardPlay, Effect, suits
from warband_rules.warband.effect_table import effects_of
from warband_rules.warband.events import Played
from warband_rules.warband.layout import distance, distance_rule
from warband_rules.warband.options import Options
from warband_rules.warband.state import State, Unit
from warband_rules.warband.titles import title_of


def copies_ready(unit: Unit, card: Card) -> int:
    """W20: each copy is played once a round, or once a game if it is one-use."""
    return unit.cards.count(card) - unit.played.count(card.id) - unit.used_up.count(card.id)


def reach_of(game: View, unit: Unit, card: Card) -> int:
    bonuses = game.ask(hooks.warband_reach_bonus, game=game, unit=unit, card=card)
    return max(0, card.reach + sum(bonuses))


def as_plain_strike(card: Card) -> Card:
    return replace(card, effect="strike", reach=0, modifier=0, amount=0)


def strike_card(unit: Unit) -> Card | None:
    """Its first strike card that can be used again and again."""
    return next((card for card in unit.cards if card.effect == "strike" and not card.one_use), None)


def _plain_strike_refusal(game: View, unit: Unit) -> Refusal | None:
    """W11: a Unit with no reusable strike may play any card as one, once a round."""
    if card := strike_card(unit):
        only = f"{title_of(game, unit)} has a strike card, so it makes no plain strike"
        return Refusal("W11", f"{only}; leave out the aim, or strike with {card.name}")
    if unit.struck_plain:
        made = f"{title_of(game, unit)} has made its one plain strike"
        return Refusal("W11", f"{made}; wait for a new round")
    return None


def card_as_played(game: View, action: Play) -> Card:
    """The card of a play that Warband allows; a plain strike comes with reach and modifier 0."""
    card = game.state(State).units[action.unit].card(action.card)
    assert card, "Warband has checked that the Unit holds the card"
    return as_plain_strike(card) if _is_plain(effects_of(game), card, action) else card


def _is_plain(effects: Mapping[str, Effect], card: Card, action: Play) -> bool:
    if action.plain or not action.aim:
        return action.plain
    return not (card.effect and effects[card.effect].aimed)


def play_refusal(game: View, unit: Unit, action: Play, has_narration: bool) -> Refusal | None:
    card = unit.card(action.card)
    if card is None:
        held = ", ".join(dict.fromkeys(each.id for each in unit.cards))
        lacks = f"{title_of(game, unit)} holds no card '{action.card}'"
        return Refusal("W2", f"{lacks}; play one of {held}")
    if not copies_ready(unit, card):
        spent = "is used up" if card.id in unit.used_up else "has been played in this round"
        return Refusal("W20", f"{title_of(game, unit)}'s {card.name} {spent}; play another card")
    if _is_plain(effects := effects_of(game), card, action):
        if refusal := _plain_strike_refusal(game, unit):
            return refusal
        card = as_plain_strike(card)
    if card.effect is None:
        return _story_refusal(card, action, has_narration)
    effect = effects[card.effect]
    return _aim_refusal(game, unit, card, effect, action) or _target_refusal(
        game, unit, card, effect, action
    )


def _story_refusal(card: Card, action: Play, has_narration: bool) -> Refusal | None:
    story = f"{card.name} has no effect, so it is played only for the story"
    if action.target or action.fury:
        return Refusal("W20", f"{story}; leave out the target and FURY")
    return None if has_narration else Refusal("W20", f"{story}; add a narration")


def _aim_refusal(
    game: View, unit: Unit, card: Card, effect: Effect, action: Play
) -> Refusal | None:
    if effect.aimed and not action.aim:
        return Refusal("W11", f"Aim {card.name} at either 'power' or 'armour'")
    if action.fury and not effect.aimed:
        return Refusal("W15", f"FURY is spent only on strikes; play {card.name} without it")
    if action.fury > unit.fury:
        held = f"{title_of(game, unit)} has {unit.fury} FURY"
        return Refusal("W15", f"{held}; spend no more than that")
    return None


def _target_refusal(
    game: View, unit: Unit, card: Card, effect: Effect, action: Play
) -> Refusal | None:
    target = game.state(State).units.get(action.target or unit.id)
    if target is None or not suits(effect, unit, target):
        rule = "W11" if effect.aimed else "W20"
        return Refusal(rule, f"{card.name} is played at {WHOM[effect.targets]}; choose one")
    if not (target.power and target.zone):
        gone = f"{title_of(game, target)} is not on the board"
        return Refusal("W10", f"{gone}; choose another target")
    gap, reach = distance(game, unit, target), reach_of(game, unit, card)
    if gap > reach:
        short = f"{card.name} has reach {reach} and {title_of(game, target)} is at distance {gap}"
        return Refusal(distance_rule(game), f"{short}; move closer or choose another target")
    if effect.refusal:
        return effect.refusal(game, CardPlay(unit, card, target, action.aim, action.fury))
    return None


def played(game: View, unit: Unit, action: Play) -> list[Event]:
    """The events of a checked play."""
    card = unit.card(action.card)
    assert card, "only checked actions are decided"
    if plain := _is_plain(effects := effects_of(game), card, action):
        card = as_plain_strike(card)
    stays_ready = game.options(Options).repeat_cards
    if card.effect is None:
        return [Played(unit.id, card.id, used_up=card.one_use, stays_ready=stays_ready)]
    target = game.state(State).units[action.target or unit.id]
    play = CardPlay(unit, card, target, action.aim, action.fury)
    return [
        Played(unit.id, card.id, target.id, action.fury, plain, card.one_use, stays_ready),
        *effects[card.effect].events(game, play),
    ]


def missed(game: View) -> list[Event]:
    """The held `Play` has no effect, but costs its action, its card and its FURY as usual."""
    action = game.interruption and game.interruption.action
    assert isinstance(action, Play), "only a held Play can miss"
    paid, *_ = played(game, game.state(State).units[action.unit], action)
    return [paid, ActionCancelled()]
