"""What may be done now, and who is waited for."""

from warband_core.errors import Illegal
from warband_core.game.actions import Request
from warband_core.game.dice import roll_offers, yet_to_roll
from warband_core.game.game import Game
from warband_core.game.play import check_play
from warband_core.rules.answers import Offer
from warband_core.rules.messages import side_of
from warband_core.rules.view import View


def offers_for(game: Game, seat: str | None, at: int) -> list[Offer]:
    progress = game.history.progresses[at]
    if seat is None or seat not in game.setup.seats or seat in progress.conceded or progress.result:
        return []
    view = game.view(seat, at)
    offers = roll_offers(progress, side_of(seat))
    if not progress.rolls or progress.rolls[0].instead:
        offers += game.refereeing_rules()[0].offers(view, seat)
    return [offer for offer in offers if _is_legal(game, at, view, seat, offer)]


def waiting_for(game: Game, at: int) -> list[str]:
    progress = game.history.progresses[at]
    if progress.result:
        return []
    playing = [seat for seat in game.setup.seats if seat not in progress.conceded]
    if progress.rolls:
        return [seat for seat in playing if side_of(seat) in yet_to_roll(progress)]
    waited_for = game.rules()[0].waiting_for(game.view(None, at))
    return [seat for seat in playing if seat in waited_for]


def _is_legal(game: Game, at: int, view: View, seat: str, offer: Offer) -> bool:
    request = Request(seat, offer.action, narration="" if offer.needs_narration else None)
    try:
        check_play(game, at, view, seat, request)
    except Illegal:
        return False
    return True
