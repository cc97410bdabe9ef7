"""Auditing a tournament's games: each is there, is its table's, and gave the recorded result."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warband_core.decoding import encode
from warband_core.errors import Malformed, WarbandError
from warband_core.game.audit import audit_game
from warband_core.game.crossings import request_of
from warband_core.game.game import Game
from warband_core.game.setup import Table as Place
from warband_core.log.archive import Archive
from warband_core.log.checkpoint import open_checkpoint, parse_checkpoint
from warband_core.log.entry import HOST
from warband_core.log.integrity import check_integrity
from warband_core.log.keys import VerifierKey
from warband_core.log.report import Report
from warband_core.rules.messages import Action
from warband_core.tournament import actions as a
from warband_core.tournament.games import agree, outcome_of, place_of
from warband_core.tournament.state import Round, Table
from warband_core.tournament.tournament import Tournament

Recorded = list[tuple[int, a.ResultAction]]
"""The entries that changed one table's result."""


def audit_games(
    t: Tournament, archive: Archive, report: Report, receipts: Sequence[str]
) -> list[str]:
    """One game at a time, so that memory does not grow with them. Gives what was not checked."""
    games, recorded, unchecked = t.state.games(), _recorded_results(t), []
    kept: dict[str, list[str]] = {}
    for receipt in receipts:
        origin = (parse_checkpoint(receipt) or ("",))[0]
        kept.setdefault(origin.rpartition("/")[2], []).append(receipt)
    for name in sorted((archive.games.keys() | kept.keys()) - games.keys()):
        what = "The archive holds" if name in archive.games else "A receipt is for"
        report.fail(f"{what} a game, {name[:80]}, that is not this tournament's.")
    for name, (round_, table) in games.items():
        where = f"Round {round_.number}, table {table.number} (game {name})"
        if name not in archive.games:
            report.fail(f"{where}: the game is missing from the archive.")
            continue
        own = Report()
        try:
            _audit_one(t, archive.games[name], own, round_, table, recorded, kept.get(name, ()))
        except WarbandError as error:
            own.fail(error.detail)
        for fault in own.faults:
            report.fail(f"{where}: {fault}")
        if own.signatures == "bad":
            report.signatures = "bad"
        report.games += 1
        report.receipts += own.receipts
        notes = [note for note in own.notes if note.kind != "host-acted"]
        report.notes += [replace(note, text=f"{where}: {note.text}", log=name) for note in notes]
        if own.ok and not own.complete:
            unchecked.append(f"{where}: {own.not_proved[0]}")
    report.notes.sort(key=lambda note: note.at)
    return unchecked


def _recorded_results(t: Tournament) -> dict[str, Recorded]:
    games: dict[tuple[int, int], str | None] = {}
    recorded: dict[str, Recorded] = {}
    for entry in t.entries:
        match action := entry.action:
            case a.PairRound(draft=False):
                games |= {(action.round, seat.table): seat.game for seat in action.tables}
            case a.TakeByeSeat():
                games[action.round, action.table] = action.game
            case a.ResultAction() if a.ResultChanged in map(type, entry.events):
                if game := games[action.round, action.table]:
                    recorded.setdefault(game, []).append((entry.seq, action))
    return recorded


def _audit_one(
    t: Tournament,
    archive: Archive,
    report: Report,
    round_: Round,
    table: Table,
    recorded: dict[str, Recorded],
    receipts: Sequence[str],
) -> None:
    key = VerifierKey.parse(t.setup.key)
    log = check_integrity(archive, report, key, receipts)
    if log and log.id != table.game:
        raise Malformed("swapped", f"Its folder holds another game, {log.id[:80]}.")
    if log and (game := audit_game(log, t.catalogue, report, t.name_of)):
        place = place_of(t, round_.number, table.number, table.players)
        if game.setup.table != place or game.setup.parent:
            raise Malformed("swapped", "It was not opened for this table and these players.")
        for flaw in (*_terms_flaws(t, game, round_), *_muster_flaws(t, game, place)):
            report.fail(flaw)
        for flaw in _result_flaws(game, key, place, table, recorded.get(log.id, [])):
            report.fail(flaw)


def _terms_flaws(t: Tournament, game: Game, round_: Round) -> Iterator[str]:
    terms, setup = t.setup.game, game.setup
    played = ([r.name for r in setup.rules], setup.options, setup.content, setup.undo)
    agreed = terms and (terms.rules, round_.options, terms.content, terms.undo)
    if encode(played) != encode(agreed):
        yield "Its rules, options or content are not those of its round."


def _muster_flaws(t: Tournament, game: Game, place: Place) -> Iterator[str]:
    """What the host mustered for a player is a list that they handed in."""
    for seat, player in place.players.items():
        hosts = [e for e in game.history.entries if e.by == HOST and e.for_seat == seat]
        actions = [request_of(entry).action for entry in hosts]
        if not actions or not game.ruleset or not all(isinstance(x, Action) for x in actions):
            continue  # Nothing was mustered, or it is sealed or unreadable here.
        mustered = encode(actions).removesuffix(b"]")
        lists = filter(None, (t.log.openings.get(s.sealed) for s in t.state.players[player].lists))
        if not any(opening.value.startswith(mustered) for opening in lists):
            yield f"What the host mustered for player {player} is no list that they handed in."


def _result_flaws(
    game: Game, key: VerifierKey, place: Place, table: Table, recorded: Recorded
) -> Iterator[str]:
    for seq, action in recorded:
        signed = open_checkpoint(action.checkpoint or "", key)
        size = signed.size if signed else 0
        if not 0 < size <= game.seq + 1 or signed != game.log.checkpoint(size):
            yield f"It is not the game whose checkpoint entry {seq} of the tournament records."
        elif not agree(outcome_of(game.history.progresses[size - 1].result, place), action.outcome):
            yield f"Entry {seq} of the tournament records another result than the game had."
    if not agree(outcome_of(game.progress.result, place), table.result):
        yield "Its result is not the one that the tournament holds for its table."
