"""Finding, in the first entries of a tournament's games, rules that changed between them."""

from collections.abc import Iterator

from msgspec import Struct

from warband_core.decoding import decode
from warband_core.errors import Malformed
from warband_core.game.audit.rule_changes import is_bundled
from warband_core.game.setup import RulesVersion
from warband_core.log.archive import Archive
from warband_core.log.report import AuditReport, Note
from warband_core.tournament import actions as a
from warband_core.tournament.setup import Setup
from warband_core.tournament.tournament import Tournament
from warband_core.tournament.versions import VersionChange, differences, in_words


class _Opening(Struct):
    rules: tuple[RulesVersion, ...]


class _FirstEntry(Struct):
    action: _Opening


def unannounced_changes(t: Tournament, archive: Archive, report: AuditReport) -> Iterator[Note]:
    """A note on each change that no entry announces. Where one had to, it is a fault as well."""
    in_force: dict[str, RulesVersion] = {}
    for entry in t.entries:
        if isinstance(entry.action, Setup | a.AcceptVersions):
            in_force |= {each.name: each for each in entry.action.versions or ()}
        for (number, _), game in a.games_opened(entry.action).items():
            played = _rules_of(archive.games.get(game or ""))
            if changes := [each for each in differences(in_force, played) if _matters(each, t)]:
                called = t.round_name(number, entry.seq)
                told = f"The rules changed in {called}: {in_words(changes)}."
                yield Note(entry.seq, "rules", "rules-changed", told, True, entry.at)
                # Other code alone proves nothing: it may come with a later Warband than this one.
                if t.setup.versions and any(map(_is_another_version, changes)):
                    detail = f"{told} The organiser had not accepted that."
                    report.fail("wrong-terms", detail, entry.seq, game=game)
            in_force |= {each.name: each for each in played}


def _matters(change: VersionChange, t: Tournament) -> bool:
    bundled = is_bundled(t.catalogue.plugins.get(change.now.name))
    return _is_another_version(change) or (change.before is not None and not bundled)


def _is_another_version(change: VersionChange) -> bool:
    return change.before is not None and change.before.version != change.now.version


def _rules_of(game: Archive | None) -> tuple[RulesVersion, ...]:
    """None for a game that is missing or damaged, which its own audit reports."""
    if not (game and game.lines):
        return ()
    try:
        return decode(game.lines[0], _FirstEntry, "The line").action.rules
    except Malformed:
        return ()
