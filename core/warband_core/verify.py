"""Auditing an archive, and saying plainly what that proves."""

from collections.abc import Sequence

from msgspec.structs import replace

from warband_core.errors import DamagedLog
from warband_core.game.audit.entries import audit_game
from warband_core.game.audit.form import check_form, check_seals
from warband_core.game.state.game import Game
from warband_core.log.archive import Archive
from warband_core.log.checkpoint import log_named_by, parse_checkpoint
from warband_core.log.evidence import Evidence
from warband_core.log.integrity import check_integrity
from warband_core.log.keys import VerifierKey
from warband_core.log.log import Log
from warband_core.log.report import AuditReport
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.tournament.audit import entries as tournament_audit
from warband_core.tournament.audit.other_cores import assisted
from warband_core.tournament.setup import KIND as TOURNAMENT
from warband_core.tournament.story.entries import tell
from warband_core.tournament.tournament import Tournament


def verify(
    archive: Archive,
    catalogue: Catalogue,
    key: VerifierKey | None = None,
    receipts: Sequence[str] = (),
    cores: int | None = None,
) -> AuditReport:
    """A large tournament takes every core, or at most `cores`. The report is the same."""
    return verify_evidence(Evidence(archive), catalogue, key, receipts, cores)


def verify_evidence(
    evidence: Evidence,
    catalogue: Catalogue,
    key: VerifierKey | None = None,
    kept: Sequence[str] = (),
    cores: int | None = None,
) -> AuditReport:
    """`key` and `kept` are the caller's own. Those in `evidence` are its sender's word."""
    return sum_up(examine(evidence, catalogue, key, kept, cores), kept, evidence.receipts)


def examine(
    evidence: Evidence,
    catalogue: Catalogue,
    key: VerifierKey | None,
    kept: Sequence[str],
    cores: int | None,
) -> AuditReport:
    """The work of an audit. Its report is not whole until it is summed up."""
    archive, receipts = evidence.archive, [*kept, *evidence.receipts]
    report = AuditReport(key_given=key is not None)
    of_games = [receipt for receipt in receipts if _is_for_another_log(receipt, archive)]
    own = [receipt for receipt in receipts if receipt not in of_games]
    log = check_integrity(archive, report, key or evidence.key, own)
    if log and log.header.kind == TOURNAMENT:
        with assisted(archive, catalogue, of_games, cores) as found:
            tournament_audit.audit_tournament(log, archive, catalogue, report, of_games, found)
        report.name_restores()
    elif log:
        audit_game(log, catalogue, report)
        if archive.games:
            detail = "It holds further logs under games/, which a game's archive never does."
            report.fail("stray-game", detail)
    # The narrowest fault first: it says best where the trouble is.
    report.faults.sort(key=lambda f: (f.first is None, f.first != f.last, f.first or 0))
    return report


def with_receipts(
    examined: AuditReport, archive: Archive, receipts: Sequence[str]
) -> AuditReport | None:
    """What `examine` would have given with these receipts, without refereeing anything again.

    `archive` needs only the games that they name. None unless all is well: `examine` says why.
    """
    by_log: dict[str, list[str]] = {}
    for receipt in receipts:
        by_log.setdefault(log_named_by(receipt), []).append(receipt)
    report, logs = replace(examined), {**archive.games, examined.log or "": archive}
    for name, own in by_log.items():
        checked = AuditReport()
        if name not in logs or not check_integrity(logs[name], checked, None, own):
            return None
        report.ok, report.receipts = report.ok and checked.ok, report.receipts + checked.receipts
        report.receipted = checked.receipted if name == examined.log else report.receipted
    return report if report.ok else None


def sum_up(
    examined: AuditReport, kept: Sequence[str] = (), enclosed: Sequence[str] = ()
) -> AuditReport:
    """The report with what it proves, and what it does not."""
    if not examined.ok:
        return replace(examined, not_proved=[], result=None, finished=False)
    report = replace(examined, proved=[*examined.proved], not_proved=[*examined.not_proved])
    of_games = any(log_named_by(receipt) != report.log for receipt in (*kept, *enclosed))
    _say_what_is_proved(report, of_games and report.kind == TOURNAMENT, bool(kept), bool(enclosed))
    return report


def _is_for_another_log(receipt: str, archive: Archive) -> bool:
    """Whether a receipt is to be held against one of a tournament's games."""
    try:
        log, claimed = Log(archive.lines[:1]), parse_checkpoint(receipt)
    except DamagedLog:
        return False
    return log.header.kind == TOURNAMENT and claimed is not None and claimed.origin != log.origin


def intact_game(archive: Archive, catalogue: Catalogue, key: VerifierKey | None = None) -> Game:
    """The game, if it is signed and well formed. Nothing is refereed, so no rules fix breaks it."""
    report = AuditReport()
    if (log := check_integrity(archive, report, key, ())) and report.ok:
        try:
            game = Game(log, catalogue)
            for entry in game.history.entries:
                check_form(game, entry)
            check_seals(game, report)
            if report.ok:
                return game
        except DamagedLog as error:
            report.fail(error.fault, error.detail, error.seq)
    raise _damaged(report)


def intact_tournament(archive: Archive, catalogue: Catalogue) -> Tournament:
    """The same for a tournament, without its games."""
    report = AuditReport()
    if (log := check_integrity(archive, report, None, ())) and report.ok:
        try:
            tournament = Tournament(log, catalogue, upto=-1)
            while tournament.seq < log.seq:
                _read_one(tournament)
            tournament_audit.check_seals(tournament, report)
            if report.ok:
                return tournament
        except DamagedLog as error:
            report.fail(error.fault, error.detail, error.seq)
    raise _damaged(report)


def _read_one(tournament: Tournament) -> None:
    entry = tournament.read_next()
    tournament_audit.check_texts(tournament, entry)
    tournament.add(entry)
    try:
        tell(tournament, entry.seq)
    except (LookupError, ValueError):
        detail = "It refers to something that is not there."
        raise DamagedLog("dangling-reference", detail, entry.seq) from None


def _damaged(report: AuditReport) -> DamagedLog:
    fault = report.faults[0]
    return DamagedLog(fault.code, f"The archive is damaged. {fault}", fault.first)


def _say_what_is_proved(
    report: AuditReport, game_receipts: bool, own_receipts: bool, enclosed_receipts: bool
) -> None:
    proved, not_proved = report.proved, report.not_proved
    proved.append(f"Entries 0 to {report.seq} are, byte for byte, those that the key signed.")
    if report.complete:
        actions = "Every action that counts" if report.games else "Every action"
        proved.append(f"{actions} was legal, and gave the events that the log records.")
    if report.chances and report.complete:
        proved.append("The host's dice and cards follow from secrets that it fixed beforehand.")
    if report.games:
        proved.append(
            f"Each game ({report.games} in all) is its table's, with the recorded result."
        )
    if drawn := sum(draw.verdict == "drawn" for draw in report.draws):
        proved.append(f"Rounds drawn again with the same result: {drawn} of {len(report.draws)}.")
    if report.standings:
        proved.append("The standings follow from the results.")
    if not report.finished:
        not_proved.append(f"How it ends: the {report.kind} is unfinished in this archive.")
    if enclosed_receipts:
        not_proved.append(
            "That the receipts inside this file were kept from play: they count only if you "
            "downloaded it yourself."
        )
    whose = "the" if enclosed_receipts else "your"
    if report.key_given:
        proved.append("The key is the one that you gave.")
    elif not own_receipts:
        not_proved.append("Whose key it is: compare it with one that you got from the host.")
    if game_receipts:
        proved.append(f"The games agree with {whose} receipts from them.")
    if report.receipts and report.receipted is None:
        not_proved.append("That the host changed nothing else: give a tournament's receipt too.")
    elif report.receipts:
        last = report.receipted
        proved.append(
            f"Entries 0 to {last} are as they were when {whose} latest receipt was given."
        )
        not_proved.append(f"That the host changed or dropped nothing after entry {last}.")
    else:
        not_proved.append(
            "That the host did not rewrite the log, or cut it short, and sign it again: only a "
            "receipt kept from play shows that."
        )
    not_proved.append(
        "Who pressed a button, or that the times are true. A name means that this player's link "
        "was used: on a shared device anybody can, and Undo agrees for the other side by itself."
    )
