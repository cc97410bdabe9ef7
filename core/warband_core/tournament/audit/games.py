"""Auditing a tournament's games: each is there, is its table's, and gave the recorded result."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from warband_core.decoding import same_json
from warband_core.errors import FaultCode, WarbandError
from warband_core.game.actions import Ruling, Undo
from warband_core.game.audit.entries import audit_game
from warband_core.game.audit.notes import HOSTS_CLOCK
from warband_core.game.referee.crossings import request_of
from warband_core.game.setup import TablePlace, is_staff
from warband_core.game.state.game import Game
from warband_core.log.archive import Archive
from warband_core.log.checkpoint import log_named_by, open_checkpoint, parse_checkpoint
from warband_core.log.entry import HOST
from warband_core.log.integrity import check_integrity
from warband_core.log.keys import VerifierKey
from warband_core.log.report import AuditReport, Note
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.messages import Action
from warband_core.tournament import actions as a
from warband_core.tournament.audit.clocks import Flaw, Switch, claim_flaws, clock_flaws, switches_of
from warband_core.tournament.events import ResultChanged
from warband_core.tournament.games import actions_in, agree, outcome_of, place_of
from warband_core.tournament.league.play import is_bound_by_play
from warband_core.tournament.state import Round
from warband_core.tournament.tables import Table
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import accepted_plugins
from warband_core.wording import how_many


class _Trail(NamedTuple):
    """What the tournament's log says of one game."""

    opened: int
    """The entry that opened it."""
    lists: Mapping[str, Sealed]
    """Each player's list in force then."""
    results: list[tuple[int, a.ResultAction]]
    """The entries that changed its table's result."""
    switches: Sequence[Switch]
    """Those that started and stopped its round's clock."""


Finding = tuple[AuditReport, list[Flaw]]
"""The report on a game's own log, and how the game contradicts its tournament."""


class GameAuditor:
    """Audits any one of a tournament's games, whatever has become of the others."""

    def __init__(self, t: Tournament, archive: Archive, receipts: Sequence[str]) -> None:
        self._t, self._archive, self._replaced = t, archive, accepted_plugins(t)
        self.games, self.trails = t.state.games(), _trails(t)
        self.receipts: dict[str, list[str]] = {}
        for receipt in receipts:
            self.receipts.setdefault(log_named_by(receipt), []).append(receipt)

    def audit(self, name: str) -> Finding:
        own, trail, kept = AuditReport(), self.trails[name], self.receipts.get(name, ())
        if not (part := self._archive.games.get(name)):
            return own, [(trail.opened, "missing-game", "The game is missing from the archive.")]
        return own, _audit_one(self._t, part, own, *self.games[name], trail, kept, self._replaced)


def audit_games(
    t: Tournament,
    archive: Archive,
    report: AuditReport,
    receipts: Sequence[str],
    notes: list[tuple[int, Note]],
    found: Mapping[str, Finding],
) -> list[str]:
    """Audit the games one by one, to spare memory. Gives what was not checked.

    Their notes are added to `notes`, each with the tournament's entry that it follows. `found`
    has those that other cores have audited so far.
    """
    times = list(accumulate((entry.at for entry in t.entries), max))
    timed: list[tuple[str, int, Note]] = []
    auditor, unchecked, trusting = GameAuditor(t, archive, receipts), [], 0
    for name in sorted((archive.games.keys() | auditor.receipts.keys()) - auditor.games.keys()):
        stray = f"a game, {name[:80]}, that is not this tournament's."
        if name in archive.games:
            report.fail("stray-game", f"The archive holds {stray}", game=name[:80])
        else:
            report.fail("receipt-for-stray-game", f"A receipt is for {stray}", game=name[:80])
    for name, (round_, table) in auditor.games.items():
        trail = auditor.trails[name]
        at_table = t.table_name(round_.number, table.number, trail.opened)
        where = f"{at_table} (game {name})"
        own, flaws = found.get(name) or auditor.audit(name)
        for fault in own.faults:
            report.fail(fault.code, f"{where}, in the game's own log. {fault}", game=name)
        for seq, code, flaw in flaws:
            report.fail(code, f"{where}: {flaw}", seq, game=name)
        if own.signatures == "bad":
            report.signatures = "bad"
        report.games += 1
        report.receipts += own.receipts
        trusting += sum(note.kind == "roll" for note in own.notes)
        at = ""
        for note in sorted(own.notes, key=lambda note: note.seq):
            if note.kind not in ("host-acted", "roll"):
                at = max(at, note.at)
                told = replace(note, text=f"{at_table}: {note.text}", log=name)
                timed.append((at, _entry_before(note.seq, at, trail, times), told))
        if own.ok and not own.complete and not flaws:
            if t.state.table_of_game(name, round_.number, table.number):
                unchecked.append(f"{where}: {own.not_proved[0]}")
            else:  # It can never end and open its secrets, and no standing rests on it.
                report.not_proved.append(f"{where}, withdrawn: That its rules were kept.")
    notes += [(seq, note) for _, seq, note in sorted(timed, key=lambda each: each[0])]
    report.not_proved += [rolls_without_nonce(trusting)] * bool(trusting)
    report.not_proved += [HOSTS_CLOCK] * any(note.code == "time-claimed" for *_, note in timed)
    return unchecked


def _entry_before(seq: int, at: str, trail: _Trail, times: Sequence[str]) -> int:
    """The tournament's last entry before a game's: by time, as far as checkpoints leave it open."""
    first, end = trail.opened, len(times)
    for recorded, action in trail.results:
        signed = parse_checkpoint(action.checkpoint or "")
        if signed and seq < signed.size:
            end = recorded
            break
        first = recorded
    return bisect_right(times, at, first + 1, end) - 1


def rolls_without_nonce(count: int) -> str:
    rolls = how_many(count, "roll")
    return f"That the host did not steer the dice: in {rolls}, nobody gave a nonce."


def _trails(t: Tournament) -> dict[str, _Trail]:
    trails: dict[str, _Trail] = {}
    games: dict[tuple[int, int], str | None] = {}
    lists: dict[str, Sealed] = {}
    switches = switches_of(t)
    for entry in t.entries:
        opened = a.games_opened(entry.action)
        match action := entry.action:
            case a.SubmitList(player, sealed):
                lists = lists | {player: sealed}
            case a.ResultAction() if ResultChanged in map(type, entry.events):
                if game := games[action.round, action.table]:
                    trails[game].results.append((entry.seq, action))
        games |= opened
        trails |= {
            game: _Trail(entry.seq, lists, [], switches.get(number, ()))
            for (number, _), game in opened.items()
            if game
        }
    return trails


def _audit_one(
    t: Tournament,
    archive: Archive,
    report: AuditReport,
    round_: Round,
    table: Table,
    trail: _Trail,
    receipts: Sequence[str],
    replaced: Collection[str],
) -> list[Flaw]:
    """Audit a game, into `report`. Gives how it contradicts its tournament."""
    try:
        key = VerifierKey.parse(t.setup.key)
        log = check_integrity(archive, report, key, receipts)
        if log and log.id != table.game:
            return [
                (trail.opened, "swapped-game", f"Its folder holds another game, {log.id[:80]}.")
            ]
        if not log or not (game := audit_game(log, t.catalogue, report, t.name_of, replaced)):
            return []
        place, setup = place_of(t, round_.number, table), game.setup
        if setup.table != place or setup.parent or setup.names or setup.seats != (*place.players,):
            detail = "It was not opened for this table and these players."
            return [(trail.opened, "wrong-table", detail)]
        _check_judges(t, game, report)
        at_start = [*_terms_flaws(t, game, round_), *_muster_flaws(t, game, place, trail, report)]
        results = [
            *_result_flaws(t, game, place, table, trail, report),
            *_call_off_flaws(t, game, table),
            *clock_flaws(t, game, round_, table, trail.opened, trail.switches),
            *claim_flaws(t, game, trail.results),
        ]
        return [*((trail.opened, *flaw) for flaw in at_start), *results]
    except WarbandError as error:
        report.fail("damaged-log", error.detail)
        return []


def _check_judges(t: Tournament, game: Game, report: AuditReport) -> None:
    """Check that its judges were appointed. Alone, a game takes any j1, j2 … for one."""
    for entry in game.history.entries:
        if is_staff(entry.by) and not t.name_of(entry.by):
            detail = "It is by a judge whom the organiser never appointed."
            report.fail("unappointed-judge", detail, entry.seq)


def _call_off_flaws(t: Tournament, game: Game, table: Table) -> Iterator[Flaw]:
    seq = table.arrangement.called_off_in if table.arrangement else None
    if seq and not is_staff(by := t.entries[seq].by) and is_bound_by_play(table, game, by):
        yield seq, "called-off-in-play", "A player called it off after play had begun."


def _terms_flaws(t: Tournament, game: Game, round_: Round) -> Iterator[tuple[FaultCode, str]]:
    terms, setup = t.setup.game, game.setup
    played = ([r.name for r in setup.rules], setup.options, setup.content, setup.undo)
    agreed = terms and (terms.rules, round_.options, terms.content, terms.undo)
    if not same_json(played, agreed):
        yield "wrong-terms", "Its rules, options or content are not those of its round."
    if setup.format != t.setup.format:
        yield "wrong-terms", "Its log has another format than the tournament's."


def _muster_flaws(
    t: Tournament, game: Game, place: TablePlace, trail: _Trail, report: AuditReport
) -> Iterator[tuple[FaultCode, str]]:
    """What the host mustered for a player is the list that was in force when they were paired."""
    for seat, player in place.players.items():
        hosts = [e for e in game.history.entries if e.by == HOST and e.for_seat == seat]
        actions = [request_of(entry).action for entry in hosts]
        if not game.ruleset or not all(isinstance(action, Action) for action in actions):
            continue  # It is sealed, or unreadable here.
        sealed, name = trail.lists.get(player), t.name_of(player)
        handed_in = actions_in(t, sealed) if sealed else []
        if not same_json(actions, handed_in[: len(actions)]):
            detail = f"What the host mustered for {name} is not the list that they had handed in."
            yield "wrong-muster", detail
        elif len(actions) < len(handed_in):
            # A round's options may forbid a list, and then its player chooses freely.
            told = f"The list that {name} handed in was not mustered{' in full' * bool(actions)}."
            at = game.history.entries[0].at
            report.notes.append(Note(0, "list", "list-not-mustered", told, True, at))


def _result_flaws(
    t: Tournament, game: Game, place: TablePlace, table: Table, trail: _Trail, report: AuditReport
) -> Iterator[Flaw]:
    key, entries, recorded, latest = VerifierKey.parse(t.setup.key), game.history.entries, set(), 0
    for seq, action in trail.results:
        signed = open_checkpoint(action.checkpoint or "", key)
        size = signed.size if signed else 0
        if not latest < size <= len(entries) or signed != game.log.checkpoint(size):
            detail = "The game was changed or cut short: it does not fit the recorded checkpoint."
            yield seq, "game-changed", detail
            return
        latest, ending = size, entries[size - 1]
        recorded.add(ending.seq)
        outcome = outcome_of(game.history.progresses[ending.seq].result, table.players)
        if isinstance(action, a.GameResult):
            # Only staff call a forfeit, which scores otherwise than a game that was played.
            same = outcome == action.outcome
            authored = ending.by == action.judge if action.judge else ending.by in place.players
        else:
            same = agree(outcome, action.outcome)
            ruler = HOST if isinstance(action, a.ReportResult) else t.entries[seq].by
            how = Undo if isinstance(action, a.ClearResult) else Ruling
            authored = isinstance(ending.action, how) and ending.by == ruler
        if not same:
            yield seq, "wrong-result", "It records another result than the game had."
        elif not authored:
            detail = f"In the game, somebody else gave that result (its entry {ending.seq})."
            yield seq, "wrong-result-author", detail
    for entry in entries:
        if entry.by == HOST and isinstance(entry.action, Ruling) and entry.seq not in recorded:
            detail = "The host rules, and the players agreed on no such result."
            report.fail("unagreed-ruling", detail, entry.seq)
    if not agree(outcome_of(game.progress.result, table.players), table.result):
        last = trail.results[-1][0] if trail.results else trail.opened
        detail = "The game's result changed after this entry, and its table's did not."
        yield last, "unrecorded-result", detail
    # The tournament's own notes tell these rulings.
    report.notes = [n for n in report.notes if n.kind != "ruling" or n.seq not in recorded]
