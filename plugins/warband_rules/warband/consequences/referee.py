"""Who may propose and answer, and what follows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import TypeVar

from warband_core import (
    Action,
    Conceded,
    Event,
    Refusal,
    RoundFought,
    View,
    as_id,
    choose_from,
    if_erased,
    side_of,
)
from warband_rules.warband.cards import Content, cards_in
from warband_rules.warband.consequences.actions import (
    PROPOSALS,
    Agree,
    Decline,
    Propose,
    ProposeArrival,
    Withdraw,
)
from warband_rules.warband.deployment import MOST_UNITS_A_SIDE
from warband_rules.warband.events import (
    EVENTS,
    Empowered,
    Fielded,
    Healed,
    PowerLost,
    ProposalClosed,
    Proposed,
    Shifted,
)
from warband_rules.warband.loadout import build_unit, loadout_refusal
from warband_rules.warband.options import Options
from warband_rules.warband.state import Consequence, State, Unit
from warband_rules.warband.titles import title_of

T = TypeVar("T")

TRIES_A_ROUND = 3
"""So that nobody can keep the other side from thinking."""
_CAUSE = "by consent"
_PLAY_GOES_ON = frozenset({*EVENTS, Conceded, RoundFought}) - {Proposed, ProposalClosed}


def refusal(game: View, seat: str, action: Action, has_narration: bool) -> Refusal | None:
    if not game.options(Options).consequences:
        return Refusal("W26", "This game has no consequences; they are chosen when a game starts")
    if not isinstance(action, PROPOSALS):
        return _answer_refusal(game, seat, action)
    proposed = why_not_now(game, seat) or consequence_of(game, seat, action)
    if isinstance(proposed, Refusal):
        return proposed
    return None if has_narration else Refusal("W26", "Tell how it happens; add a narration")


def why_not_now(game: View, seat: str) -> Refusal | None:
    state = game.state(State)
    if not game.fighting:
        return Refusal("W26", "No round is being fought; propose it once one begins")
    if state.proposal:
        return Refusal("W26", f"{{{state.proposal.seat}}}'s proposal is open; settle that first")
    if state.proposers and state.proposers.count(seat) >= TRIES_A_ROUND:
        failed = f"{TRIES_A_ROUND} of your proposals have come to nothing in this round"
        return Refusal("W26", f"{failed}; wait for the next")
    return None


def _answer_refusal(game: View, seat: str, action: Action) -> Refusal | None:
    if not (proposal := game.state(State).proposal):
        return Refusal("W26", "No proposal is open: it is settled, or play has gone on")
    if isinstance(action, Withdraw) and seat != proposal.seat:
        return Refusal("W26", f"Only {{{proposal.seat}}} can withdraw this proposal")
    if isinstance(action, Agree | Decline) and side_of(seat) == side_of(proposal.seat):
        return Refusal("W26", "Your own side proposed this; wait for the other to answer")
    return None


def consequence_of(
    game: View, seat: str, action: Propose | ProposeArrival
) -> Consequence | Refusal:
    """Only what changes counts, since a form sends something for every Unit."""
    if isinstance(action, ProposeArrival):
        arriving = arriving_unit(game, seat, action)
        return arriving if isinstance(arriving, Refusal) else Consequence(seat, arrive=arriving)
    units = game.state(State).units
    lose, gain, move = _by_id(action.lose), _by_id(action.gain), _by_id(action.move)
    for unit_id in (*lose, *gain, *move):
        if (unit := units.get(unit_id)) is None:
            return Refusal("W26", f"No Unit is called '{unit_id}'; {choose_from(unit_id, units)}")
        if not (unit.power and unit.zone):
            return Refusal("W10", f"{title_of(game, unit)} is not on the board; leave it out")
        if unit_id in lose and unit_id in gain:
            return Refusal("W26", f"{title_of(game, unit)} would both lose and gain; choose one")
    consequence = Consequence(
        seat,
        {unit_id: min(amount, units[unit_id].power) for unit_id, amount in lose.items()},
        gain,
        {unit_id: zone for unit_id, zone in move.items() if zone != units[unit_id].zone},
    )
    if consequence == Consequence(seat):
        return Refusal("W26", "Nothing would change; choose at least one Unit")
    return consequence


def _by_id(given: Mapping[str, T | None]) -> dict[str, T]:
    return {as_id(unit): change for unit, change in given.items() if change}


def arriving_unit(game: View, proposer: str, arrival: ProposeArrival) -> Unit | Refusal:
    units, content = game.state(State).units, game.content(Content)
    seat, playing = as_id(arrival.seat or proposer), seats_playing(game)
    if seat not in playing:
        return Refusal("W26", f"Nobody plays in seat '{seat}'; {choose_from(seat, playing)}")
    if sum(unit.side == side_of(seat) for unit in units.values()) >= MOST_UNITS_A_SIDE:
        return Refusal("W2", f"{{{side_of(seat)}}} has had {MOST_UNITS_A_SIDE} Units, the limit")
    if (loadout := content.loadout(arrival.loadout)) is None:
        fix = choose_from(arrival.loadout, content.loadouts)
        return Refusal("W7", f"No loadout is called '{arrival.loadout}'; {fix}")
    cards = cards_in(content, loadout)
    unit_id = next(each for n in count(1) if (each := f"{seat}-{n}") not in units)
    name = if_erased(arrival.name, loadout.name)
    return loadout_refusal(game, seat, cards) or build_unit(
        game, unit_id, seat, cards, name=name, zone=arrival.zone, lane=arrival.lane
    )


def seats_playing(game: View) -> list[str]:
    return [seat for seat in game.seats if seat not in game.conceded]


def decided(game: View, seat: str, action: Action) -> list[Event]:
    if isinstance(action, PROPOSALS):
        consequence = consequence_of(game, seat, action)
        assert isinstance(consequence, Consequence), "only checked actions are decided"
        return [Proposed(consequence)]
    state = game.state(State)
    if isinstance(action, Agree) and state.proposal:
        return [ProposalClosed("agreed", seat), *_happening(state, state.proposal)]
    return [ProposalClosed("withdrawn" if isinstance(action, Withdraw) else "declined", seat)]


def _happening(state: State, consequence: Consequence) -> Iterator[Event]:
    yield from (Shifted(unit_id, zone, _CAUSE) for unit_id, zone in consequence.move.items())
    yield from (PowerLost(unit_id, amount, _CAUSE) for unit_id, amount in consequence.lose.items())
    for unit_id, amount in consequence.gain.items():
        unit = state.units[unit_id]
        if healed := min(amount, unit.max_power - unit.power):
            yield Healed(unit_id, healed, _CAUSE)
        if amount > healed:
            yield Empowered(unit_id, amount - healed, _CAUSE)
    if consequence.arrive:
        yield Fielded(consequence.arrive)


def lapse(game: View, events: Sequence[Event]) -> list[Event]:
    """It was meant for the board as it stood, so nobody can save it up for a better moment."""
    proposal = game.state(State).proposal
    if proposal and not _PLAY_GOES_ON.isdisjoint(map(type, events)):
        return [ProposalClosed("lapsed", proposal.seat)]
    return []
