"""Whether what a passage tells came to pass."""

import contextlib
from bisect import bisect_left
from collections.abc import Collection, Sequence

from warband_core.errors import PluginFailed
from warband_core.game.actions import Tell
from warband_core.game.referee.offers import proposal_at
from warband_core.game.state.game import Game


def proposal_fate(game: Game, seq: int, standing: Sequence[int]) -> str:
    """`open`, `declined`, `withdrawn` or `lapsed`, for a proposal that has not come to pass.

    `standing` are the entries of play that stand, in order. Any other entry has no fate.
    """
    place = bisect_left(standing, seq)
    if not seq or seq not in standing[place : place + 1]:
        return ""
    with contextlib.suppress(PluginFailed):  # The words can still be read.
        if not (proposal := proposal_at(game, seq)) or proposal_at(game, seq - 1):
            return ""
        for later in standing[place + 1 :]:
            action = game.entries[later].action
            if action == proposal.agree:
                return ""
            if action in (proposal.decline, proposal.withdraw):
                return "declined" if action == proposal.decline else "withdrawn"
            if game.history.progresses[later].result or not proposal_at(game, later):
                return "lapsed"
        return "open"
    return ""


def answers_undone(game: Game, seq: int, standing: Collection[int]) -> bool:
    """Whether a passage is about a move that was taken back, or answers one that is."""
    while isinstance(told := game.entries[seq].action, Tell) and told.about is not None:
        seq = told.about
    return game.history.is_play(seq) and seq not in standing
