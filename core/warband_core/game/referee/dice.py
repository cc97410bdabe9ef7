"""Play that waits for dice or cards: who must join in, and what then answers."""

from collections.abc import Set

from warband_core.decoding import is_printable
from warband_core.errors import Illegal, Malformed
from warband_core.game.actions import Roll
from warband_core.game.referee.chance import Chance
from warband_core.rules.interface.answers import Offer, Step
from warband_core.rules.interface.decks import Deck, Decks
from warband_core.rules.interface.events import (
    EVERYBODY,
    Dealt,
    Drawn,
    DrawWanted,
    Opened,
    RollCancelled,
    Rolled,
    RollJoined,
    RollWanted,
    Thrown,
    ThrowWanted,
    Wanted,
)
from warband_core.rules.interface.inputs import Count
from warband_core.rules.interface.messages import SIDES, Event, Events, Secret, Side
from warband_core.rules.interface.view import Progress

_MOST_FACES_OFFERED = 20


def yet_to_roll(progress: Progress) -> list[Side]:
    if not progress.rolls:
        return []
    wanted, joined = progress.rolls[0], [part.side for part in progress.joined]
    sides = [wanted.side] if isinstance(wanted, ThrowWanted) else SIDES
    return [side for side in sides if side not in joined]


def allowed_meanwhile(wanted: Wanted) -> tuple[str, ...]:
    return wanted.instead if isinstance(wanted, RollWanted) else ()


def waits_for(wanted: Wanted) -> Illegal:
    if isinstance(wanted, DrawWanted):
        return _refusal("Play waits for both sides to cut the cards")
    return _refusal(f"Play waits for the roll for {wanted.purpose}")


def dice_to_enter(progress: Progress) -> tuple[int, int]:
    """How many physical dice a side types in now, if any, and how many faces they have."""
    if not progress.rolls or isinstance(wanted := progress.rolls[0], DrawWanted):
        return 0, 6
    return wanted.dice * wanted.entered, wanted.size if isinstance(wanted, ThrowWanted) else 6


def roll_offers(progress: Progress, side: Side) -> list[Offer]:
    if side not in yet_to_roll(progress):
        return []
    wanted = progress.rolls[0]
    if isinstance(wanted, DrawWanted):
        return [Offer("Cut the cards", Roll())]
    dice, size = dice_to_enter(progress)
    if not dice:
        return [Offer(f"Roll for {wanted.purpose}", Roll())]
    several, whose = dice > 1, Step(f"{{{side}}}'s die for {wanted.purpose}")
    if isinstance(wanted, ThrowWanted) and (several or size > _MOST_FACES_OFFERED):
        return [_form_for(wanted)]
    return [
        Offer(
            f"I rolled {', '.join([str(face)] * dice)} for {wanted.purpose}",
            Roll(die=(face,) * dice if several else face),
            open_ended=several,
            # Chosen and then confirmed, so that no stray tap enters a die that nobody rolled.
            steps=() if several else (whose, Step(str(face))),
        )
        for face in range(1, size + 1)
    ]


def _form_for(wanted: ThrowWanted) -> Offer:
    return Offer(
        f"Enter {wanted.dice}d{wanted.size} for {wanted.purpose}",
        Roll(die=(1,) * wanted.dice),
        open_ended=True,
        opens_form=True,
        inputs=tuple(
            Count(("die", str(n)), f"Die {n + 1}", 1, wanted.size) for n in range(wanted.dice)
        ),
    )


def part_in_roll(progress: Progress, side: Side, roll: Roll) -> RollJoined:
    faces = (roll.die,) if isinstance(roll.die, int) else roll.die or ()
    dice, size = dice_to_enter(progress)
    if any(face > size for face in faces):
        raise Malformed("malformed", f"`die` must be from 1 to {size} here.")
    if not progress.rolls:
        raise _refusal("No roll is wanted now")
    if side not in yet_to_roll(progress):
        joined = "Your side has rolled; wait for the other"
        raise _refusal(joined if progress.joined else "The other side throws these dice")
    if dice and (len(faces) != dice or roll.nonce):
        what = "the face" if dice == 1 else f"a list of the {dice} faces"
        raise _refusal(f"This game uses physical dice: give `die`, {what} rolled, and no nonce")
    if not dice and roll.die is not None:
        raise _refusal("This game rolls its own dice: leave out `die`")
    check_nonce(roll.nonce)
    return RollJoined(side, roll.nonce, faces)


def check_nonce(nonce: str) -> None:
    if not is_printable(nonce):
        raise _refusal("A nonce is one line of printable text")


def decide_roll(progress: Progress, side: Side, roll: Roll, chance: Chance) -> list[Event]:
    part = part_in_roll(progress, side, roll)
    wanted, parts = progress.rolls[0], (*progress.joined, part)
    if not (progress.joined and isinstance(wanted, RollWanted)):
        return [part]
    if wanted.entered:
        return [part, Rolled(wanted.purpose, {p.side: p.faces for p in parts}, "entered")]
    return [part, chance.roll(wanted, {p.side: p.nonce for p in parts})]


def is_due(progress: Progress, kinds: Set[type], was_waiting: bool) -> bool:
    """Whether the first queued throw or draw is made now, after events of these `kinds`."""
    wanted = progress.rolls[0]
    if isinstance(wanted, RollWanted):
        return False
    if not yet_to_roll(progress):
        return True
    # Entry 0 has no nonce, and a two-sided roll has just published the share.
    if dice_to_enter(progress)[0] or not kinds.isdisjoint((Opened, Rolled)):
        return False
    return not was_waiting or not kinds.isdisjoint((Thrown, Dealt, RollCancelled))


def throw_or_draw(progress: Progress, decks: Decks, chance: Chance) -> Events:
    """The answer to the first queued throw or draw."""
    wanted = progress.rolls[0]
    if isinstance(wanted, ThrowWanted):
        faces = progress.joined[0].faces if wanted.entered else chance.throw(wanted)
        return [Thrown(wanted.purpose, wanted.side, faces, wanted.entered)]
    assert isinstance(wanted, DrawWanted)
    deck = decks.named.get(wanted.deck, Deck())
    count = min(wanted.count, deck.left)
    drawn = Drawn(wanted.deck, wanted.to, chance.draw(deck.unseen, count))
    shown = drawn if wanted.to == EVERYBODY else Secret(wanted.to, drawn)
    return [Dealt(wanted.deck, wanted.to, count), shown]


def _refusal(detail: str) -> Illegal:
    return Illegal("C3", f"{detail} (C3).")
