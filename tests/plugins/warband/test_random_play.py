"""Laws that hold in any game, checked on games of random offers."""

import random

import pytest

from tests.plugins.warband.battle import Battle
from warband_rules.warband import Content, State
from warband_rules.warband.evolve import fold

TERMS = [
    ((1, 1), {}),
    ((3, 1), {"units_per_player": {"b1": 3}, "armour_strike": "half"}),
    ((2, 3), {"defender_armour": 3, "max_rounds": 6}),
    ((2, 2), {"unit_points": 12, "own_cards": False}),
    ((1, 2), {"units_per_player": 2, "unit_points": None, "quiet_rounds": None, "max_rounds": 8}),
]


def muster_at_random(game, seat, rng):
    """A card of each type, so that the effects that no ready-made loadout has get played too."""
    cards = list(game.game.view().content(Content).cards.items())
    rng.shuffle(cards)
    by_type = {card.type.removeprefix("TWO-").removesuffix("ED"): key for key, card in cards}
    game.muster(seat, list(by_type.values()))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("players", "options"), TERMS)
def test_offers_are_legal_nobody_waits_in_vain_and_the_game_ends(players, options, seed):
    rng = random.Random(seed)
    game = Battle(players, **options)
    seats = game.game.view().seats
    states = {}
    for _ in range(1000):
        if game.result:
            break
        states[game.game.seq] = game.state, repr(game.state)
        offers = {seat: game.game.offers(seat) for seat in seats}
        assert game.waiting_for == [seat for seat in seats if offers[seat]] != []
        seat = rng.choice(game.waiting_for)
        offer = rng.choice(offers[seat])
        if seed % 2 and rng.random() < 0.04:
            game.concede(rng.choice([s for s in seats if s not in game.game.view().conceded]))
        elif offer.open_ended and "unit_points" in options and not options["unit_points"]:
            muster_at_random(game, seat, rng)
        else:
            game.act(seat, offer.action, "So it went." if offer.needs_narration else None)
        for unit in game.state.units.values():
            assert 0 <= unit.power <= unit.max_power
            assert 0 <= unit.armour <= unit.max_armour
            assert 0 <= unit.fury <= 3
            assert bool(unit.power) != bool(unit.fate)
    assert game.result
    assert fold(State(), game.events) == game.state
    assert all(repr(state) == as_it_was for state, as_it_was in states.values())
    assert game.game.audit().ok
