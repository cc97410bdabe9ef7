"""A fork: a new log that begins with the entries that stood at some moment of another,
and the story told until then."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from warband_core.errors import Malformed, WrongMoment
from warband_core.game.actions import RECORD_ACTIONS, Request, Ruling, Tell, Told
from warband_core.game.clock.terms import ClockTerms, check_terms
from warband_core.game.referee.chance import commitment_to, is_proof, share_of
from warband_core.game.referee.crossings import request_of
from warband_core.game.referee.entries import write_entry
from warband_core.game.setup import Parent, UndoPolicy
from warband_core.game.start import seal_names, seat_names, settle_bots
from warband_core.game.state.codec import GameEntry, as_decided
from warband_core.game.state.game import Game, show
from warband_core.game.words import words_in
from warband_core.log.entry import HOST, Notary
from warband_core.log.formats import FORMAT
from warband_core.log.log import Log
from warband_core.log.sealing import Sealed, Sealer
from warband_core.rules.interface.events import Rolled
from warband_core.rules.interface.messages import Events
from warband_core.rules.loading import contributions


def fork_game(
    parent: Game,
    at: int,
    viewer: str | None,
    checkpoint: str,
    log_id: str,
    notary: Notary,
    sides: Sequence[Sequence[str]] | None = None,
    undo: UndoPolicy | None = None,
    judge: bool | None = None,
    clock: ClockTerms | UnsetType | None = UNSET,
    bots: Mapping[str, str] | None = None,
) -> Game:
    parent.refereeing_rules()
    if clock:
        check_terms(clock)
    kept = _standing_in_sight(parent, at, viewer)
    kept += [seq for seq in parent.history.told if seq <= at and _story_of(parent, seq)]
    standing = [parent.entries[seq] for seq in sorted(kept)]
    renumbered = {entry.seq: seq for seq, entry in enumerate(standing)}
    names = seat_names(sides) if sides is not None else {}
    if names and tuple(names) != parent.setup.seats:
        raise Malformed("malformed", "`sides` must name as many players as the game has.")
    now, sealer = notary.now(), Sealer(log_id, 0, notary.random)
    setup = replace(
        parent.setup,
        format=FORMAT,
        log=log_id,
        key=notary.key.verifier.text,
        names=seal_names(sealer, names),
        undo=undo or parent.setup.undo,
        judge=parent.setup.judge or undo == "judge" if judge is None else judge,
        commitment=commitment_to(share_of(notary.key, log_id, 0, now)),
        parent=Parent(parent.log.id, at, checkpoint, len(standing) - 1),
        table=None,
        bots=settle_bots(
            _installed_bots(parent) if bots is None else bots, parent.setup.seats, parent.catalogue
        ),
        clock=parent.setup.clock if clock is UNSET else clock,
        clock_awaits=(),
    )
    first = write_entry(parent.codec, sealer, 0, now, Request(HOST, setup), _events(standing[0]))
    log = Log([first.line], first.openings)
    for seq, entry in enumerate(standing[1:], 1):
        sealer = Sealer(log_id, seq, notary.random)
        events: Events
        if isinstance(entry.action, Tell):
            about = None if entry.action.about is None else renumbered.get(entry.action.about)
            request, events = Request(entry.by, Tell(about)), [Told(about)]
        else:
            request, events = _inherited_request(entry), _events(entry)
        if request.by != HOST:
            words = {} if parent.setup.table else words_in(parent.log, entry.words)
            request = replace(request, narration=_story_of(parent, entry.seq), words=words)
        log.append(write_entry(parent.codec, sealer, seq, entry.at, request, events, True))
    return Game(log, parent.catalogue)


def _story_of(parent: Game, seq: int) -> str | None:
    """A tournament can erase what its games' stories say of somebody, but not a fork's copy."""
    return None if parent.setup.table else parent.log.text(parent.entries[seq].narration)


def _installed_bots(parent: Game) -> dict[str, str]:
    """The bots that a fork keeps. The seat of one that is not installed goes to a person."""
    bots = parent.setup.bots
    installed = contributions.bots(parent.catalogue) if bots else {}
    return {seat: bot for seat, bot in bots.items() if bot in installed}


def _standing_in_sight(parent: Game, at: int, viewer: str | None) -> list[int]:
    if not 0 <= at <= parent.seq:
        raise WrongMoment("no-such-entry", f"`at` must be an entry from 0 to {parent.seq}.")
    standing, sight = list(parent.history.standing(at))[::-1], parent.sight(viewer)
    for seq in parent.secret_entries.intersection(standing):
        entry = parent.history.entries[seq]
        if any(
            isinstance(show(part, sight, seq), Sealed) for part in (entry.action, *entry.events)
        ):
            detail = "That position holds secrets that you may not see. Fork it after the result."
            raise WrongMoment("holds-secrets", detail)
    return standing


def _inherited_request(entry: GameEntry) -> Request:
    action = request_of(entry).action
    if isinstance(action, RECORD_ACTIONS):
        # The only record action that stands is an ending, whose request does not come along.
        return Request(HOST, Ruling(entry.events[0].result))
    return Request(entry.actor, action)


def _events(entry: GameEntry) -> Events:
    return [_inherited_event(event) for event in as_decided(entry) if not is_proof(event)]


def _inherited_event(event: Any) -> Any:
    if isinstance(event, Rolled) and event.proof:
        return Rolled(event.purpose, event.faces, "inherited")
    return event
