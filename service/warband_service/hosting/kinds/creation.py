"""The commands that make a log: a new game, a fork, an imported game and a new tournament."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warband_core.game.fork import fork_game
from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.log.archive import Archive
from warband_core.log.entry import Notary
from warband_core.log.log import new_log_id
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.start import NewTournament, start_tournament
from warband_service.hosting.hosted import Change, Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.store.contract import Label


class ForkGame(NamedTuple):
    parent: Game
    at: int
    viewer: str | None
    checkpoint: str
    sides: Sequence[Sequence[str]] | None
    undo: UndoPolicy | None
    judge: bool | None


class ImportGame(NamedTuple):
    archive: Archive
    """It has been verified."""


Creation = NewGame | ForkGame | ImportGame | NewTournament


def create(command: Creation, catalogue: Catalogue, notary: Notary) -> Change:
    log_id, key = new_log_id(notary.random), notary.key.verifier.text
    hosted: Hosted[Any]
    match command:
        case NewGame():
            game = start_game(command, log_id, catalogue, notary)
            hosted = HostedGame(log_id, Label(HostedGame.kind, key, imported=False), game)
        case ForkGame(parent, at, viewer, checkpoint, sides, undo, judge):
            game = fork_game(parent, at, viewer, checkpoint, log_id, notary, sides, undo, judge)
            hosted = HostedGame(log_id, Label(HostedGame.kind, key, imported=False), game)
        case NewTournament():
            tournament = start_tournament(command, log_id, catalogue, notary)
            label = Label(HostedTournament.kind, key, imported=False)
            hosted = HostedTournament(log_id, label, tournament)
        case ImportGame(archive):
            game = Game(archive.log(), catalogue)
            label = Label(HostedGame.kind, archive.key, imported=True)
            return Change(HostedGame(log_id, label, game, archive.checkpoint))
    return Change(hosted, token_holders=hosted.token_holders(hosted.subject.setup))
