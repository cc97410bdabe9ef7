"""Who may go back, and how far. Going back is one more entry; no plugin takes part."""

from warband_core.errors import Malformed, NotYours, WrongMoment
from warband_core.game.actions import Authority, Claim, Request, Ruling, UndoRequested, WentBack
from warband_core.game.referee.crossings import crossings
from warband_core.game.state.game import Game


def default_target(game: Game, by: str) -> int:
    """Where a bare undo goes: just before the caller's last action; for a judge, anybody's."""
    judge = game.setup.is_judge(by)
    for seq in game.history.standing(game.seq):
        if seq and (judge or game.history.entries[seq].actor == by):
            return seq - 1
    raise WrongMoment("nothing-to-undo", "You have no action to take back.")


def referee_undo(game: Game, request: Request, to: int) -> WentBack | UndoRequested:
    by, history = request.by, game.history
    authority = _standing_authority(game, by)
    if authority == "judge" and request.reason is None:
        raise Malformed("reason-required", "A judge who rewinds a game must give a `reason`.")
    if not 0 <= to <= game.seq:
        raise WrongMoment("no-such-entry", f"`to` must be an entry from 0 to {game.seq}.")
    undone, restored = history.between(game.seq, to)
    if not undone and not restored:
        raise WrongMoment("nothing-to-undo", f"The game already stands as it did after entry {to}.")
    if authority != "judge" and any(
        isinstance(history.entries[seq].action, Claim) for seq in undone + restored
    ):
        instead = "" if game.setup.judge else " This game has none, but you can play on in a copy."
        raise NotYours("judge-only", f"Only a judge can reverse a claim on time.{instead}")
    if authority:
        return go_back(game, to, authority)
    ruled = any(
        isinstance(history.entries[seq].action, Ruling) and not history.entries[seq].inherited
        for seq in undone
    )
    if ruled or (restored and to < game.record.judged_at):
        raise NotYours("judge-only", "That would reverse a judge's ruling; only a judge may.")
    own = not restored and all(history.entries[seq].by == by for seq in undone)
    if own and not crossings(game, undone):
        return WentBack(to, "alone", (), redo=False)
    return UndoRequested(by, to, redo=False)


def referee_redo(game: Game, by: str) -> WentBack | UndoRequested:
    """Referee a redo, which needs the authority that its undo needed."""
    authority = _standing_authority(game, by)
    if game.record.redoable is None:
        raise WrongMoment("nothing-to-redo", "Nothing has been undone since the last action.")
    undo = game.history.entries[game.record.redoable]
    to, needed = undo.seq - 1, undo.events[0].authority
    if authority == "judge" or needed == "free":
        return go_back(game, to, authority or needed, redo=True)
    if needed == "judge":
        raise NotYours("judge-only", "A judge made that rewind; only a judge may reverse it.")
    if needed == "consent":
        return UndoRequested(by, to, redo=True)
    if undo.by != by:
        raise NotYours("not-yours", f"Only {{{undo.by}}} may redo what they took back.")
    return go_back(game, to, "alone", redo=True)


def go_back(game: Game, to: int, authority: Authority, redo: bool = False) -> WentBack:
    undone, restored = game.history.between(game.seq, to)
    return WentBack(to, authority, crossings(game, undone + restored), redo)


def _standing_authority(game: Game, by: str) -> Authority | None:
    """The caller's authority whatever the target; None where it depends on the target."""
    setup = game.setup
    if setup.is_judge(by):
        return "judge"
    if by not in setup.seats:
        raise NotYours("not-yours", "Only a seat or a judge may go back.")
    if setup.undo == "judge":
        raise NotYours("judge-only", "In this game only a judge may go back.")
    if setup.table and game.record.opened_through >= 0:
        raise NotYours("judge-only", "This tournament game has had its result; ask a judge.")
    return "free" if setup.undo == "free" else None
