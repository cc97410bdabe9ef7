"""Every legal play of a Unit's cards, labelled with what it would do."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from warband_core import Choice, Count, Offer, Step, View
from warband_rules.warband.actions import Play
from warband_rules.warband.cards import Card
from warband_rules.warband.effect import CardPlay, Effect, suits
from warband_rules.warband.effect_table import effects_of
from warband_rules.warband.layout import distance
from warband_rules.warband.play import as_plain_strike, copies_ready, reach_of, strike_card
from warband_rules.warband.state import Aim, State, Unit

AIMS: tuple[Aim, ...] = ("power", "armour")
PLAIN_STRIKE = Step("Plain strike")

Titles = Mapping[str, str]


def play_offers(game: View, unit: Unit, titles: Titles) -> Iterator[Offer]:
    ready = _ready(unit)
    for card in ready:
        yield from _effect_offers(game, unit, card, titles)
    if not (strike_card(unit) or unit.struck_plain) and (spare := spare_card(unit)):
        yield from _effect_offers(game, unit, as_plain_strike(spare), titles, plain=True)
    for card in ready:
        if card.effect is None:
            label = f"{titles[unit.id]}: play {card.name} for the story (costs an action)"
            steps = Step(titles[unit.id], unit.id), card_step(unit, card)
            yield Offer(label, Play(unit.id, card.id), needs_narration=True, steps=steps)


def any_play(game: View, unit: Unit, titles: Titles, suggested: Offer) -> Offer:
    """One form that stands for all of a Unit's plays."""
    standing = [each for each in game.state(State).units.values() if each.power]
    aims = ((None, "Not a strike"), *((aim, aim.upper()) for aim in AIMS))
    inputs = (
        Choice(("card",), "Card", tuple((card.id, card.name) for card in _ready(unit))),
        Choice(("target",), "Target", tuple((each.id, titles[each.id]) for each in standing)),
        Choice(("aim",), "Aim", aims),
        Count(("fury",), "FURY", 0, unit.fury),
    )
    steps = suggested.steps[0], Step("Play a card")
    return replace(suggested, open_ended=True, steps=steps, inputs=inputs)


def spare_card(unit: Unit) -> Card | None:
    """Every card makes the same plain strike, so offer the one that will be missed least."""
    return min(_ready(unit), key=lambda card: (card.one_use, card.effect is not None), default=None)


def card_step(unit: Unit, card: Card) -> Step:
    """Steps are told apart by their labels, and two packs may each have a card of one name."""
    shared = any(other.name == card.name and other.id != card.id for other in unit.cards)
    return Step(f"{card.name} ({card.id})" if shared else card.name)


def _ready(unit: Unit) -> list[Card]:
    return [*{card.id: card for card in unit.cards if copies_ready(unit, card)}.values()]


def _effect_offers(
    game: View, unit: Unit, card: Card, titles: Titles, plain: bool = False
) -> Iterator[Offer]:
    if card.effect is None:
        return
    effect = effects_of(game)[card.effect]
    first = Step(titles[unit.id], unit.id), PLAIN_STRIKE if plain else card_step(unit, card)
    for play in _plays_in_reach(game, unit, card, effect):
        if not (effect.refusal and effect.refusal(game, play)):
            action = Play(unit.id, card.id, play.target.id, play.aim, play.fury, plain)
            outcome = _outcome(game, effect, play)
            steps = (*first, *_target_steps(game, effect, play, titles[play.target.id], outcome))
            label = _label(play, titles, plain) + f" ({outcome})" * bool(outcome)
            yield Offer(label, action, steps=steps)


def _outcome(game: View, effect: Effect, play: CardPlay) -> str:
    if not effect.outcome:
        return ""
    outcome = effect.outcome(game, play)
    wasted = play.fury and outcome == effect.outcome(game, replace(play, fury=play.fury - 1))
    return f"still {outcome}, wastes FURY" if wasted else outcome


def _target_steps(
    game: View, effect: Effect, play: CardPlay, title: str, outcome: str
) -> Iterator[Step]:
    """The target, then any aim, then FURY if the Unit has some: few choices at a time."""

    def told(choice: str, result: str) -> str:
        return f"{choice}: {result}" if result else choice

    calm = replace(play, fury=0) if play.fury else play
    working = effect.working(game, calm) if effect.working else ""
    if not play.aim:
        yield Step(told(title, outcome), play.target.id, working)
        return
    yield Step(title, play.target.id)
    without_fury = _outcome(game, effect, calm) if play.fury else outcome
    yield Step(told(f"At {play.aim.upper()}", without_fury), None, working)
    if play.unit.fury:
        yield Step(told(f"+{play.fury} FURY" if play.fury else "Keep FURY", outcome))


def _plays_in_reach(game: View, unit: Unit, card: Card, effect: Effect) -> Iterator[CardPlay]:
    reach = reach_of(game, unit, card)
    for target in game.state(State).units.values():
        if not (target.power and target.zone and suits(effect, unit, target)):
            continue
        if distance(game, unit, target) > reach:
            continue
        if effect.aimed:
            for aim in AIMS:
                for fury in range(unit.fury + 1):
                    yield CardPlay(unit, card, target, aim, fury)
        else:
            yield CardPlay(unit, card, target)


def _label(play: CardPlay, titles: Titles, plain: bool) -> str:
    """For example, `Reaver: Hatchet at Mender's POWER`."""
    card = f"plain strike with {play.card.name}" if plain else play.card.name
    if play.aim:
        target = f"at {titles[play.target.id]}'s {play.aim.upper()}"
    else:
        target = "on itself" if play.target is play.unit else f"on {titles[play.target.id]}"
    fury = f", spending {play.fury} FURY" if play.fury else ""
    return f"{titles[play.unit.id]}: {card} {target}{fury}"
