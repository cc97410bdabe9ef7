"""Auditing a game: every entry is refereed again, and must give the events that it records."""

import contextlib
import copy
from collections.abc import Callable, Collection

from msgspec.structs import replace

from warband_core.decoding import encode
from warband_core.errors import DamagedLog, Illegal, PluginFailed, WarbandError
from warband_core.game.actions import (
    RECORD_ACTIONS,
    Claim,
    Concede,
    Roll,
    Ruling,
    UndoRequested,
    WentBack,
)
from warband_core.game.audit.chance import CheckedRoll, check_chance
from warband_core.game.audit.form import check_form, check_seals
from warband_core.game.audit.notes import add_notes
from warband_core.game.audit.plain_moves import pass_plain_moves
from warband_core.game.referee.clock import TIME
from warband_core.game.referee.crossings import request_of
from warband_core.game.referee.dice import decide_roll
from warband_core.game.referee.entries import referee
from warband_core.game.referee.play import acting_seat, referee_play
from warband_core.game.start import first_entry_events
from warband_core.game.state.codec import GameEntry, as_decided
from warband_core.game.state.game import Game
from warband_core.game.story import Story
from warband_core.log.log import Log
from warband_core.log.report import AuditReport
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.decks import Decks
from warband_core.rules.interface.events import (
    Conceded,
    Ended,
    Opened,
    Rolled,
    RollJoined,
)
from warband_core.rules.interface.messages import Events, side_of
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.rules.loading.compose import resolve
from warband_core.wording import Namer

_ONLY_FROM_CORE = (Opened, Conceded, RollJoined, Rolled)
_OF_THE_MACHINE = (
    ImportError, MemoryError, OSError, RecursionError, Warning, AttributeError, TypeError,
)  # fmt: skip
"""What another Python or library may make a plugin raise, besides a library's own errors."""
_OTHER_EVENTS = "Its events are not those that the rules give for its action."


def audit_game(
    log: Log,
    catalogue: Catalogue,
    report: AuditReport,
    tournament_names: Namer | None = None,
    replaced: Collection[str] = (),
) -> Game | None:
    """Add to `report` whether the game kept its rules. Gives the game, if it can be read whole.

    `replaced` are the plugins that its tournament changed in the open. Where they are not here as
    the game ran them, what they referee otherwise is unchecked, and no fault.
    """
    try:
        game = Game(log, catalogue, upto=-1)
        unchecked = referee_again(game, replaced)
        check_seals(game, report)
        add_notes(game, Story(game, tournament_names), report)
    except DamagedLog as error:
        report.break_rules(error)
        return None
    except WarbandError as error:
        report.fail("unusable-rules", error.detail)
        return None
    if unchecked:
        seq, why = unchecked
        report.rules = "partly checked" if seq else "not checked"
        report.not_proved.insert(0, f"That the rules were kept from entry {seq} on. {why}")
    else:
        report.rules, report.complete = "checked", report.ok
    return game


def referee_again(game: Game, replaced: Collection[str] = ()) -> tuple[int, str] | None:
    """Read the log to its end. Gives the first entry that could not be refereed, and why."""
    unchecked, decks = None, list[Decks]()  # The decks after each entry, were it play.
    excused = any(name in replaced for name in _other_sources(game))
    if lacking := game.version_mismatch or game.unreadable:
        unchecked = (0, _why_unchecked(game, lacking, 0))
    while (seq := game.seq + 1) < len(game.log.lines):
        entry = game.read_next(game.log.lines[seq])
        if entry.seq != seq:
            detail = f"The line in its place is numbered {entry.seq}."
            raise DamagedLog("misnumbered-line", detail, seq)
        check_form(game, entry)
        if game.unreadable and not lacking:
            detail = game.unreadable.detail + _source_hint(game)
            if not excused:
                raise DamagedLog("unreadable-by-rules", detail, seq)
            unchecked = unchecked or (seq, detail)
        decks.append(check_chance(game, entry, decks[game.history.tips[-1]] if seq else Decks()))
        if unchecked is None:
            if seq in game.secret_entries and Sealed in map(type, (entry.action, *entry.events)):
                unchecked = (seq, "It holds a secret that stays sealed until there is a result.")
            else:
                try:
                    _refereeing(_check_by_all_rules, game, entry)
                except PluginFailed as failure:
                    unchecked = (seq, _why_unchecked(game, failure, seq))
                except DamagedLog as difference:
                    if not excused:
                        raise
                    unchecked = (seq, difference.detail)
        if unchecked:
            _refereeing(_check_by_core_rules, game, entry)
        game.history.add(entry)
        if unchecked is None:
            pass_plain_moves(game)
            decks += [decks[game.history.tips[seq]]] * (game.seq - seq)
    return unchecked


def _why_unchecked(game: Game, failure: PluginFailed, seq: int) -> str:
    """Why the rules cannot be checked here, unless the host would have met the same failure."""
    hint = _source_hint(game)
    cause = failure.__cause__
    local = isinstance(cause, _OF_THE_MACHINE) or type(cause).__module__ != "builtins"
    if hint or local or failure.code in ("plugin-missing", "plugin-version"):
        return failure.detail + hint
    why = "These are the very plugins that the log names, so they cannot have accepted it."
    raise DamagedLog("plugin-failed", f"{failure.detail} {why}", seq)


def _other_sources(game: Game) -> list[str]:
    here = game.catalogue.plugins
    return [r.name for r in game.setup.rules if r.name in here and here[r.name].source != r.source]


def _source_hint(game: Game) -> str:
    if not (changed := _other_sources(game)):
        return ""
    return f" (The installed source of {', '.join(changed)} differs from what this game ran.)"


def _refereeing(check: Callable[[Game, GameEntry], None], game: Game, entry: GameEntry) -> None:
    try:
        check(game, entry)
    except (PluginFailed, DamagedLog):
        raise
    except WarbandError as refusal:
        detail = f"The rules refuse its action. {Story(game).named(refusal.detail)}"
        raise DamagedLog("refused-action", detail + _source_hint(game), entry.seq) from None


def _check_by_all_rules(game: Game, entry: GameEntry) -> None:
    recorded = entry.events
    if game.seq >= 0 and type(entry.action) not in RECORD_ACTIONS:
        transition = referee_play(game, request_of(entry), CheckedRoll(game, entry))
        if transition.events == recorded:
            return game.keep_states(entry.seq, transition.states)  # No need to fold them twice.
        expected: Events = transition.events
    else:
        expected = _expected_events(game, entry)
    if entry.seq in game.secret_entries:
        recorded = as_decided(entry)
    # Comparing values is quicker, but a plugin may give a list where a log gives a tuple.
    if tuple(expected) != recorded and encode(expected) != encode(recorded):
        raise DamagedLog("wrong-events", _OTHER_EVENTS + _source_hint(game), entry.seq)
    return None


def _expected_events(game: Game, entry: GameEntry) -> Events:
    if game.seq < 0:
        resolve(game.catalogue, [rules.name for rules in game.setup.rules])
        return first_entry_events(*game.refereeing_rules())
    if entry.inherited and isinstance(entry.action, Ruling) and entry.action.result:
        return [Ended(entry.action.result)]
    return referee(game, request_of(entry), CheckedRoll(game, entry), entry.at)


def _check_by_core_rules(game: Game, entry: GameEntry) -> None:
    """Check what needs no plugin: who may act, dice, undo and rulings."""
    if isinstance(entry.action, Claim):
        return _check_claim(game, entry)
    if isinstance(entry.action, RECORD_ACTIONS):
        return _check_record_action(game, entry)
    first = tuple(_first_events(game, entry))
    others = entry.events[len(first) :]
    if entry.events[: len(first)] != first or any(type(e) in _ONLY_FROM_CORE for e in others):
        raise DamagedLog("wrong-events", _OTHER_EVENTS, entry.seq)
    return None


def _check_claim(game: Game, entry: GameEntry) -> None:
    """Clocks go by what is public, so no secret is needed; but only plugins say whose ran."""
    (ended,), as_claimed = entry.events, (entry.by[:1], TIME)
    if not isinstance(ended, Ended) or (ended.result.winner, ended.result.reason) != as_claimed:
        raise DamagedLog("wrong-events", _OTHER_EVENTS, entry.seq)
    with contextlib.suppress(PluginFailed):
        _expected_events(game, entry)


def _check_record_action(game: Game, entry: GameEntry) -> None:
    # Only the plugins can tell a reveal, so on that one point the log is believed.
    secretless = copy.copy(game)
    secretless.secret_entries = set()
    (expected,), (recorded,) = _expected_events(secretless, entry), entry.events
    if game.secret_entries:
        if isinstance(recorded, WentBack) and recorded.authority != "alone":
            recorded = replace(
                recorded, crossed=tuple(c for c in recorded.crossed if c != "reveal")
            )
        elif isinstance(recorded, UndoRequested) and isinstance(expected, WentBack):
            expected = UndoRequested(entry.by, expected.to, expected.redo)
    if expected != recorded:
        raise DamagedLog("wrong-events", _OTHER_EVENTS, entry.seq)


def _first_events(game: Game, entry: GameEntry) -> Events:
    """The events that core gives for an action, before any plugin's."""
    if game.seq < 0:
        return [Opened()]
    request = request_of(entry)
    seat, action, progress = acting_seat(game, request), request.action, game.progress
    if progress.result:
        raise Illegal("C1", "The game is over (C1).")
    if seat in progress.conceded:
        raise Illegal("C2", "That seat has conceded (C2).")
    if isinstance(entry.action, Sealed):
        match entry.events[0]:
            case RollJoined(_, nonce, faces):
                action = Roll(nonce, faces or None)
            case Conceded():
                action = Concede()
    if isinstance(action, Roll):
        return decide_roll(progress, side_of(seat), action, CheckedRoll(game, entry))
    return [Conceded(seat)] if isinstance(action, Concede) else []
