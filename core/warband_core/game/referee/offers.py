"""What may be done now, and who is waited for."""

from typing import NamedTuple

from warband_core.game.referee.position import Position
from warband_core.game.state.game import Game
from warband_core.rules.interface.answers import InHand, Offer, Proposal
from warband_core.rules.interface.messages import side_of


def offers_for(game: Game, seat: str | None, at: int) -> list[Offer]:
    if seat is None or not _may_act(game, seat, at):
        return []
    return Position.of(game, game.sight(seat), at).offers(seat)


def offers_and_hand(game: Game, seat: str | None, at: int) -> tuple[list[Offer], list[InHand]]:
    if seat is None or not _may_act(game, seat, at):
        return [], []
    return Position.of(game, game.sight(seat, at), at).offers_and_hand(seat)


def _may_act(game: Game, seat: str, at: int) -> bool:
    return seat in game.setup.seats and not game.history.progresses[at].result


def waiting_for(game: Game, at: int) -> list[str]:
    """The seats that must act next, by the public view. A replay-only plugin can say it too."""
    return [] if game.history.progresses[at].result else _public(game, at).waiting_for()


class OpenProposal(NamedTuple):
    proposal: Proposal
    asked: list[str]
    """The seats that may answer it."""
    seq: int
    """The entry that made it."""


def proposal_at(game: Game, at: int) -> Proposal | None:
    return _public(game, at).proposal()


def open_proposal(game: Game, at: int) -> OpenProposal | None:
    if (proposal := proposal_at(game, at)) is None:
        return None
    out, side = game.history.progresses[at].conceded, side_of(proposal.seat)
    asked = [seat for seat in game.setup.seats if side_of(seat) != side and seat not in out]
    ruleset, standing = game.rules()[0], game.history.standing(at)
    # Entry 0 is always the last of them.
    made = next(n for n in standing if not n or not ruleset.proposal(_public(game, n - 1).view))
    return OpenProposal(proposal, asked, made)


def _public(game: Game, at: int) -> Position:
    return Position(*game.rules(), game.history.progresses[at], game.states(game.sight(None), at))
