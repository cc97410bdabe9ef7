"""Dice that neither a player nor the host alone can steer."""

import itertools
from collections.abc import Callable, Mapping
from hashlib import sha256

from warband_core.decoding import is_printable
from warband_core.errors import Illegal
from warband_core.game.actions import Roll
from warband_core.game.state.game import Game
from warband_core.log.keys import SigningKey
from warband_core.rules.interface.answers import Offer, Step
from warband_core.rules.interface.events import Rolled, RollJoined, RollProof, RollWanted
from warband_core.rules.interface.messages import SIDES, Event, Side
from warband_core.rules.interface.view import Progress

Nonces = dict[Side, str]
Roller = Callable[[RollWanted, Nonces], Rolled]
"""Finishes a roll: the host with its secret share, or an audit with what the log says."""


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


def proved_roll(game: Game, wanted: RollWanted, nonces: Nonces, share: str, then: str) -> Rolled:
    number = game.record.rolls + 1
    faces = faces_of(game.log.id, number, share, nonces, wanted.dice)
    return Rolled(wanted.purpose, faces, "host", RollProof(number, share, nonces, then))


def host_roller(game: Game, key: SigningKey, at: str) -> Roller:
    def roll(wanted: RollWanted, nonces: Nonces) -> Rolled:
        committed = game.history.entries[game.record.committed_at]
        share = share_of(key, game.log.id, committed.seq, committed.at)
        following = commitment_to(share_of(key, game.log.id, game.seq + 1, at))
        return proved_roll(game, wanted, nonces, share, following)

    return roll


def yet_to_roll(progress: Progress) -> list[Side]:
    joined = [part.side for part in progress.joined]
    return [side for side in SIDES if progress.rolls and side not in joined]


def roll_offers(progress: Progress, side: Side) -> list[Offer]:
    if side not in yet_to_roll(progress):
        return []
    wanted = progress.rolls[0]
    if not wanted.entered:
        return [Offer(f"Roll for {wanted.purpose}", Roll())]
    several, whose = wanted.dice > 1, Step(f"{{{side}}}'s die for {wanted.purpose}")
    return [
        Offer(
            f"I rolled {', '.join([str(face)] * wanted.dice)} for {wanted.purpose}",
            Roll(die=(face,) * wanted.dice if several else face),
            open_ended=several,
            # Chosen and then confirmed, so that no stray tap enters a die that nobody rolled.
            steps=() if several else (whose, Step(str(face))),
        )
        for face in range(1, 7)
    ]


def part_in_roll(progress: Progress, side: Side, roll: Roll) -> RollJoined:
    if not progress.rolls:
        raise _refusal("No roll is wanted now")
    if side not in yet_to_roll(progress):
        raise _refusal("Your side has rolled; wait for the other")
    wanted = progress.rolls[0]
    faces = (roll.die,) if isinstance(roll.die, int) else roll.die or ()
    if wanted.entered and (len(faces) != wanted.dice or roll.nonce):
        what = "the face" if wanted.dice == 1 else f"a list of the {wanted.dice} faces"
        raise _refusal(f"This game uses physical dice: give `die`, {what} rolled, and no nonce")
    if not wanted.entered and roll.die is not None:
        raise _refusal("This game rolls its own dice: leave out `die`")
    if not is_printable(roll.nonce):
        raise _refusal("A nonce is one line of printable text")
    return RollJoined(side, roll.nonce, faces)


def decide_roll(progress: Progress, side: Side, roll: Roll, roller: Roller) -> list[Event]:
    part = part_in_roll(progress, side, roll)
    if not progress.joined:
        return [part]
    wanted, parts = progress.rolls[0], (*progress.joined, part)
    if wanted.entered:
        return [part, Rolled(wanted.purpose, {p.side: p.faces for p in parts}, "entered")]
    return [part, roller(wanted, {p.side: p.nonce for p in parts})]


def _refusal(detail: str) -> Illegal:
    return Illegal("C3", f"{detail} (C3).")
