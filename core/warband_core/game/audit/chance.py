"""Checking an entry's dice and cards against the commitment and the nonces. It needs no plugin."""

from collections.abc import Sequence
from random import Random
from typing import Any

from warband_core.decoding import is_printable
from warband_core.errors import DamagedLog, Malformed
from warband_core.game.actions import LONGEST_NONCE
from warband_core.game.referee.chance import (
    PROOF_EVENTS,
    Chance,
    ImaginedChance,
    Nonces,
    ProvedChance,
    RecordedChance,
    commitment_to,
    is_proof,
    nonces_for,
)
from warband_core.game.referee.dice import is_due, throw_or_draw
from warband_core.game.referee.fixed_chance import FixedChance
from warband_core.game.state.codec import GameEntry, Unsealed, as_decided
from warband_core.game.state.game import Game
from warband_core.game.state.progress import advance
from warband_core.log.sealing import Sealed
from warband_core.rules.interface.decks import DECK_EVENTS, Decks, decks_after
from warband_core.rules.interface.events import (
    ChanceTaken,
    Dealt,
    Drawn,
    Rolled,
    RollJoined,
    RollWanted,
    ShareSpent,
    Thrown,
)
from warband_core.rules.interface.messages import NOBODY, SIDES, Events, Secret, unwrapped
from warband_core.rules.interface.view import Progress

_ANSWERS = (Thrown, Dealt, Drawn)
OF_CHANCE = frozenset((*_ANSWERS, *DECK_EVENTS, *PROOF_EVENTS, Unsealed))
_NOT_DERIVED = "do not follow from the host's share and the nonces."


class CheckedRoll(RecordedChance):
    """An entry's chance as it fell, once a two-sided roll is shown to be right."""

    def __init__(self, game: Game, entry: GameEntry) -> None:
        self._game, self._entry = game, entry
        super().__init__(as_decided(entry) if entry.seq in game.secret_entries else entry.events)

    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled:
        game, entry = self._game, self._entry
        rolled = next((event for event in entry.events if isinstance(event, Rolled)), None)
        # Counted first: where the plugins are missing, `wanted` could ask for a billion dice.
        if rolled and all(len(rolled.faces.get(side, ())) == wanted.dice for side in SIDES):
            if entry.inherited:
                if all(1 <= face <= 6 for faces in rolled.faces.values() for face in faces):
                    return Rolled(wanted.purpose, rolled.faces, "inherited")
            elif proof := rolled.proof:
                _check_share(game, entry, proof.share)
                proved = ProvedChance(game, proof.share, nonces, proof.next_commitment)
                if rolled == proved.roll(wanted, nonces):
                    return rolled
        raise DamagedLog("wrong-dice", f"Its dice {_NOT_DERIVED}", entry.seq)


def check_chance(game: Game, entry: GameEntry, decks: Decks) -> Decks:
    """Check the throws and draws of the log's next entry. Gives the decks after it."""
    if OF_CHANCE.isdisjoint(map(type, entry.events)):
        return decks
    events = as_decided(entry)
    plain, proved = unwrapped(events), _proved_chance(game, entry, events)
    progress = before = game.progress if entry.seq else Progress()
    kinds: set[type] = set()
    at = 0
    while at < len(events):
        run = events[at : at + (2 if isinstance(plain[at], Dealt) else 1)]
        if isinstance(plain[at], _ANSWERS):
            due = progress.rolls and is_due(progress, kinds, bool(before.rolls))
            if not (due and _is_answer(run, progress, decks, proved)):
                if isinstance(plain[at], Thrown):
                    raise DamagedLog("wrong-dice", f"Its dice {_NOT_DERIVED}", entry.seq)
                raise DamagedLog("wrong-draw", f"Its cards {_NOT_DERIVED}", entry.seq)
        progress, decks = advance(progress, run), decks_after(decks, unwrapped(run))
        kinds.update(map(type, run))
        at += len(run)
    return decks


def _is_answer(run: Events, progress: Progress, decks: Decks, proved: Chance | None) -> bool:
    """Without the share, whether the faces or cards are at least possible."""
    last: Any = unwrapped(run)[-1]
    claimed = FixedChance(
        last.faces if type(last) is Thrown else (), last.cards if type(last) is Drawn else ()
    )
    try:
        expected = throw_or_draw(progress, decks, proved or claimed.over(ImaginedChance(Random(0))))
    except Malformed:
        return False
    if type(last) is Sealed and isinstance(expected[-1], Secret):
        return run[0] == expected[0]
    return [*run] == expected


def _proved_chance(game: Game, entry: GameEntry, events: Sequence[Any]) -> Chance | None:
    """Check the proof that ends an entry. Gives its chance, if the share is at hand."""
    drew = Dealt in map(type, events)
    took = drew or any(type(event) is Thrown and not event.entered for event in events)
    owed = 2 if took and entry.seq and not entry.inherited else 0
    unproved = DamagedLog("wrong-dice-share", "Its chance lacks a proof of its own.", entry.seq)
    if len(events) < owed or any(map(is_proof, events[: len(events) - owed])):
        raise unproved
    if not owed:
        return None
    taken, spent = events[-2:]
    if type(taken) is not ChanceTaken or taken.number != game.record.rolls + 1:
        raise unproved
    _check_nonces(game, entry, taken.nonces)
    if drew and type(spent) is Sealed:
        return None
    (opened,) = unwrapped([spent])
    if type(opened) is not ShareSpent or spent != (Secret(NOBODY, opened) if drew else opened):
        raise unproved
    _check_share(game, entry, opened.share)
    return ProvedChance(game, opened.share, taken.nonces, taken.next_commitment)


def _check_nonces(game: Game, entry: GameEntry, nonces: Nonces) -> None:
    seat, first = entry.actor, entry.events[0]
    joined = first.nonce if type(first) is RollJoined else ""
    own = joined or nonces.get("a" if seat.startswith("a") else "b", "")
    if nonces != nonces_for(game, seat, own) or len(own) > LONGEST_NONCE or not is_printable(own):
        raise DamagedLog("wrong-dice", "Its nonces are not those that were given.", entry.seq)


def _check_share(game: Game, entry: GameEntry, share: str) -> None:
    if commitment_to(share) != game.record.commitment:
        detail = "Its dice share is not the one that the host committed to."
        raise DamagedLog("wrong-dice-share", detail, entry.seq)
