"""Finding mistakes in cards and loadouts, before anybody plays with them."""

from collections.abc import Iterator

from warband_core import Mistake, View, as_id, choose_from
from warband_rules.warband.cards import Content, Loadout, PrintedCard
from warband_rules.warband.effect_table import BUNDLED_EFFECTS, effects_of
from warband_rules.warband.loadout import fit_refusal

_LONGEST_TEXT = 1000


def content_mistakes(game: View) -> Iterator[Mistake]:
    content = game.content(Content)
    for card_id, card in content.cards.items():
        if fault := card_fault(game, card):
            field, problem, fix = fault
            yield Mistake(("cards", card_id, field), problem, fix)
        if len(card.text) > _LONGEST_TEXT or "{" in card.text:
            fix = f"keep it to {_LONGEST_TEXT} characters, with no braces"
            yield Mistake(("cards", card_id, "text"), f"{card.name}'s text cannot be printed", fix)
    for loadout_id, loadout in content.loadouts.items():
        yield from _loadout_mistakes(game, ("loadouts", loadout_id, "cards"), loadout)


def card_fault(game: View, card: PrintedCard) -> tuple[str, str, str] | None:
    """The field that keeps a card from doing what it seems to say, the problem, and the fix."""
    if card.effect is None:
        if card.reach or card.modifier or card.amount:
            problem = f"{card.name} has a reach, modifier or amount but no effect"
            return "effect", problem, 'give it one, such as "strike"'
        return None
    effect, effects = as_id(card.effect), effects_of(game)
    if effect not in effects:
        return "effect", f"No effect is called '{card.effect}'", choose_from(effect, effects)
    if effects[effect] is not BUNDLED_EFFECTS.get(effect):
        return None  # What another plugin's effect makes of the numbers is its own business.
    if effect == "strike" and card.amount:
        return "amount", f"{card.name} is a strike, which has no amount", "call it the modifier"
    if effect in ("heal", "mend") and not card.amount:
        return "amount", f"{card.name} would {effect} nothing", "give it an amount of 1 or more"
    return None


def _loadout_mistakes(game: View, place: tuple[str, ...], loadout: Loadout) -> Iterator[Mistake]:
    content = game.content(Content)
    cards = []
    for reference in loadout.cards:
        if card := content.card(reference):
            cards.append(card)
        else:
            fix = choose_from(reference, content.cards)
            yield Mistake(place, f"No card is called '{reference}'", fix)
    if len(cards) < len(loadout.cards):
        return
    # A loadout is no mistake for being too much for a stricter house rule; it is just not offered.
    if refusal := fit_refusal(game, tuple(cards), lenient=True):
        problem, _, fix = refusal.detail.rpartition("; ")
        yield Mistake(place, f"{problem} ({refusal.rule})", fix)
