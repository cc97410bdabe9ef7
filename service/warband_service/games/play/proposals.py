"""A rule's open proposal, as one device is shown it."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from warband_core.errors import PluginFailed
from warband_core.game.referee.offers import open_proposal
from warband_core.rules.interface.messages import Action
from warband_service.hosting.kinds.game import HostedGame


class ShownProposal(NamedTuple):
    seq: int
    by: str
    text: str
    story: str | None
    answerer: str | None
    """The seat of this device that may answer it."""
    buttons: list[tuple[str, str, Action]]
    """Each a label, and who then takes which action."""


def proposal_for(hosted: HostedGame, seats: Sequence[str], at: int) -> ShownProposal | None:
    game, put = hosted.subject, None
    with contextlib.suppress(PluginFailed):  # The page says so elsewhere.
        put = open_proposal(game, at)
    if put is None:
        return None
    proposal, answerer = put.proposal, next((seat for seat in put.asked if seat in seats), None)
    buttons = [("Withdraw", proposal.seat, proposal.withdraw)] if proposal.seat in seats else []
    if answerer:
        buttons = [("Agree", answerer, proposal.agree), ("Decline", answerer, proposal.decline)]
    text, story = (
        hosted.story().named(proposal.text),
        game.log.text(game.entries[put.seq].narration),
    )
    return ShownProposal(put.seq, proposal.seat, text, story, answerer, buttons)
