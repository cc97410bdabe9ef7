"""The audit's quick way through plain moves: a seat's own, in the open, and with no chance."""

import contextlib

from warband_core.errors import WarbandError
from warband_core.game.audit.chance import OF_CHANCE
from warband_core.game.audit.form import NOT_PLAIN
from warband_core.game.referee.chance import RecordedChance
from warband_core.game.referee.position import Position
from warband_core.game.state.codec import Unread
from warband_core.game.state.game import ALL_SEEING, Game

_UNUSUAL = NOT_PLAIN | OF_CHANCE | {Unread}
_NO_CHANCE = RecordedChance(())


def pass_plain_moves(game: Game) -> None:
    """Take in the log's next entries for as long as they are plain moves that the rules bear out.

    It finds no fault: the first entry that it does not pass is left to be audited in full.
    """
    if game.secret_entries or game.setup.parent:
        return
    ruleset, terms = game.refereeing_rules()
    history, lines, states = game.history, game.log.lines, None
    with contextlib.suppress(WarbandError):
        position = Position.of(game, ALL_SEEING, game.seq)
        for seq in range(game.seq + 1, len(lines)):
            entry = game.read_next(lines[seq])
            seat, action, events = entry.by, entry.action, entry.events
            if seat not in terms.seats or entry.for_seat is not None or entry.inherited:
                break
            if type(action) in _UNUSUAL or not _UNUSUAL.isdisjoint(map(type, events)):
                break
            position.check(seat, action, entry.narration is not None, entry.reason is not None)
            transition = position.play(seat, action, _NO_CHANCE)
            if transition.events != events:
                break
            history.add(entry)
            states = transition.states
            position = Position(ruleset, terms, transition.progress, states)
    if states is not None:
        game.keep_states(game.seq, states)
