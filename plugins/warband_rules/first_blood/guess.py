"""What a bot may take the other side's secrets to be (F1, F7)."""

from collections.abc import Iterator
from random import Random

from warband_core import Event, View
from warband_rules.first_blood import muster
from warband_rules.first_blood.battlefield import listed_in
from warband_rules.first_blood.events import CardKnown, ListKnown
from warband_rules.first_blood.state import State


def guesses(game: View, random: Random) -> Iterator[Event]:
    """Any list on offer for one that is secret, and any profile left for a face-down card."""
    state = game.state(State)
    for side in state.mustered:
        if side not in state.lists:
            if lists := muster.suggested(game, side):
                yield ListKnown(side, listed_in(game, random.choice(lists)[1]))
            continue
        cards = state.cards_of(side)
        if hidden := [card.id for card in cards if card.face_down and card.profile is None]:
            left = set(range(len(state.lists[side]))) - {card.profile for card in cards}
            yield from map(CardKnown, hidden, random.sample(sorted(left), len(hidden)))
