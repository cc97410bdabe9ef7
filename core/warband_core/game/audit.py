"""Auditing a game: every entry is refereed again, and must give the events that it records."""

from typing import Any

from warband_core.decoding import encode
from warband_core.errors import DamagedLog, PluginFailed, WarbandError
from warband_core.game.actions import Erased, Ruling, TokenReplaced, WentBack
from warband_core.game.codec import GameEntry, Unsealed
from warband_core.game.crossings import request_of
from warband_core.game.desk import sealed_texts
from warband_core.game.dice import Nonces, commitment_to, proved_roll
from warband_core.game.game import BLIND, Game
from warband_core.game.referee import Events, referee
from warband_core.game.setup import Setup
from warband_core.game.start import opening_events
from warband_core.game.story import Story
from warband_core.log.entry import HOST
from warband_core.log.integrity import check_openings
from warband_core.log.log import Log
from warband_core.log.report import Note, Report
from warband_core.log.sealing import Sealed
from warband_core.rules.catalogue import Catalogue
from warband_core.rules.events import Ended, Rolled, RollJoined, RollWanted
from warband_core.rules.messages import SIDES, Secret


def audit_game(log: Log, catalogue: Catalogue, report: Report) -> Game | None:
    """Add to `report` whether the game kept its rules. Gives the game, if it can be read whole."""
    try:
        game = Game(log, catalogue, upto=-1)
        unchecked = referee_again(game)
        _check_openings(game, report)
        report.notes += _notes(game)
    except DamagedLog as fault:
        report.rules = "broken"
        report.fail(fault.detail, fault.seq)
        return None
    except WarbandError as error:
        report.fail(error.detail)
        return None
    if unchecked:
        seq, why = unchecked
        report.rules = "partly checked" if seq else "not checked"
        report.not_proved.append(f"The rules were not checked from entry {seq} on. {why}")
    else:
        report.rules, report.complete = "checked", report.ok
    return game


def referee_again(game: Game) -> tuple[int, str] | None:
    """Read the log to its end. Gives the first entry that could not be refereed, and why."""
    unchecked: tuple[int, str] | None = None
    if missing := game.outgrown or (game.unreadable if game.ruleset is None else None):
        unchecked = (0, missing.detail)
    for seq in range(game.seq + 1, len(game.log.lines)):
        entry = game.read_next(game.log.lines[seq])
        if unchecked is None:
            if seq in game.secret_entries and Sealed in map(type, (entry.action, *entry.events)):
                unchecked = (seq, "It holds a secret that stays sealed until there is a result.")
            elif game.unreadable:
                raise DamagedLog(game.unreadable.detail + _source_hint(game), seq)
            else:
                try:
                    _check_entry(game, entry)
                except PluginFailed as failure:
                    unchecked = (seq, failure.detail)
        if unchecked:
            _check_dice_alone(game, entry)
        game.history.add(entry)
    return unchecked


def _check_entry(game: Game, entry: GameEntry) -> None:
    seq, parent = game.seq + 1, game.setup.parent
    if entry.inherited != (parent is not None and 0 < seq <= parent.inherited):
        raise DamagedLog("It is wrongly marked as inherited, or as not inherited.", seq)
    try:
        expected = _expected_events(game, entry)
    except (PluginFailed, DamagedLog):
        raise
    except WarbandError as refusal:
        detail = f"The rules refuse its action. {Story(game).named(refusal.detail)}"
        raise DamagedLog(detail + _source_hint(game), seq) from None
    recorded = entry.events
    if seq in game.secret_entries:
        recorded = tuple(Secret(e.side, e.value) if type(e) is Unsealed else e for e in recorded)
    # Comparing values is quicker, but a plugin may give a list where a log gives a tuple.
    if tuple(expected) != recorded and encode(expected) != encode(recorded):
        detail = "Its events are not those that the rules give for its action."
        raise DamagedLog(detail + _source_hint(game), seq)


def _expected_events(game: Game, entry: GameEntry) -> Events:
    if game.seq < 0:
        return opening_events(*game.refereeing_rules())
    if entry.inherited and isinstance(entry.action, Ruling) and entry.action.result:
        return [Ended(entry.action.result)]
    request = request_of(entry)
    if isinstance(request.action, Setup):
        raise DamagedLog("It opens the game a second time.", entry.seq)
    return referee(game, request, lambda *roll: _recorded_roll(game, entry, *roll))


def _recorded_roll(game: Game, entry: GameEntry, wanted: RollWanted, nonces: Nonces) -> Rolled:
    """The entry's roll, once its faces are shown to follow from the commitment and the nonces."""
    rolled = next((event for event in entry.events if isinstance(event, Rolled)), None)
    if rolled and entry.inherited:
        faces = {side: rolled.faces.get(side, ()) for side in SIDES}
        if all(len(each) == wanted.dice and set(each) <= {*range(1, 7)} for each in faces.values()):
            return Rolled(wanted.purpose, faces, "inherited")
    elif rolled and (proof := rolled.proof):
        if commitment_to(proof.share) != game.record.commitment:
            raise DamagedLog("Its dice share is not the one that the host committed to.", entry.seq)
        if rolled == proved_roll(game, wanted, nonces, proof.share, proof.next_commitment):
            return rolled
    raise DamagedLog("Its dice do not follow from the host's share and the nonces.", entry.seq)


def _check_dice_alone(game: Game, entry: GameEntry) -> None:
    """Dice are core's, so they are checked even where the rules cannot be."""
    if Rolled not in map(type, entry.events):
        return
    progress = game.progress if game.seq >= 0 else None
    joined = [e for e in entry.events if isinstance(e, RollJoined)]
    parts = {part.side: part for part in (*(progress.joined if progress else ()), *joined)}
    rolls = [event for event in entry.events if isinstance(event, Rolled)]
    if not progress or not progress.rolls or len(parts) != 2 or len(rolls) != 1:
        raise DamagedLog("It records a roll that was not wanted of both sides.", entry.seq)
    wanted = progress.rolls[0]
    if not wanted.entered:
        _recorded_roll(game, entry, wanted, {side: part.nonce for side, part in parts.items()})
    elif rolls[0].faces != {side: part.faces for side, part in parts.items()}:
        raise DamagedLog("Its dice are not those that the players entered.", entry.seq)


def _source_hint(game: Game) -> str:
    installed = game.catalogue.plugins
    changed = [r.name for r in game.setup.rules if installed[r.name].source != r.source]
    if not changed:
        return ""
    return f" (The installed source of {', '.join(changed)} differs from what this game ran.)"


def _check_openings(game: Game, report: Report) -> None:
    sealed = sealed_texts(game)
    erased = {
        digest
        for entry in game.history.entries
        if entry.events and isinstance(entry.events[0], Erased)
        for digest in entry.events[0].sealed
    }
    owed = sealed.keys() - erased
    for seq in game.secret_entries:
        entry = game.history.entries[seq]
        parts = {"action": entry.action} | {f"events/{n}": e for n, e in enumerate(entry.events)}
        for slot, part in parts.items():
            if isinstance(part, Sealed | Unsealed):
                digest = (part if isinstance(part, Sealed) else part.sealed).sealed
                sealed[digest] = (seq, slot)
                if seq <= game.record.opened_through:
                    owed.add(digest)
    check_openings(game.log, report, sealed, sorted(owed, key=sealed.__getitem__))


def _notes(game: Game) -> list[Note]:
    story = Story(game)
    notes = []
    for entry in game.history.entries:
        if noted := _noteworthy(entry):
            kind, flagged, remark = noted
            notes.append(Note(entry.seq, kind, story.tell(BLIND, entry.seq) + remark, flagged))
    return notes


def _noteworthy(entry: GameEntry) -> tuple[str, bool, str] | None:
    """What kind of note an entry deserves, whether it is flagged, and what to add to it."""
    first: Any = entry.events[0] if entry.events else None
    if isinstance(first, WentBack):
        return "undo", bool(first.crossed), ""
    if isinstance(first, TokenReplaced):
        return "token", first.holder != entry.by, ""
    if isinstance(first, Erased):
        return "erasure", False, ""
    if isinstance(entry.action, Ruling):
        return "ruling", False, ""
    if entry.for_seat and entry.by != HOST:
        return "acted-for", True, ""
    for event in entry.events if isinstance(first, RollJoined) else ():
        if isinstance(event, Rolled) and event.proof and not any(event.proof.nonces.values()):
            return "roll", False, " Nobody gave a nonce, so this roll trusts the host."
    return None
