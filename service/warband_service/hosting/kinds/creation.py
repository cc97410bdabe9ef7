"""The commands that make a log: a new game, a fork, a new tournament, and either imported."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import UnsetType

from warband_core.game.clock.terms import ClockTerms
from warband_core.game.fork import fork_game
from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.log.archive import Archive
from warband_core.log.entry import Notary
from warband_core.log.log import new_log_id
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.start import NewTournament, start_tournament
from warband_core.tournament.tournament import Tournament
from warband_service.hosting.hosted import Change, Decision, Hosted
from warband_service.hosting.imported_ids import id_beside
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.imported import ImportedTournament
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.store.contract import Label, Stored, as_append


class ForkGame(NamedTuple):
    parent: Game
    at: int
    viewer: str | None
    checkpoint: str
    sides: Sequence[Sequence[str]] | None
    undo: UndoPolicy | None
    judge: bool | None
    clock: ClockTerms | UnsetType | None
    bots: Mapping[str, str] | None


class ImportGame(NamedTuple):
    archive: Archive
    """It has been verified."""


class ImportTournament(NamedTuple):
    archive: Archive
    """It has been verified, with its games."""


Creation = NewGame | ForkGame | ImportGame | NewTournament | ImportTournament


def create(command: Creation, catalogue: Catalogue, notary: Notary) -> Decision:
    log_id, key = new_log_id(notary.random), notary.key.verifier.text
    hosted: Hosted[Any]
    match command:
        case NewGame():
            game = start_game(command, log_id, catalogue, notary)
            hosted = HostedGame(log_id, Label(HostedGame.kind, key, imported=False), game)
        case ForkGame(parent, at, viewer, checkpoint, sides, undo, judge, clock, bots):
            terms = sides, undo, judge, clock, bots
            game = fork_game(parent, at, viewer, checkpoint, log_id, notary, *terms)
            hosted = HostedGame(log_id, Label(HostedGame.kind, key, imported=False), game)
        case NewTournament():
            tournament = start_tournament(command, log_id, catalogue, notary)
            label = Label(HostedTournament.kind, key, imported=False)
            hosted = HostedTournament(log_id, label, tournament)
        case ImportGame(archive):
            game = Game(archive.log(), catalogue)
            label = Label(HostedGame.kind, archive.key, imported=True)
            return Decision([Change(HostedGame(log_id, label, game, archive.checkpoint))])
        case ImportTournament(archive):
            return _import_tournament(archive, log_id, catalogue)
    return Decision([Change(hosted, token_holders=hosted.token_holders(hosted.subject.setup))])


def _import_tournament(archive: Archive, fresh_id: str, catalogue: Catalogue) -> Decision:
    tournament = Tournament(archive.log(), catalogue)
    label = Label(HostedTournament.kind, archive.key, imported=True)
    log_id = id_beside(fresh_id, label.kind, tournament.log.id)
    hosted = ImportedTournament(log_id, label, tournament, archive.checkpoint)
    of_game = label._replace(kind=HostedGame.kind)
    games = [
        as_append(
            hosted.id_here(name),
            Stored(of_game, game.checkpoint, game.lines, game.openings, [], {}),
        )
        for name, game in archive.games.items()
    ]
    return Decision([Change(hosted)], unread=games)
