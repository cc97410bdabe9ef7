"""What play in a league's hosted game binds its players to."""

from warband_core.errors import WrongMoment
from warband_core.game.setup import is_staff
from warband_core.game.state.game import Game
from warband_core.tournament.parts import Outcome
from warband_core.tournament.state import State
from warband_core.tournament.tables import Table


def is_bound_by_play(table: Table, game: Game, player: str) -> bool:
    """Whether they cannot call it off. The other's moves do not bind one who never took it up."""
    seats = game.setup.table.players if game.setup.table else {}
    steps = (entry for entry in game.entries if not game.history.is_aside(entry.seq))
    movers = {seats[entry.by] for entry in steps if entry.by in seats}
    agreed = table.arrangement is not None and player in table.arrangement.agreed
    return player in movers or (agreed and bool(movers))


def check_may_end(state: State, table: Table, by: str, outcome: Outcome | None) -> None:
    """Nobody wins against, or spends a game of, an opponent who never took it up."""
    if table.arrangement is None or outcome is None or is_staff(by):
        return
    for absent in {*table.seated} - table.arrangement.agreed - {by}:
        if outcome.winner != absent or state.settings.most_games:
            detail = "Your opponent has not moved in this game, so you cannot end it yet"
            raise WrongMoment("not-accepted", f"{detail}. Wait for them, or have it called off.")
