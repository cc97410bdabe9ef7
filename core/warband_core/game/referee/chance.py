"""Where an entry's dice and cards come from: the host's share and the nonces, or a stand-in."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from random import Random
from typing import Any

from warband_core.errors import Illegal
from warband_core.game.actions import Request, Roll
from warband_core.game.state.game import Game
from warband_core.log.keys import SigningKey
from warband_core.rules.interface.events import (
    ChanceTaken,
    Drawn,
    Rolled,
    RollProof,
    RollWanted,
    ShareSpent,
    Thrown,
    ThrowWanted,
)
from warband_core.rules.interface.messages import (
    NOBODY,
    SIDES,
    Events,
    Secret,
    Side,
    unwrapped,
)

Nonces = dict[Side, str]
PROOF_EVENTS = (ChanceTaken, ShareSpent)


class Chance(ABC):
    """The dice and cards of one entry."""

    @abstractmethod
    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled: ...

    @abstractmethod
    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]: ...

    @abstractmethod
    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]: ...

    def proof(self) -> Events:
        """The entry's last events, once all its throws and draws are made."""
        return ()


class ProvedChance(Chance):
    """Chance that neither a player nor the host alone can steer.

    One share serves the whole entry: a second would be chosen by a host that had seen the nonce.
    """

    def __init__(self, game: Game, share: str, nonces: Nonces, next_commitment: str) -> None:
        self._log = game.log.id
        self._share = share
        self._taken = ChanceTaken(game.record.rolls + 1, nonces, next_commitment)
        self._picks = 0
        self._used = self._drew = False

    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled:
        number = self._taken.number
        faces = faces_of(self._log, number, self._share, nonces, wanted.dice)
        proof = RollProof(number, self._share, nonces, self._taken.next_commitment)
        return Rolled(wanted.purpose, faces, "host", proof)

    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]:
        self._used = True
        return tuple(self._pick(wanted.size) + 1 for _ in range(wanted.dice))

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        self._used = self._drew = True
        left = list(cards)
        return tuple(left.pop(self._pick(len(left))) for _ in range(count))

    def proof(self) -> Events:
        if not self._used:
            return ()
        # Even a face-up draw's share would tell which cards had left the deck before it.
        spent = ShareSpent(self._share)
        return self._taken, Secret(NOBODY, spent) if self._drew else spent

    def _pick(self, among: int) -> int:
        number, nonces = self._taken.number, self._taken.nonces
        seed = f"warband chance\n{self._log}\n{number}\n{self._share}\n{nonces['a']}\n{nonces['b']}"
        digest = sha256(f"{seed}\n{self._picks}".encode()).digest()
        self._picks += 1
        return int.from_bytes(digest) % among


class LazyChance(Chance):
    """Another chance, which is made only if it is taken. Most entries take none."""

    def __init__(self, make: Callable[[], Chance]) -> None:
        self._make = make
        self._made: Chance | None = None

    def _chance(self) -> Chance:
        self._made = self._made or self._make()
        return self._made

    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled:
        return self._chance().roll(wanted, nonces)

    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]:
        return self._chance().throw(wanted)

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return self._chance().draw(cards, count)

    def proof(self) -> Events:
        return self._made.proof() if self._made else ()


class ImaginedChance(Chance):
    """Chance with no proof, for games that no log will hold."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled:
        faces = {side: tuple(self._random.choices(range(1, 7), k=wanted.dice)) for side in SIDES}
        return Rolled(wanted.purpose, faces, "host")

    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]:
        return tuple(self._random.choices(range(1, wanted.size + 1), k=wanted.dice))

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return tuple(self._random.sample(cards, count))


class RecordedChance(Chance):
    """An entry's dice and cards as they fell. It checks nothing."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._rest = (e for e in unwrapped(events) if not (isinstance(e, Thrown) and e.entered))

    def roll(self, wanted: RollWanted, nonces: Nonces) -> Rolled:
        rolled: Rolled = self._next(Rolled)
        return rolled

    def throw(self, wanted: ThrowWanted) -> tuple[int, ...]:
        return tuple(self._next(Thrown).faces)

    def draw(self, cards: Sequence[str], count: int) -> tuple[str, ...]:
        return tuple(self._next(Drawn).cards)

    def proof(self) -> Events:
        return tuple(filter(is_proof, self._events))

    def _next(self, kind: type) -> Any:
        for event in self._rest:
            if isinstance(event, kind):
                return event
        raise Illegal("C3", "Chance would be taken here, and none was (C3).")


def is_proof(event: object) -> bool:
    return isinstance(event.event if isinstance(event, Secret) else event, PROOF_EVENTS)


def share_of(key: SigningKey, log: str, seq: int, at: str) -> str:
    """The secret share that entry `seq` commits to. It is derived, so that it is never stored."""
    return key.derive("dice", log, seq, at).hex()


def commitment_to(share: str) -> str:
    return sha256(share.encode()).hexdigest()


def faces_of(
    log: str, number: int, share: str, nonces: Mapping[Side, str], dice: int
) -> dict[Side, tuple[int, ...]]:
    seed = f"warband dice\n{log}\n{number}\n{share}\n{nonces['a']}\n{nonces['b']}\n"
    stream = (b for block in itertools.count() for b in sha256(f"{seed}{block}".encode()).digest())
    # 252 is the last multiple of six in a byte; higher values would favour the low faces.
    faces = (byte % 6 + 1 for byte in stream if byte < 252)
    return {side: tuple(itertools.islice(faces, dice)) for side in SIDES}


def nonces_for(game: Game, seat: str, nonce: str) -> Nonces:
    """The acting side's nonce, and the other's if play was waiting and it has joined."""
    joined = {part.side: part.nonce for part in game.progress.joined}
    return {side: nonce if seat.startswith(side) else joined.get(side, "") for side in SIDES}


def host_chance(game: Game, request: Request, key: SigningKey, at: str) -> ProvedChance:
    committed = game.history.entries[game.record.committed_at]
    share = share_of(key, game.log.id, committed.seq, committed.at)
    following = commitment_to(share_of(key, game.log.id, game.seq + 1, at))
    action, seat = request.action, request.for_seat or request.by
    nonce = (action.nonce if isinstance(action, Roll) else "") or request.nonce
    return ProvedChance(game, share, nonces_for(game, seat, nonce), following)
