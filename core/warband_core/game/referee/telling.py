"""Refereeing the story that people tell, which is never play."""

from warband_core.errors import Malformed, NotYours, TooLarge, WrongMoment
from warband_core.game.actions import Request, Told
from warband_core.game.setup import JUDGE
from warband_core.game.state.game import Game
from warband_core.log.log import equal_share

MOST_TOLD = 500


def referee_telling(game: Game, request: Request, about: int | None) -> Told:
    """It needs no plugin, so that a game which cannot be played can still be talked over."""
    setup, by = game.setup, request.by
    parents_judge = by == JUDGE and setup.parent and game.seq < setup.parent.inherited
    if not (by in setup.seats or setup.is_judge(by) or parents_judge):
        raise NotYours("not-yours", "Only a seat or a judge may tell the story.")
    if request.narration is None:
        raise Malformed("malformed", "`text` is empty. Write what you want to tell.")
    if about is not None and not 0 <= about <= game.seq:
        raise WrongMoment("no-such-entry", f"`about` must be an entry from 0 to {game.seq}.")
    return Told(about)


def check_room_to_tell(game: Game, by: str) -> None:
    """Story takes a tenth of a seat's share of the log at most. The judges count as one seat."""
    seats, entries = game.setup.seats, game.entries
    game.log.check_room(privileged=False)
    most = min(MOST_TOLD, equal_share(len(seats)) // 10)
    tellers = [entries[seq].by for seq in game.history.told]
    if (tellers.count(by) if by in seats else sum(each not in seats for each in tellers)) >= most:
        who = "You have" if by in seats else "The judges have"
        detail = f"{who} told {most:,} passages, the limit for one game. Play goes on"
        raise TooLarge("share-used", f"{detail}, and each move can still carry a narration.")
