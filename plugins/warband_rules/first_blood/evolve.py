"""Folding events into the state. No rule is worked out here: events carry their outcomes."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from warband_core import Event, Rolled, RoundBegan, RoundFought, Side
from warband_rules.first_blood import events as e
from warband_rules.first_blood.state import Card, State

_NO_VP: dict[Side, int] = {"a": 0, "b": 0}


def fold(state: State, events: Sequence[Event]) -> State:
    for event in events:
        if step := _STEPS.get(type(event)):
            state = step(state, event)
    return state


def _with(state: State, card: Card, **changes: Any) -> State:
    return replace(state, cards=state.cards | {card.id: replace(card, **changes)}, reduced_gap=None)


def _revealed(state: State, event: e.Revealed) -> State:
    return _with(
        state,
        state.cards[event.card],
        profile=event.profile,
        face_down=False,
        warriors=event.warriors,
        remaining=len(event.warriors),
    )


def _deployed(state: State, event: e.Deployed) -> State:
    warriors = state.lists[event.side][event.profile].warriors
    return _with(state, Card(event.card, event.side, profile=event.profile, remaining=warriors))


def _lose(state: State, card_id: str, count: int) -> State:
    card = state.cards[card_id]
    profile = state.profile_of(card)
    remaining = max(0, min(profile.warriors if profile else 0, card.remaining - count))
    return _with(state, card, remaining=remaining, destroyed=card.destroyed and not remaining)


def _round_fought(state: State, event: RoundFought) -> State:
    whole = {card: state.cards[card].remaining for card in event.destroyed if card in state.cards}
    for card, count in (event.losses | whole).items():
        state = _lose(state, card, count)
    return replace(state, called_off=event.last)


_STEPS: dict[type[Event], Callable[[State, Any], State]] = {
    e.PhaseBegan: lambda s, began: replace(s, phase=began.phase),
    e.Mustered: lambda s, by: replace(s, mustered=(*s.mustered, by.side), vp=_NO_VP | s.vp),
    e.ListKnown: lambda s, known: replace(s, lists=s.lists | {known.side: known.profiles}),
    e.TerrainProposed: lambda s, idea: replace(s, terrain=idea.pieces, proposed_by=idea.side),
    e.TerrainSet: lambda s, agreed: replace(s, terrain=agreed.pieces, proposed_by=None),
    e.FirstPlayerFound: lambda s, found: replace(s, first_player=found.side),
    e.ZoneTaken: lambda s, taken: replace(s, zones=s.zones | {taken.side: taken.zone}),
    e.TacticChosen: lambda s, chosen: replace(s, tactics=s.tactics | {chosen.side: chosen.tactic}),
    e.GapReduced: lambda s, reduced: replace(s, reduced_gap=reduced.gap),
    e.CardPlaced: lambda s, c: _with(s, Card(c.card, c.side, c.x, c.y, c.angle, face_down=True)),
    e.CardKnown: lambda s, known: _with(s, s.cards[known.card], profile=known.profile),
    e.SetAside: lambda s, aside: _with(s, Card(aside.card, aside.side)),
    e.Revealed: _revealed,
    e.Deployed: _deployed,
    e.WarriorsLost: lambda s, lost: _lose(s, lost.card, lost.count),
    e.CardMoved: lambda s, c: _with(s, s.cards[c.card], x=c.x, y=c.y, angle=c.angle),
    e.WarriorsMoved: lambda s, moved: _with(s, s.cards[moved.card], warriors=moved.warriors),
    e.Destroyed: lambda s, lost: _with(s, s.cards[lost.card], destroyed=True),
    e.MarkersHeld: lambda s, held: replace(s, holders=held.holders),
    e.Scored: lambda s, won: replace(s, vp=s.vp | {won.side: s.vp.get(won.side, 0) + won.vp}),
    e.SupremacyTied: lambda s, tied: replace(s, chooser=tied.chooser),
    e.SupremacyWished: lambda s, wish: replace(
        s, supremacy_wishes=s.supremacy_wishes | {wish.by: wish.side}
    ),
    Rolled: lambda s, _: replace(s, supremacy_wishes={}),
    RoundBegan: lambda s, _: replace(s, phase="battle", chooser=None, supremacy_wishes={}),
    RoundFought: _round_fought,
}
