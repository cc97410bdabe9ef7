"""Which cards go together, and the Unit that they make (W7–W9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core import Refusal, View, as_id, side_of
from warband_rules.warband import hooks
from warband_rules.warband.board import Lane, Zone
from warband_rules.warband.cards import Card
from warband_rules.warband.fury import fury_cap
from warband_rules.warband.options import Options
from warband_rules.warband.state import UNNAMED, Bonus, Unit

SLOTS = {"hand": 2, "ring": 2, "bag": 3}
"""Every other type, invented ones too, has one slot."""

NO_BONUS = Bonus()


def loadout_refusal(game: View, seat: str, cards: tuple[Card, ...]) -> Refusal | None:
    """Why this seat may not muster these cards."""
    if refusal := fit_refusal(game, cards) or _cost_refusal(game, seat, cards):
        return refusal
    refusals = game.ask(hooks.warband_loadout_refusal, game=game, seat=seat, cards=cards)
    return refusals[0] if refusals else None


def fit_refusal(game: View, cards: tuple[Card, ...], *, lenient: bool = False) -> Refusal | None:
    """Why no Unit could hold these cards. If `lenient`, house rules only ever add slots."""
    held = [card.type for card in cards]
    for card_type in dict.fromkeys(held):
        count = held.count(card_type)
        if count > (slots := slots_for(game, card_type, cards, lenient=lenient)):
            limit = f"A Unit has room for {slots} of type {card_type.upper()}, not {count}"
            return Refusal("W7", f"{limit}; leave out {count - slots}")
    mixed = "hand" in held and "two-handed" in held
    if mixed and not any(game.ask(hooks.warband_hands_mix, game=game, cards=cards)):
        return Refusal("W8", "HAND and TWO-HANDED cards exclude each other; keep only one kind")
    if not any(card.power for card in cards):
        return Refusal("W7", "A loadout needs at least 1 POWER; add a card that has some")
    return None


def slots_for(game: View, card_type: str, cards: tuple[Card, ...], *, lenient: bool = False) -> int:
    bonus = sum(game.ask(hooks.warband_slot_bonus, game=game, card_type=card_type, cards=cards))
    return max(0, SLOTS.get(card_type, 1) + (max(0, bonus) if lenient else bonus))


def points_for(game: View, seat: str) -> int | None:
    """The most that this seat's next loadout may cost."""
    limit = game.options(Options).unit_points
    return limit and limit + sum(game.ask(hooks.warband_points_bonus, game=game, seat=seat))


def _cost_refusal(game: View, seat: str, cards: tuple[Card, ...]) -> Refusal | None:
    limit = points_for(game, seat)
    if limit is not None and (cost := cost_of(cards)) > limit:
        return Refusal("W7", f"These cards cost {cost} points; bring them down to {limit}")
    return None


def cost_of(cards: Sequence[Card]) -> int:
    return sum(card.points for card in cards)


def build_unit(
    game: View,
    unit_id: str,
    seat: str,
    cards: Sequence[Card],
    *,
    name: str = UNNAMED,
    zone: Zone | None = None,
    lane: Lane | None = None,
    bonus: Bonus = NO_BONUS,
) -> Unit:
    """W9: the Unit that these cards make, to be given in `Fielded`. Legality is not checked.

    `bonus` is the caller's own, such as the Defender's ARMOUR; those of house rules are added.
    """
    if unit_id != as_id(unit_id):
        raise ValueError(f"No action could name the Unit '{unit_id}'; call it '{as_id(unit_id)}'")
    power = armour = fury = 0
    for card in cards:
        power, armour = power + card.power, armour + card.armour
    unit = Unit(
        id=unit_id,
        seat=seat,
        side=side_of(seat),
        name=name,
        cards=tuple(cards),
        power=power,
        armour=armour,
        max_power=power,
        max_armour=armour,
        zone=zone,
        lane=lane,
    )
    for each in (bonus, *game.ask(hooks.warband_starting_bonus, game=game, unit=unit)):
        power, armour, fury = power + each.power, armour + each.armour, fury + each.fury
    power, armour, fury = max(1, power), max(0, armour), min(fury_cap(game, unit), max(0, fury))
    return replace(unit, power=power, armour=armour, max_power=power, max_armour=armour, fury=fury)
