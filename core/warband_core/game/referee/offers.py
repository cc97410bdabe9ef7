"""What may be done now, and who is waited for."""

from warband_core.game.referee.position import Position
from warband_core.game.state.game import Game
from warband_core.rules.interface.answers import InHand, Offer


def offers_for(game: Game, seat: str | None, at: int) -> list[Offer]:
    if seat is None or seat not in game.setup.seats or game.history.progresses[at].result:
        return []
    return Position.of(game, game.sight(seat), at).offers(seat)


def hand_for(game: Game, seat: str, at: int) -> list[InHand]:
    """For a seat that has offers: what the plugins hold in place, then what one of them refuses."""
    ruleset, view = game.refereeing_rules()[0], game.view_by(game.sight(seat), at)
    if view.roll:
        return []
    refused = [
        InHand(offer.steps, refusal)
        for offer in ruleset.offers(view, seat)
        if offer.steps
        and (refusal := ruleset.check(view, seat, offer.action, offer.needs_narration, False))
    ]
    return ruleset.hand(view, seat) + refused


def waiting_for(game: Game, at: int) -> list[str]:
    """The seats that must act next, by the public view. A replay-only plugin can say it too."""
    progress = game.history.progresses[at]
    if progress.result:
        return []
    return Position(*game.rules(), progress, game.states(game.sight(None), at)).waiting_for()
