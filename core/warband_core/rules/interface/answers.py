"""What plugins say about what may be done: offers, refusals, endings and mistakes in packs."""

from typing import Any

from warband_core.errors import Illegal
from warband_core.rules.interface.faces import Face
from warband_core.rules.interface.inputs import Input
from warband_core.rules.interface.messages import Action, Value


class Step(Value):
    """One tap on the way to an offer."""

    label: str
    piece: str | None = None
    """The piece on the board that may be tapped for it."""
    detail: str = ""
    """A line on what it means."""
    face: Face | None = None
    """The card that it is drawn as."""
    cell: tuple[int, int] | None = None
    """The row and column of the board that may be tapped for it."""


class Offer(Value):
    """One complete action that a seat may take now.

    Pages send it with one tap, unless it has `steps`: then they first ask to confirm. So give
    `steps=(Step(label),)` to whatever a player might regret.
    """

    label: str
    action: Action
    open_ended: bool = False
    """The action is only a suggestion: clients get a form in which to change it."""
    needs_narration: bool = False
    """It is legal only with a line of story, so it is listed apart from the other offers."""
    steps: tuple[Step, ...] = ()
    """Where offers are many, pages sort them by these: a Unit, say, then a card, then a target."""
    inputs: tuple[Input, ...] = ()
    """For an open-ended offer: a better form than its action's schema would make."""
    detail: str = ""
    """A line on what it means, or how its outcome is worked out."""
    face: Face | None = None
    """The card that it is drawn as."""
    opens_form: bool = False
    """For an open-ended offer: a tap opens the form, and never sends the suggestion."""
    group: str = ""
    """For an offer without steps: pages fold those of one group away under this title."""


class Proposal(Value):
    """What one seat has put to the other side. Play does not wait for it, and no clock runs."""

    seat: str
    text: str
    """All that would happen. Everybody reads it, so it names players as `{a1}`, not `you`."""
    agree: Action
    decline: Action
    """These two are for any seat of the other side."""
    withdraw: Action


class Refusal(Value):
    """Why not. `detail` is a sentence without its full stop; core adds the rule and the stop."""

    rule: str
    detail: str


class ListReading(Value):
    """An army list as it was read."""

    actions: tuple[dict[str, Any], ...]
    """What musters it, as JSON."""
    remarks: tuple[str, ...] = ()
    """A sentence on each thing that was passed over or taken for granted."""


class InHand(Value):
    """A choice that keeps its place on the page, whether or not it can be taken now."""

    steps: tuple[Step, ...]
    """The way to it. A step with an offer's `label` and `piece` is drawn in place of that one."""
    refusal: Refusal | None = None
    """Why not, where no offer goes that way."""


class Explanation(Value):
    """A result in a player's words."""

    why: str = ""
    """A sentence on why the game ended so."""
    counts: str = ""
    """What the score counts, such as `enemy Units felled`."""


def illegal(refusal: Refusal, code: str = "illegal") -> Illegal:
    return Illegal(refusal.rule, f"{refusal.detail.rstrip('.')} ({refusal.rule}).", code)


class Mistake(Value):
    """A fault in a plugin's table of a pack. `place` is the path of keys within that table."""

    place: tuple[str, ...]
    problem: str
    fix: str
