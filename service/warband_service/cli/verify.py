"""`warband verify`"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from warband_service.cli import common
from warband_service.cli.verify_store import verify_store

if TYPE_CHECKING:
    from warband_core.log.report import AuditReport, Note, Rank, RoundDraw


@click.command()
@click.argument("archive", type=common.FILE, required=False)
@click.option("--key", metavar="VKEY", help="The host's verifier key, from its /v1/key.")
@click.option(
    "--receipt",
    "receipt_files",
    type=common.FILE,
    multiple=True,
    help="A file of receipts kept from play: as text, or the JSON answers. May be repeated.",
)
@common.store_options
@common.plugin_option
@common.json_option
def verify(
    archive: Path | None,
    store: common.StoreFlags,
    key: str | None,
    receipt_files: Sequence[Path],
    plugin_files: Sequence[Path],
    as_json: bool,
) -> None:
    """Audit a game or a tournament offline, and say what that does and does not prove.

    With no ARCHIVE, audit every log in the store that --data or --database names.
    """
    if archive is None:
        if key or receipt_files:
            raise click.UsageError("--key and --receipt go with an ARCHIVE.")
        raise SystemExit(0 if verify_store(store, plugin_files, as_json) else 1)
    from warband_core import verify as auditing
    from warband_core.log.evidence import read_evidence
    from warband_core.log.keys import VerifierKey
    from warband_core.log.receipts import receipts_in

    with common.plain_errors():
        trusted = VerifierKey.parse(key) if key is not None else None
        receipts = [r for file in receipt_files for r in receipts_in(file.read_bytes(), file.name)]
        catalogue = common.load_catalogue(plugin_files)
        common.warn_of_broken(catalogue)
        evidence = read_evidence(archive.read_bytes())
        if evidence.receipts:
            note = "Using the key and receipts in this download: they count only if it is your own."
            click.echo(note, err=True)
        report = auditing.verify_evidence(evidence, catalogue, trusted, receipts)
    if as_json:
        common.print_json(report)
    else:
        click.echo(common.printable("\n".join(map(_one_line, _in_words(report)))))
    raise SystemExit(0 if report.ok else 1)


def _one_line(text: str) -> str:
    """Join lines, so that words from the archive cannot pass for a line of the verdict."""
    return " ".join(text.splitlines())


def _in_words(report: "AuditReport") -> Iterator[str]:
    from warband_core.tournament.audit.games import rolls_without_nonce

    what = f"{report.kind} {report.log}" if report.log else "this archive"
    if not report.ok:
        yield f"FAILED: {what} does not verify."
    else:
        verdict, found = "OK" if report.complete else "INCOMPLETE", f"rules {report.rules}"
        yield f"{verdict}: {what}, entries 0 to {report.seq}. Signatures good, {found}."
        yield f"Key: {report.key}"
        yield f"Result: {report.result or 'none yet'}. {report.tie or ''}".rstrip()
        if by_hand := [draw.name.lower() for draw in report.draws if draw.changes]:
            yield f"Paired or changed by hand: {', '.join(by_hand)}. See Draws."
    notes = [note for note in report.notes if note.kind != "roll"]
    trusting = (len(report.notes) - len(notes)) * report.ok
    for title, lines in (
        ("Faults", _bullets(report.faults)),
        ("Terms, as entry 0 records them", _bullets(report.terms if report.ok else [])),
        ("Draws", list(_draws(report.draws)) if report.ok else []),
        ("Worth knowing", list(_by_time(notes))),
        ("Standings", _bullets(map(standing_in_words, report.standings)) if report.ok else []),
        ("Awards", _bullets(report.awards if report.ok else [])),
        ("Proved", _bullets(report.proved)),
        (
            "Not proved",
            _bullets([rolls_without_nonce(trusting)] * bool(trusting) + report.not_proved),
        ),
    ):
        if lines:
            yield from ("", f"{title}:", *lines)


def _bullets(lines: Iterable[object]) -> list[str]:
    return [f"  - {line}" for line in lines]


def _draws(draws: Iterable["RoundDraw"]) -> Iterator[str]:
    for draw in draws:
        verdict = "arranged" if draw.arranged else draw.verdict.replace("-", " ")
        yield f"  - {draw.name}: {verdict}. {draw.text}"
        yield from (f"    Entry {change.seq}: {change.text}" for change in draw.changes)


def _by_time(notes: Iterable["Note"]) -> Iterator[str]:
    def second(note: "Note") -> str:
        return re.sub(r"^(.{10})T(.{8})\.\d+Z$", r"\1 \2 UTC", note.at)

    for when, together in groupby(notes, second):
        yield f"  At {when}"
        for note in together:
            entry = f"Game {note.log}, entry" if note.log else "Entry"
            yield f"  - {entry} {note.seq}{' (flagged)' * note.flagged}: {note.text}"


def standing_in_words(rank: "Rank") -> str:
    tiebreaks = "".join(f", {name} {round(value, 4):g}" for name, value in rank.tiebreaks.items())
    record = "never played" if rank.never_played else f"{rank.points:g} points{tiebreaks}"
    return f"{rank.rank}. {rank.name} ({rank.player}): {record}"
