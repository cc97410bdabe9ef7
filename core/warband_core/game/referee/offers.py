"""What may be done now, and who is waited for."""

from warband_core.game.referee.position import Position
from warband_core.game.state.game import Game
from warband_core.rules.interface.answers import InHand, Offer


def offers_for(game: Game, seat: str | None, at: int) -> list[Offer]:
    if seat is None or not _may_act(game, seat, at):
        return []
    return Position.of(game, game.sight(seat), at).offers(seat)


def offers_and_hand(game: Game, seat: str | None, at: int) -> tuple[list[Offer], list[InHand]]:
    if seat is None or not _may_act(game, seat, at):
        return [], []
    return Position.of(game, game.sight(seat), at).offers_and_hand(seat)


def _may_act(game: Game, seat: str, at: int) -> bool:
    return seat in game.setup.seats and not game.history.progresses[at].result


def waiting_for(game: Game, at: int) -> list[str]:
    """The seats that must act next, by the public view. A replay-only plugin can say it too."""
    progress = game.history.progresses[at]
    if progress.result:
        return []
    return Position(*game.rules(), progress, game.states(game.sight(None), at)).waiting_for()
