"""From a request to the next entry. Nothing here changes a game."""

from datetime import datetime, timedelta

import msgspec

from warband_core.decoding import encode
from warband_core.errors import NotYours, PluginFailed, WarbandError
from warband_core.game.actions import (
    RECORD_ACTIONS,
    Accept,
    Claim,
    Decline,
    Erase,
    Redo,
    ReplaceToken,
    Request,
    Restore,
    Ruling,
    SetClock,
    Tell,
    Undo,
)
from warband_core.game.referee import clock, rulings, telling, undo
from warband_core.game.referee.chance import (
    Chance,
    LazyChance,
    commitment_to,
    host_chance,
    share_of,
)
from warband_core.game.referee.fixed_chance import FixedChance
from warband_core.game.referee.play import referee_play
from warband_core.game.state.codec import Codec, GameEntry, Unread, Unsealed
from warband_core.game.state.game import Game, States
from warband_core.game.words import telling_of, with_placeholders
from warband_core.log.entry import HOST, Draft, Entry, Notary, latest_time, timestamp
from warband_core.log.log import equal_share, share_used
from warband_core.log.sealing import WORDS, Sealer
from warband_core.rules.interface.messages import (
    Events,
    Secret,
    action_sealed_to,
    tag_of,
    unwrapped,
)


def referee(game: Game, request: Request, chance: Chance, at: str) -> Events:
    """The events that a request causes at a time, in live play and in an audit alike."""
    action, by = request.action, request.by
    if not isinstance(action, RECORD_ACTIONS):
        return referee_play(game, request, chance).events
    if request.for_seat:
        raise NotYours("not-yours", "A judge may act `for` a seat only in play.")
    match action:
        case Undo(to):
            return (undo.referee_undo(game, request, to),)
        case Redo():
            return (undo.referee_redo(game, by),)
        case Accept() | Decline():
            return (rulings.referee_answer(game, by, action),)
        case Ruling(result):
            return (rulings.referee_ruling(game, request, result),)
        case Claim():
            return (clock.referee_claim(game, by, at),)
        case SetClock():
            return (clock.referee_clock(game, by, action),)
        case Tell(about):
            return (telling.referee_telling(game, request, about),)
        case ReplaceToken(holder):
            return (rulings.referee_new_token(game, by, holder),)
        case Erase(digests):
            return (rulings.referee_erasure(game, by, digests),)
        case Restore():
            return (rulings.referee_restore(by, action),)
    raise AssertionError(action)


def draft_entry(
    game: Game, request: Request, notary: Notary, fixed: FixedChance | None = None
) -> Draft:
    _check_room(game, request.by)
    if isinstance(request.action, Tell):
        telling.check_room_to_tell(game, request.by)
    request = with_placeholders(request, notary.random)
    at = max(notary.now(), latest_time(game.entries))
    chance: Chance = LazyChance(lambda: host_chance(game, request, notary.key, at))
    chance = fixed.over(chance) if fixed else chance
    with telling_of(request.words):
        if isinstance(request.action, RECORD_ACTIONS):
            events, states = referee(game, request, chance, at), None
        else:
            played = referee_play(game, request, chance)
            events, states = played.events, played.states
    sealer = Sealer(game.log.id, seq := game.seq + 1, notary.random)
    draft = write_entry(game.codec, sealer, seq, at, request, events, states=states)
    game.log.check_format(draft.line, draft.openings)
    return draft


def _check_room(game: Game, by: str) -> None:
    seats = game.setup.seats
    game.log.check_room(privileged=by not in seats)
    share = equal_share(len(seats))
    if game.seq >= share and by in seats and game.log.authors(game.entries)[by] >= share:
        raise share_used("Your seat has", share, "A judge can act for you, or end the game")


def draft_restore(game: Game, backup: str, notary: Notary) -> Draft:
    at, latest = notary.now(), latest_time(game.entries)
    if at <= latest:
        # The share follows from the time, so a second restore of this backup must get another.
        later = timedelta(milliseconds=1 + int.from_bytes(notary.random(2)))
        at = timestamp(datetime.fromisoformat(latest) + later)
    fresh = commitment_to(share_of(notary.key, game.log.id, game.seq + 1, at))
    return draft_entry(game, Request(HOST, Restore(backup, fresh)), notary.stopped_at(at))


def write_entry(
    codec: Codec,
    sealer: Sealer,
    seq: int,
    at: str,
    request: Request,
    events: Events,
    inherited: bool = False,
    states: States | None = None,
) -> Draft:
    """Serialise an entry, once. A secret event is sealed, and so is its action, words and all."""
    action: object = request.action
    written: list[object] = list(events)
    to = None
    try:
        for index, event in enumerate(events):
            if isinstance(event, Secret):
                written[index] = sealer.seal(f"events/{index}", event.event, event.side)
                if seq and action is request.action:
                    to = action_sealed_to(request.for_seat or request.by, events)
                    action = sealer.seal("action", action, to)
        reason = sealer.seal_text("reason", request.reason)
        narration = sealer.seal_text("narration", request.narration)
        words = sealer.seal(WORDS, request.words, to) if request.words else None
        line = encode(
            Entry(
                seq, at, request.by, action, tuple(written), request.for_seat, reason, narration,
                inherited, words,
            )
        )  # fmt: skip
        if not _is_same(_read_back(codec, sealer, seq, line), events):
            states = None
    except PluginFailed:
        raise
    except (TypeError, ValueError, OverflowError, WarbandError) as error:
        raise _unwritable(events) from error
    erases = request.action.sealed if isinstance(request.action, Erase) else ()
    return Draft(seq, line, tuple(sealer.openings), erases, states)


def _read_back(codec: Codec, sealer: Sealer, seq: int, line: bytes) -> GameEntry:
    """Refuse a line that cannot be read back, which would end the game."""
    try:
        entry: GameEntry = codec.read_plain(line)
    except msgspec.DecodeError:
        entry = codec.read_fully(seq, line, {o.digest: o for o in sealer.openings})
        for part in (entry.action, *entry.events):
            value = part.value if isinstance(part, Unsealed) else part
            if isinstance(value, Unread):
                fault = f"gave a '{value.tag}' that does not fit its own type"
                raise PluginFailed(value.tag.partition(".")[0], fault) from None
    return entry


def _is_same(entry: GameEntry, events: Events) -> bool:
    """More than equal: reading may sort a dict or turn 1 into 1.0, and rules could tell."""
    plain = msgspec.json.encode
    return entry.events == events and plain(entry.events) == plain(events)


def _unwritable(events: Events) -> PluginFailed:
    tags = [tag_of(type(event)) for event in unwrapped(events)]
    plugins = dict.fromkeys(tag.partition(".")[0] for tag in tags if "." in tag)
    return PluginFailed("' or '".join(plugins), "gave an event that cannot be written as JSON")
