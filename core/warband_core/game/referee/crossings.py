"""What an undo cannot make anybody forget: rolls, reveals and results."""

from collections.abc import Sequence

from warband_core.errors import WarbandError
from warband_core.game.actions import RECORD_ACTIONS, Crossing, Request
from warband_core.game.referee.chance import RecordedChance
from warband_core.game.referee.play import check_play
from warband_core.game.referee.position import Position
from warband_core.game.state.codec import GameEntry, Unsealed, as_decided
from warband_core.game.state.game import ALL_SEEING, BLIND, Game, show
from warband_core.rules.interface.events import Dealt, Ended, RollJoined, Thrown
from warband_core.rules.interface.messages import is_private, unwrapped


def request_of(entry: GameEntry) -> Request:
    """The request that an entry answered. Rules learn only whether there was text, never what."""
    action = entry.action.value if isinstance(entry.action, Unsealed) else entry.action
    # A fork may have dropped the text that its inherited entries had.
    reason = "" if entry.reason or entry.inherited else None
    narration = "" if entry.narration or entry.inherited else None
    return Request(entry.by, action, entry.for_seat, reason, narration)


def crossings(game: Game, entries: Sequence[int]) -> tuple[Crossing, ...]:
    kinds = {type(event) for seq in entries for event in game.history.entries[seq].events}
    found: dict[Crossing, bool] = {
        "roll": not kinds.isdisjoint((RollJoined, Thrown, Dealt)),
        "reveal": any(is_reveal(game, seq) for seq in entries),
        "result": Ended in kinds,
    }
    return tuple(crossing for crossing, crossed in found.items() if crossed)


def is_reveal(game: Game, seq: int) -> bool:
    """Whether an entry told something that a spectator could not have worked out.

    No plugin has to say so: refereed on the spectator's view, it fails or gives other events.
    """
    if min(game.secret_entries, default=seq) >= seq:
        return False
    entry, at = game.history.entries[seq], seq - 1
    request = request_of(entry)
    if isinstance(request.action, RECORD_ACTIONS):
        return False
    game.refereeing_rules()
    decided = as_decided(entry)
    try:
        position = Position.of(game, BLIND, at)
        check_play(position, entry.actor, request)
        guessed = position.play(entry.actor, request.action, RecordedChance(decided)).events
    except WarbandError:
        return True
    if any(map(is_private, (*guessed, *decided))):
        return guessed != decided  # Who is told may itself rest on a secret.
    return unwrapped(guessed) != [show(event, ALL_SEEING, seq) for event in entry.events]
