"""The commands that make a log: a new game, a fork, an imported game and a new tournament."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warband_core.errors import Illegal, Malformed
from warband_core.game.fork import fork_game
from warband_core.game.setup import UndoPolicy
from warband_core.game.start import NewGame, start_game
from warband_core.game.state.game import Game
from warband_core.log.entry import Notary
from warband_core.log.evidence import read_evidence
from warband_core.log.log import new_log_id
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.start import NewTournament, start_tournament
from warband_core.verify import verify_evidence
from warband_service.hosting.hosted import Change, Hosted
from warband_service.hosting.kinds.game import HostedGame
from warband_service.hosting.kinds.tournament import HostedTournament
from warband_service.store.contract import Label

MOST_IMPORTED_BYTES = 64 * 2**20


class ForkGame(NamedTuple):
    parent: Game
    at: int
    viewer: str | None
    checkpoint: str
    sides: Sequence[Sequence[str]] | None
    undo: UndoPolicy | None
    judge: bool | None


class ImportGame(NamedTuple):
    archive: bytes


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
            return Change(_imported(archive, log_id, catalogue))
    return Change(hosted, token_holders=hosted.token_holders(hosted.subject.setup))


def _imported(data: bytes, log_id: str, catalogue: Catalogue) -> HostedGame:
    evidence = read_evidence(data, MOST_IMPORTED_BYTES)
    archive, report = evidence.archive, verify_evidence(evidence, catalogue)
    if not report.ok:
        detail = f"The archive does not verify. {report.faults[0]}"
        raise Illegal("audit", detail, "archive-fails-audit")
    if report.kind != HostedGame.kind:
        raise Malformed("not-a-game", "Only a game's archive can be imported.")
    label = Label(HostedGame.kind, archive.key, imported=True)
    return HostedGame(log_id, label, Game(archive.log(), catalogue), archive.checkpoint)
